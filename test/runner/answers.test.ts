import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { playSteps, runBenchmark } from "../../dist/index.js";
import {
  buildPostStep,
  buildPostTest,
  client,
  createSuite,
  createTempDirectory,
  readResultLines,
  runSuite,
} from "./support.ts";

const createQuestionSuite = () =>
  createSuite([
    {
      name: "Total",
      prompt: "What is the total?",
      expected_output: { assertions: [], answer: { only_number: 1250 } },
      solution: [{ path: "/api/auth.test" }],
      answer: "1,250",
    },
  ]);

test.each([
  ["a string", () => "It is $1,250.00", true],
  ["a number", async () => 1250, true],
  ["a wrong number", () => 1251, false],
  ["nothing", () => {}, false],
  ["the reference answer", "reference", true],
])("an agent that returns %s is graded on it", async (_name, agent, passed) => {
  expect((await runBenchmark({ client, suites: [await createQuestionSuite()], agent })).results).toMatchObject([
    { passed },
  ]);
});

test("a command's answer is AGENT_DIFF_ANSWER_FILE, else its stdout", async () => {
  const command = `case $AGENT_DIFF_TRIAL in
    1) echo 1250;;
    2) echo "step 1 of 7"; echo 1250 > "$AGENT_DIFF_ANSWER_FILE";;
    3) echo 1250; echo 7 > "$AGENT_DIFF_ANSWER_FILE";;
    4) head -c 5000000 /dev/zero;;
  esac`;
  const { out } = await runSuite([
    "--suite",
    await createQuestionSuite(),
    "--trials",
    "4",
    "--jobs",
    "1",
    "--agent-command",
    command,
  ]);
  expect(readResultLines(out).map(({ status }) => status)).toEqual(["passed", "passed", "failed", "failed"]);
});

test("the results and the report have attempts, transient effects and the reward's calculation", async () => {
  const assertions = ["one", "two"].map((text) => ({
    diff_type: "added",
    entity: "messages",
    where: { channel_id: "C01GENERAL99", message_text: text },
  }));
  const suite = await createSuite([
    buildPostTest("one", { assertions: undefined, expected_output: { closedWorld: true, assertions } }),
  ]);
  const agent = ({ environment }) =>
    playSteps(environment, [
      ...["one", "too"].map(buildPostStep),
      { ...buildPostStep("oops"), save: { ts: "ts" } },
      { method: "POST", path: "/api/chat.delete", json: { channel: "C01GENERAL99", ts: "{{ts}}" } },
    ]);
  const out = createTempDirectory();
  const [result] = (await runBenchmark({ client, suites: [suite], agent, out })).results;
  expect(result).toMatchObject({
    attempts: [{ assertion: 2 }],
    transientEffects: [{ type: "added" }],
    rewardBreakdown: { earned: 0.5 },
  });
  const report = readFileSync(join(out, "report.html"), "utf8");
  for (const text of ["attempt at assertion 2", "Transient effect<small>", result.rewardBreakdown.summary])
    expect(report).toContain(text);
});
