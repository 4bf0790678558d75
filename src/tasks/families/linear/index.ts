import type { Family } from "../../generate/family.ts";
import * as bulk from "./bulk.ts";
import * as comments from "./comments.ts";
import * as issues from "./issues.ts";

export const families: Family[] = [bulk, comments, issues].flatMap(Object.values);
