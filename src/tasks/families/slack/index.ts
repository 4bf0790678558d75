import type { Family } from "../../generate/family.ts";
import * as channels from "./channels.ts";
import * as figures from "./figures.ts";
import * as members from "./members.ts";

export const families: Family[] = [channels, figures, members].flatMap(Object.values);
