import { HttpError } from "./http-error.ts";
import { LIMITS } from "./limits.ts";

/** Rejects a value nested so deeply that code which walks it could run out of stack. */
export function checkDepth(value: unknown, depth = 1): void {
  if (typeof value !== "object" || value === null) return;
  if (depth > LIMITS.jsonDepth) throw new HttpError(400, `JSON is nested past the limit of ${LIMITS.jsonDepth} levels`);
  for (const child of Object.values(value)) checkDepth(child, depth + 1);
}
