import { expect, test } from "vitest";
import { startNode } from "../../../support/command.ts";
import { serverUrl } from "../../../support/server.ts";
import { hasShared, sharedPath } from "../../../support/shared.ts";

/** The recorded exchanges that the replica does not reproduce, and why. */
const EXCEPTIONS = {
  "ClientTest.test_import_csv step 3":
    "The upload uses Drive v2. The replica imports the file, but returns the v3 resource.",
  "ClientTest.test_import_csv step 4":
    "Google's CSV import changed the time zone to America/Los_Angeles. The replica keeps it.",
  "WorksheetTest.test_auto_resize_columns step 7": "The width depends on font metrics, which the replica estimates.",
};

test.skipIf(!hasShared)(
  "the exchanges recorded from Google match, but for the listed exceptions",
  { timeout: 180_000 },
  async () => {
    const { stdout } = await startNode([
      sharedPath("tools/replay-recordings.mjs"),
      "--url",
      serverUrl,
      sharedPath("recordings/sheets.jsonl"),
    ]).finished;
    const mismatches = Array.from(stdout.matchAll(/^FAIL gspread\/(\S+ step \d+)/gm), ([, step]) => step);
    expect(mismatches, stdout).toEqual(Object.keys(EXCEPTIONS));
    const [, matchedCount, totalCount] = /(\d+) of (\d+) exchanges match/.exec(stdout);
    expect(matchedCount / totalCount).toBeGreaterThanOrEqual(0.95);
  },
);
