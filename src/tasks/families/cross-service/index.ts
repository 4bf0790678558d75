import type { Family } from "../../generate/family.ts";
import * as engineering from "./engineering.ts";
import * as finance from "./finance.ts";
import * as meetings from "./meetings.ts";

export const families: Family[] = [engineering, finance, meetings].flatMap(Object.values);
