import { describe, expect, test } from "vitest";
import { replayFiles } from "../support/episodes.ts";
import { hasShared, sharedPath } from "../support/shared.ts";

/**
 * For each service, maps an episode that the replica does not match to the reason and its source. An episode that
 * starts to match fails the test.
 */
const MISMATCHES = { slack: {}, calendar: {}, linear: {}, box: {} };

const MAX_MISMATCHES = 6;

describe.skipIf(!hasShared)("episodes from public bug reports and real clients", () => {
  test.each(Object.entries(MISMATCHES))("match on %s, except those that are listed", async (service, expected) => {
    const mismatches = await replayFiles([sharedPath("episodes/public-reports", `${service}.jsonl`)]);
    expect(Object.keys(mismatches).sort(), JSON.stringify(mismatches, null, 2)).toEqual(Object.keys(expected).sort());
  });

  test("have few exceptions", () => {
    expect(Object.values(MISMATCHES).flatMap(Object.keys).length).toBeLessThanOrEqual(MAX_MISMATCHES);
  });
});
