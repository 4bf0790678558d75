import { describe, expect, it } from "vitest";
import { replayEpisodes } from "../../support/episodes.ts";
import { hasShared } from "../../support/shared.ts";

/** Maps each episode that contradicts Box to the reason and its source. One that starts to match fails the test. */
const knownMismatches = {};

describe.skipIf(!hasShared)("the recorded Box episodes", () => {
  it("all match, except exactly those that are listed", async () => {
    const mismatches = await replayEpisodes("box");
    expect(Object.keys(mismatches).sort(), JSON.stringify(mismatches, null, 2)).toEqual(
      Object.keys(knownMismatches).sort(),
    );
  });
});
