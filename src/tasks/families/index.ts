import type { Family } from "../generate/family.ts";
import { families as box } from "./box/index.ts";
import { families as calendar } from "./calendar/index.ts";
import { families as crossService } from "./cross-service/index.ts";
import { families as drive } from "./drive/index.ts";
import { families as github } from "./github/index.ts";
import { families as gmail } from "./gmail/index.ts";
import { families as linear } from "./linear/index.ts";
import { families as sheets } from "./sheets/index.ts";
import { families as slack } from "./slack/index.ts";

export const builtInFamilies: Family[] = [
  ...slack,
  ...linear,
  ...box,
  ...calendar,
  ...gmail,
  ...drive,
  ...sheets,
  ...github,
  ...crossService,
];
