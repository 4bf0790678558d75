import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { runBenchmark } from "../../dist/index.js";
import { scriptedModel } from "../examples/support.ts";
import { serverUrl } from "../support/server.ts";
import { NemoClient } from "../support/trainer.ts";
import {
  buildPostStep,
  buildPostTest,
  client,
  createSuite,
  createTempDirectory,
  readResultLines,
  runCommand,
  runSuite,
} from "./support.ts";

async function exportConversations(...args) {
  const { stdout, ...rest } = await runCommand(["export", "--format", "openai-messages", ...args]);
  return {
    ...rest,
    rows: stdout
      .split("\n")
      .filter(Boolean)
      .map((line) => JSON.parse(line)),
  };
}

test("a model's conversation is exported as the provider received it", async () => {
  const model = await scriptedModel(
    "mcp__code__execute_bash",
    "curl https://slack.com/api/chat.postMessage -d channel=C01GENERAL99 -d text=one",
  );
  const choice = ["--provider", "openai", "--model", "gpt-5-mini", "--model-url", `${model.url}/v1`];
  const { out } = await runSuite(["--suite", await createSuite([buildPostTest("one")]), ...choice], {
    env: { OPENAI_API_KEY: "key" },
  });
  const [{ messages, tools }] = (await exportConversations("--min-reward", "1", out)).rows;
  const sent = model.getRequests().at(-1).body;
  expect(messages.map(({ role }) => role)).toEqual(["system", "user", "assistant", "tool", "assistant"]);
  expect(messages[2].tool_calls).toEqual(sent.messages[2].tool_calls);
  expect(messages[3]).toEqual({
    role: "tool",
    tool_call_id: messages[2].tool_calls[0].id,
    content: sent.messages[3].content,
  });
  expect(tools[0].function.parameters).toEqual(sent.tools[0].function.parameters);
});

test("a reference solution is exported as an episode of the compact tool set, if it has the reward", async () => {
  const solution = [{ path: "/api/auth.test" }, buildPostStep("one")];
  const clock = "2027-03-01T09:00:00Z";
  const suite = await createSuite([buildPostTest("one", { solution, clock }), buildPostTest("two", { solution })]);
  const { out } = await runSuite(["--suite", suite, "--reference"]);
  expect((await exportConversations("--min-reward", "0", out)).rows).toHaveLength(2);
  const { rows } = await exportConversations(out);
  expect(rows).toHaveLength(1);

  const { messages, tools } = rows[0];
  const row = JSON.parse(
    (await runCommand(["export", "--format", "nemo-gym", "--suite", suite, "--limit", "1", "--url", serverUrl])).stdout,
  );
  expect(messages.slice(0, 2)).toEqual(row.responses_create_params.input);
  expect(row.responses_create_params.tools).toMatchObject(tools.map((tool) => tool.function));
  const gym = new NemoClient(serverUrl);
  await gym.post("seed_session", row);
  const { name, arguments: input } = messages[2].tool_calls[0].function;
  const hideUrl = (text) => text.replace(/http:[^"]+/g, "");
  expect(hideUrl((await gym.post(name, JSON.parse(input))).text)).toBe(hideUrl(messages[3].content));
  await gym.post("verify", { response: {} });
});

test("a function records its own messages, and a transcript without any is skipped", async () => {
  const out = createTempDirectory();
  const messages = [
    { role: "user", content: "one" },
    { role: "assistant", content: "No", reasoning_content: "Why" },
  ];
  const agent = (task) => void (task.prompt === "one" && task.recordMessages(messages));
  await runBenchmark({ client, suites: [await createSuite()], agent, out });
  expect(readResultLines(out)).toHaveLength(3);
  const { rows, stderr } = await exportConversations("--min-reward", "0", "--reasoning", out);
  expect([rows, stderr]).toEqual([[{ messages }], expect.stringContaining("Skipped 2 trials")]);

  const file = join(out, "examples.jsonl");
  writeFileSync(file, "kept");
  expect(await exportConversations(out, "--out", file)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("no trial has"),
  });
  expect(readFileSync(file, "utf8")).toBe("kept");
});
