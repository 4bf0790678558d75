import { describe, expect, test } from "vitest";
import { replayEpisodes } from "../../../support/episodes.ts";
import { hasShared } from "../../../support/shared.ts";

/** Episodes that misread Google, each with the reason and a source. */
const KNOWN_MISMATCHES = {};

describe.skipIf(!hasShared)("recorded episodes", () => {
  test("all match, except those known not to", async () => {
    const mismatches = await replayEpisodes("calendar");
    expect(Object.keys(mismatches).sort(), JSON.stringify(mismatches)).toEqual(Object.keys(KNOWN_MISMATCHES).sort());
  });
});
