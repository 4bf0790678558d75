// The npm package `linear-cli`, which knows only https://api.linear.app. `.ci/run` installs it.
import { describe, expect, it } from "vitest";
import { runCommand } from "../../support/command.ts";
import { serverUrl } from "../../support/server.ts";
import { ENG, getLabelId, getUserId, openLinear } from "./client.ts";

const clientPath = process.env.LINEAR_CLI_PATH;
if (!clientPath && process.env.AGENT_DIFF_SKIP_NOTHING) throw new Error("LINEAR_CLI_PATH is required, and is not set");

describe.skipIf(!clientPath)("linear-cli under agent-diff exec", () => {
  async function runClient({ id }, ...args) {
    const options = { env: { LINEAR_TOKEN: "any", CI: "true", FORCE_COLOR: "0" } };
    const { code, stdout, stderr } = await runCommand(
      ["exec", "--env", id, "--url", serverUrl, "--", clientPath, ...args],
      options,
    );
    expect(code, stderr).toBe(0);
    return stdout.replace(/\s+/g, " ");
  }

  it("shows an issue", async () => {
    const linear = await openLinear();
    const input = `teamId: "${ENG}", title: "Walrus", priority: 1, assigneeId: "${getUserId("Priya")}", labelIds: ["${getLabelId("Bug")}"]`;
    await linear.mutate(`issueCreate(input: { ${input} })`);
    expect(await runClient(linear, "issue", "ENG-21")).toMatch(
      /\[ENG-21\] Walrus.* Backlog.* Bug.* Priya Raman.* Urgent/,
    );
  });

  // The client finds the current cycle by this machine's clock, so the environment's must agree with it.
  it("lists the issues of the current cycle", async () => {
    const linear = await openLinear("linear_base", { impersonateEmail: "new@example.com" });
    const { team } = await linear.mutate(
      'teamUpdate(id: "ENG", input: { cyclesEnabled: true })',
      "team { id activeCycle { id } }",
    );
    await linear.mutate(
      `issueCreate(input: { teamId: "${team.id}", title: "Narwhal", cycleId: "${team.activeCycle.id}" })`,
    );
    expect(await runClient(linear, "cycle")).toMatch(/#1 .*ENG-1 Todo Narwhal/);
  });
});
