import { LLMock } from "@copilotkit/aimock";
import { expect, onTestFinished, test } from "vitest";
import { hasShared } from "../support/shared.ts";
import { buildPostTest, createSuite, readManifest, readResultLines, readTranscript, runSuite } from "./support.ts";

const POST = "curl https://slack.com/api/chat.postMessage -d channel=C01GENERAL99 -d text=one";

/** Runs a model that gives `replies` in order in each trial, and then repeats the last. */
async function runReact(replies, args = []) {
  const model = new LLMock({ port: 0, chunkSize: 1000 }).on({}, ({ messages }) => ({
    content: replies[messages.filter(({ role }) => role === "assistant").length] ?? replies.at(-1),
  }));
  await model.start();
  onTestFinished(() => model.stop());
  const suite = await createSuite([buildPostTest("one")]);
  const run = await runSuite([
    "--suite",
    suite,
    "--protocol",
    "react",
    "--model",
    "m",
    "--model-url",
    `${model.url}/v1`,
    ...args,
  ]);
  expect(run.code, run.stderr).toBe(0);
  return { out: run.out, result: readResultLines(run.out)[0], firstRequest: model.getRequests()[0].body };
}

test("a model solves a task with one command in each reply, and no tool calling", async () => {
  const { out, result, firstRequest } = await runReact([
    "I forgot the tags.",
    "<thinking>Not <done> yet</thinking><action>export A=1; touch file; head -c 60000 /dev/zero | tr '\\0' x</action>",
    '<thinking>Check</thinking><action>echo "[$A$(ls)]"; exit 3</action>',
    `<action>\n\`\`\`bash\n${POST}\n\`\`\`\n</action><done>Too early</done>`,
    "<thinking>No <action>rm</action> needed</thinking><done>Posted it.</done>",
  ]);
  expect(result).toMatchObject({ passed: true, turns: 5, agentOutcome: "completed" });
  expect(firstRequest.tools).toBeUndefined();
  expect(firstRequest.messages[0].content).toMatch(
    /https:\/\/slack\.com\/api.*authentication is automatic.*Nothing persists.*Explore the API/s,
  );

  const { entries, answer } = readTranscript(out, result);
  expect(entries.filter(({ kind }) => kind === "output").map(({ text }) => text)).toEqual([
    expect.stringContaining("neither an <action> nor a <done>"),
    `<observation>\n${"x".repeat(60_000)}\n</observation>`,
    "<observation>\n[]\nExit code: 3\n</observation>",
    expect.stringContaining('"ok":true'),
  ]);
  expect(answer).toBe("Posted it.");
  expect(readManifest(out)).toMatchObject({ agent: "m (react)", settings: { protocol: "react" } });
});

test("reminders count as turns, and the last turn's action is run", async () => {
  const { result } = await runReact(["Hm.", `<action>${POST}</action>`], ["--max-turns", "2"]);
  expect(result).toMatchObject({ passed: true, turns: 2, agentOutcome: "turn_limit" });
});

test("the time limit stops a command", async () => {
  const { result } = await runReact(["<action>sleep 25</action>"], ["--timeout", "1", "--idle-timeout", "60"]);
  expect(result).toMatchObject({ status: "timeout", reward: 0 });
});

test.skipIf(!hasShared)(
  "a model that only explores is graded on each of the 260 public tasks",
  async () => {
    const model = new LLMock({ port: 0, chunkSize: 1000 }).on({}, ({ messages }) => {
      const baseUrl = /https:\S+/.exec(messages[0].content)[0];
      return {
        content:
          messages.length === 2
            ? `<action>curl -so /dev/null -w %{http_code} ${baseUrl}/</action>`
            : `<done>${messages.at(-1).content}</done>`,
      };
    });
    await model.start();
    onTestFinished(() => model.stop());
    const suites = ["Linear Bench", "Slack Bench v2", "Box Bench", "Calendar Bench"].flatMap((suite) => [
      "--suite",
      suite,
    ]);
    const { out, stderr } = await runSuite([
      ...suites,
      "--protocol",
      "react",
      "--model",
      "m",
      "--model-url",
      `${model.url}/v1`,
    ]);
    const results = readResultLines(out);
    expect(results, stderr).toMatchObject(
      Array(260).fill({ status: "failed", agentOutcome: "completed", turns: 2, errors: [] }),
    );
    // The gateway responds 403 to a URL that belongs to no replica.
    for (const result of results) expect(readTranscript(out, result).answer).toMatch(/\n(?!403)[24]\d\d\n/);
  },
  300_000,
);
