import type { Family } from "../../generate/family.ts";
import * as events from "./events.ts";
import * as scheduling from "./scheduling.ts";

export const families: Family[] = [events, scheduling].flatMap(Object.values);
