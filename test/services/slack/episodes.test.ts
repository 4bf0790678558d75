import { describe, expect, test } from "vitest";
import { replayEpisodes } from "../../support/episodes.ts";
import { hasShared } from "../../support/shared.ts";

/** Maps each episode that contradicts Slack to the reason and its source. One that starts to match fails the test. */
const LEGITIMATE_MISMATCHES = {};

describe.skipIf(!hasShared)("recorded episodes", () => {
  test("match", async () => {
    const mismatches = await replayEpisodes("slack");
    expect(Object.keys(mismatches), JSON.stringify(mismatches, null, 2)).toEqual(Object.keys(LEGITIMATE_MISMATCHES));
  });
});
