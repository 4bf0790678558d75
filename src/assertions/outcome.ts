import type { AssertionResult } from "../protocol/verdict.ts";

/** The result of one assertion of any kind, before it is numbered. */
export interface Outcome extends Omit<AssertionResult, "index" | "weight"> {
  weight: number;
  /** Its lines in the verdict's `failures`, without their prefix. */
  failures: string[];
}
