import type { Family } from "../../generate/family.ts";
import * as issues from "./issues.ts";
import * as pullRequests from "./pull-requests.ts";

export const families: Family[] = [issues, pullRequests].flatMap(Object.values);
