import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { startServer } from "../../dist/server/index.js";
import { isRunning } from "../sdk/executors/processes.ts";
import { serverUrl } from "../support/server.ts";
import { hasShared } from "../support/shared.ts";
import {
  buildPostTest,
  buildSuite,
  client,
  createSuite,
  createTempDirectory,
  POST_COMMAND,
  readResultLines,
  readTranscript,
  runCommand,
  runSuite,
  startCommand,
} from "./support.ts";

const POLL_OPTIONS = { timeout: 60_000 };

test("--reference passes every test of the built-in suites", async () => {
  const suites = ["Slack", "Linear", "Box", "Calendar"].flatMap((service) => ["--suite", `${service} Starter`]);
  const { code, stdout, stderr, out } = await runSuite([...suites, "--reference", "--min-pass-rate", "100%"]);
  expect(code, stderr).toBe(0);
  expect(stdout).toMatch(/^Service +Tasks +Pass rate +Score +Reward +Timeouts +Errors\nbox /);
  expect(stdout).toMatch(new RegExp(`\nall +${readResultLines(out).length} +100.0% \\(100–100\\)`));
});

test.skipIf(!hasShared)(
  "an idle agent passes none of the 260 public tasks, and 62 of the paper's 713 assertions",
  async () => {
    const suites = ["Linear Bench", "Slack Bench v2", "Box Bench", "Calendar Bench"].flatMap((suite) => [
      "--suite",
      suite,
    ]);
    const { out, stderr } = await runSuite([...suites, "--agent-command", "true"]);
    const { overall } = JSON.parse(readFileSync(join(out, "summary.json"), "utf8"));
    expect(overall, stderr).toMatchObject({ tasks: 260, errors: 0, passRate: { value: 0 } });
    const paperResults = readResultLines(out).filter(({ tags }) => tags.subset === "paper");
    const sumScores = (field) => paperResults.reduce((sum, { score }) => sum + score[field], 0);
    expect([paperResults.length, sumScores("passed"), sumScores("total")]).toEqual([224, 62, 713]);
  },
);

describe("--agent-command", () => {
  test("gets the prompt as text, and reports its usage", async () => {
    const suite = await createSuite([
      buildPostTest("one", {
        prompt: "$(exit 9) `x` 'y'\n\"z\"",
        assertions: [
          { diff_type: "added", entity: "messages", where: { message_text: { starts_with: "$(exit 9) `x` 'y'\n" } } },
        ],
      }),
    ]);
    const agent = `${POST_COMMAND}; echo '{"turns": 2, "inputTokens": 7}' > "$AGENT_DIFF_USAGE_FILE"; exit 3`;
    const { code, stdout, stderr, out } = await runSuite(["--suite", suite, "--agent-command", agent]);
    expect(code).toBe(0);
    expect(stderr).toMatch(/\[1\/1\] passed +one \(/);
    expect(stdout).toContain("In 1 trial: The command exited with code 3");
    expect(readResultLines(out)).toMatchObject([{ passed: true, turns: 2, tokens: { input: 7, output: 0 } }]);
    expect(readTranscript(out, readResultLines(out)[0]).entries[0]).toMatchObject({
      kind: "stdout",
      text: expect.stringContaining('"ok":true'),
    });
  });

  test("that started is graded whatever program it then misses, and the summary gives the cause", async () => {
    const { code, stdout, out } = await runSuite([
      "--suite",
      await createSuite(),
      "--agent-command",
      "echo Hi; no-such-tool",
    ]);
    expect(code).toBe(0);
    expect(readResultLines(out).map(({ status }) => status)).toEqual(["failed", "failed", "failed"]);
    expect(stdout).toMatch(/In 3 trials: The command exited with code 127: .*no-such-tool/);
  });

  test("is killed at the time limit, and its output kept", async () => {
    const { out } = await runSuite([
      "--suite",
      await createSuite([buildPostTest("one")]),
      "--timeout",
      "2",
      "--agent-command",
      "sleep 60 & echo $!; wait",
    ]);
    expect(readResultLines(out)).toMatchObject([{ status: "timeout" }]);
    const pid = Number(readTranscript(out, readResultLines(out)[0]).entries[0].text);
    await expect.poll(() => isRunning(pid), POLL_OPTIONS).toBe(false);
  });

  test("can say that the infrastructure failed", async () => {
    const agent = "echo provider down >&2; exit 75";
    const { code, stderr, out } = await runSuite([
      "--suite",
      await createSuite([buildPostTest("one")]),
      "--retries",
      "0",
      "--agent-command",
      agent,
    ]);
    expect(code).toBe(1);
    expect(stderr).toContain("1 trial could not be scored");
    expect(readResultLines(out)).toMatchObject([
      { status: "error", errors: [expect.stringContaining("provider down")] },
    ]);
  });

  test.each([
    ["SIGINT", 130],
    ["SIGKILL", null],
  ])("leaves no process after %s, and resumes", async (signal, exitCode) => {
    const cwd = createTempDirectory();
    const agent = `echo $AGENT_DIFF_TEST >> ran
      if [ $AGENT_DIFF_TEST = two ] && [ ! -e stuck ]; then echo $$ $AGENT_DIFF_ENV_ID > new; mv new stuck; exec sleep 60; fi
      ${POST_COMMAND}`;
    const args = [
      "run",
      "--url",
      serverUrl,
      "--suite",
      await createSuite(),
      "--jobs",
      "1",
      "--out",
      "out",
      "--agent-cwd",
      ".",
      "--agent-command",
      agent,
    ];
    const { child, ended } = startCommand(args, { cwd });
    await expect.poll(() => existsSync(join(cwd, "stuck")), POLL_OPTIONS).toBe(true);
    child.kill(signal);
    expect((await ended).code).toBe(exitCode);
    const [pid, environmentId] = readFileSync(join(cwd, "stuck"), "utf8").trim().split(" ");
    await expect.poll(() => isRunning(pid), POLL_OPTIONS).toBe(false);
    if (signal === "SIGINT") await expect(client.getEnv(environmentId)).rejects.toThrow();

    expect(await runCommand(args, { cwd })).toMatchObject({
      code: 0,
      stderr: expect.stringContaining("Resuming: 1 of 3 trials done"),
    });
    expect(readFileSync(join(cwd, "ran"), "utf8")).toBe("one\ntwo\ntwo\nthree\n");
    expect(readResultLines(join(cwd, "out")).map(({ passed }) => passed)).toEqual([true, true, true]);
  });
});

describe("without --url", () => {
  test("runs what was imported, on a server whose answers the agent cannot fetch", async () => {
    const cwd = createTempDirectory();
    const suite = buildSuite([buildPostTest("one")]);
    writeFileSync(join(cwd, "suite.json"), JSON.stringify(suite));
    expect((await runCommand(["import", "suite.json"], { cwd })).code).toBe(0);

    const agent = `env > variables; curl -s -o /dev/null -w '%{http_code}' $AGENT_DIFF_BASE_URL/api/platform/testSuites > status; ${POST_COMMAND}`;
    const env = {
      AGENT_DIFF_API_KEY: "secret-key-1",
      AGENT_DIFF_ADMIN_KEY: "secret-key-2",
      COPY: "Bearer secret-key-1",
      MODEL_KEY: "kept",
    };
    const { code, stdout } = await runCommand(
      ["run", "--suite", suite.name, "--agent-command", agent, "--agent-cwd", ".", "--min-pass-rate", "1"],
      { cwd, env },
    );
    expect(code).toBe(0);
    expect(existsSync(join(cwd, /Report: (.*)/.exec(stdout)[1]))).toBe(true);
    expect(readFileSync(join(cwd, "status"), "utf8")).toBe("401");
    const variables = readFileSync(join(cwd, "variables"), "utf8");
    expect(variables).toContain("MODEL_KEY=kept");
    expect(variables).not.toMatch(/secret-key|_API_KEY|_ADMIN_KEY/);
    const documented = readFileSync("docs/runner.md", "utf8");
    for (const [name] of variables.matchAll(/^AGENT_DIFF_\w+/gm)) expect(documented).toContain(name);
  });

  test("does not hand a command to a server that has no key", async () => {
    const data = createTempDirectory();
    await using server = await startServer({ data });
    const { code, stderr } = await runCommand(["run", "--data", data, "--suite", "any", "--agent-command", "true"]);
    expect(code).toBe(1);
    expect(stderr).toContain(`accept that with --url ${server.url}`);
  });
});

test("--min-pass-rate decides the exit code, and compare shows what regressed", async () => {
  const suite = await createSuite();
  const before = await runSuite(["--suite", suite, "--reference"]);
  const flaky = [
    "--suite",
    suite,
    "--trials",
    "2",
    "--agent-command",
    `[ $AGENT_DIFF_TEST$AGENT_DIFF_TRIAL = two1 ] || ${POST_COMMAND}`,
  ];
  const after = await runSuite([...flaky, "--min-pass-rate", "0.9"]);
  expect(after).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("the pass rate of 83.3% is below the minimum of 90.0%"),
  });
  expect(after.stdout).toMatch(/pass\^2.*\nslack +3 .* 66\.7% /);
  expect((await runSuite([...flaky, "--min-pass-rate", "83%"])).code).toBe(0);

  const { code, stdout } = await runCommand([
    "compare",
    before.out,
    join(after.out, "results.jsonl"),
    "--fail-if-worse",
  ]);
  expect(code).toBe(0);
  expect(stdout).toMatch(/^Regressed: 1 task\n.* two +1\/1 -> 1\/2 +assertion#1/);
  expect(stdout).toContain("100.0% -> 83.3%");
  expect(stdout).toContain("within noise");

  const many = ["--suite", await createSuite([..."abcdefgh"].map((word) => buildPostTest(word)))];
  const [good, bad] = await Promise.all([
    runSuite([...many, "--reference"]),
    runSuite([...many, "--agent-command", "true"]),
  ]);
  const worse = await runCommand(["compare", good.out, bad.out, "--fail-if-worse", "--json"]);
  expect([worse.code, JSON.parse(worse.stdout).verdict]).toEqual([1, "worse"]);
});

test.each([
  [[], "choose an agent"],
  [["--reference", "--model", "x"], "cannot be used with"],
  [["--reference", "--min-pass-rate", "80"], "such as 80%"],
  [["--reference", "--tag", "split"], "Expected name=value"],
  [["--reference", "--split", "test"], 'no test has the tag "split"'],
  [["--reference", "--shard", "0/2"], "Expected index/count"],
  [["--reference", "--faults", '{"kind": "outage"}'], "faults[0].kind"],
  [["--reference", "--instructions", "missing.txt"], 'cannot read "missing.txt"'],
  [["--model", "m", "--protocol", "react", "--language", "python"], "cannot be used with --protocol react"],
  [["--agent-command", "no-such-program"], "the agent's command cannot be run"],
])("%j is rejected with a message", async (args, message) => {
  const { code, stderr } = await runSuite(["--suite", await createSuite(), ...args]);
  expect(code).toBe(1);
  expect(stderr).toContain(message);
  expect(stderr).not.toContain("    at ");
});
