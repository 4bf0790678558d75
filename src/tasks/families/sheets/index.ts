import type { Family } from "../../generate/family.ts";
import * as deals from "./deals.ts";
import * as records from "./records.ts";

export const families: Family[] = [deals, records].flatMap(Object.values);
