import type { Family } from "../../generate/family.ts";
import * as access from "./access.ts";
import * as files from "./files.ts";

export const families: Family[] = [access, files].flatMap(Object.values);
