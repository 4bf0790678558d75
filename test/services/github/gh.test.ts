import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { BashExecutorProxy } from "../../../src/sdk/index.ts";
import { openEnvironment, serverUrl } from "../../support/server.ts";

const canSkip = spawnSync("gh", ["--version"]).error && !process.env.AGENT_DIFF_SKIP_NOTHING;

/** Each command, in order, and a text that its output contains. */
const COMMANDS = [
  ["issue list", "Refunds are rounded down"],
  ["issue list --label bug --assignee fbrandt", "Reminders arrive an hour late"],
  ["issue view 1 --comments", "stores an offset"],
  ["issue create -t Crash -b Details -l bug -a isolberg -m Waitlists", "/issues/10"],
  ["issue comment 10 -b Seen", "#issuecomment-"],
  ["issue edit 10 -t Renamed --add-label urgent --remove-label bug --add-assignee sam-o", "/issues/10"],
  ["issue close 10 -r 'not planned'", "Closed issue #10"],
  [
    "issue view 10 --json title,state,labels,assignees -q '[.title,.state,.labels[].name,.assignees[].login]|join(\" \")'",
    "Renamed CLOSED urgent isolberg sam-o",
  ],
  ["label list", "needs-triage"],
  ["pr list", "tess/waitlist"],
  ["pr view 7", "dferrer (Approved)"],
  ["pr diff 7", "+export const getRefund"],
  ["pr create -H felix/old-export -B main -t Export -b Revived -r sam-o", "/pull/11"],
  ["pr review 9 --approve", ""],
  ["pr view 9 --json reviewDecision", "APPROVED"],
  ["pr merge 7 --squash", ""],
  ["issue view 2 --json state", "CLOSED"],
  ["api 'repos/{owner}/{repo}/issues?per_page=2' --paginate -q '.[].title'", "Reminders arrive an hour late"],
];

test.skipIf(canSkip)("gh runs in the Bash executor", { timeout: 120_000 }, async () => {
  const environment = await openEnvironment("github", "github_starter");
  await using executor = new BashExecutorProxy(environment.id, serverUrl);
  // `gh pr create` needs a local repository with a remote.
  await executor.execute("git init -q && git remote add origin https://github.com/tidepool/booking.git");
  for (const [command, expected] of COMMANDS) {
    const { stdout, stderr, status } = await executor.execute(`GH_REPO=tidepool/booking gh ${command}`);
    expect.soft([status, stdout + stderr], command).toEqual(["success", expect.stringContaining(expected)]);
  }
});
