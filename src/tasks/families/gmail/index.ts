import type { Family } from "../../generate/family.ts";
import * as colleagues from "./colleagues.ts";
import * as lookups from "./lookups.ts";
import * as organize from "./organize.ts";
import * as send from "./send.ts";

export const families: Family[] = [colleagues, lookups, organize, send].flatMap(Object.values);
