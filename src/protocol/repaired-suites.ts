/** A suite of the public benchmark is imported as published, and again with the errata under a name with this suffix. */
export const REPAIRED_SUFFIX = " (repaired)";

export function isRepairedSuite(name: string | undefined): boolean {
  return name?.endsWith(REPAIRED_SUFFIX) ?? false;
}
