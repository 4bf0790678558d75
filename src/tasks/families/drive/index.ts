import type { Family } from "../../generate/family.ts";
import * as files from "./files.ts";
import * as sharing from "./sharing.ts";

export const families: Family[] = [files, sharing].flatMap(Object.values);
