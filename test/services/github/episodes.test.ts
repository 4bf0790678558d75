import { execFile } from "node:child_process";
import { describe, expect, it } from "vitest";
import { serverUrl } from "../../support/server.ts";
import { hasShared, sharedPath } from "../../support/shared.ts";

const runTool = (tool, file) =>
  new Promise((resolve) => {
    const command = [sharedPath("tools", tool), "--url", serverUrl, sharedPath(file)];
    execFile(process.execPath, command, (_, stdout, stderr) => resolve(stdout + stderr));
  });

const EDITED_BODY = "The recorded body differs from the one that the pull request was created with.";

/** Maps each recorded exchange that does not match to the reason. One that starts to match fails the test. */
const knownMismatches = {
  "hub4j/GHMilestoneTest.testUnsetMilestoneFromPullRequest step 9": EDITED_BODY,
  "hub4j/GHMilestoneTest.testUnsetMilestoneFromPullRequest step 11": EDITED_BODY,
  "hub4j/GHPullRequestTest.queryPullRequestsUnqualifiedHead step 11":
    "Both pull requests were created in the same second, and GitHub listed the older first.",
};

describe.skipIf(!hasShared)("GitHub", () => {
  it("matches the episodes of the public tasks", async () => {
    expect(await runTool("replay.mjs", "episodes/added-tasks/github.jsonl")).toMatch(
      /\b([1-9]\d*) of \1 episodes match/,
    );
  });

  it("matches the exchanges that were recorded from GitHub", { timeout: 120_000 }, async () => {
    const output = await runTool("replay-recordings.mjs", "recordings/github.jsonl");
    expect(output.match(/(?<=^FAIL )\S+ step \d+/gm), output).toEqual(Object.keys(knownMismatches));
    expect(output).toContain("280 of 283 exchanges match");
  });
});
