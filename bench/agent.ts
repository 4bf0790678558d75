// The harness's own cost, against a model server on loopback that answers at once.
import { execFile } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { createSdkMcpServer, type Options, query, tool } from "../src/agent/index.ts";
import type { Measurement } from "../test/support/workload.ts";
import { measureMedian } from "./timing.ts";

const RUN_COUNT = 21;
const COLD_RUN_COUNT = 3;
const TURN_COUNT = 100;

/** `onRequest` is called when a request begins. The model calls a tool while `callsLeft` is positive. */
const model = { callsLeft: 0, onRequest: (): void => {} };

const server = createServer((request, response) => {
  model.onRequest();
  const call = { index: 0, id: `call_${model.callsLeft}`, function: { name: "mcp__bench__work", arguments: "{}" } };
  const choice =
    model.callsLeft-- > 0
      ? { delta: { tool_calls: [call] }, finish_reason: "tool_calls" }
      : { delta: { content: "Done" }, finish_reason: "stop" };
  request.resume().on("end", () => {
    response.setHeader("content-type", "text/event-stream");
    response.end(`data: ${JSON.stringify({ choices: [choice] })}\n\ndata: [DONE]\n\n`);
  });
});

async function measureTimeToFirstRequest(callback: () => Promise<unknown>): Promise<number> {
  const startTime = performance.now();
  let arrivalTime: number | undefined;
  model.onRequest = () => {
    arrivalTime ??= performance.now();
  };
  await callback();
  if (arrivalTime === undefined) throw new Error("No request reached the model");
  return arrivalTime - startTime;
}

async function measureTurnTime(callback: () => Promise<unknown>): Promise<number> {
  model.callsLeft = TURN_COUNT - 1;
  const startTime = performance.now();
  await callback();
  return (performance.now() - startTime) / TURN_COUNT;
}

async function runQuery(options: Options): Promise<void> {
  for await (const message of query({ prompt: "Go", options })) {
    if (message.type === "result" && message.is_error) throw new Error(message.failure.message);
  }
}

async function postJson(url: string, body: unknown): Promise<void> {
  await (await fetch(url, { method: "POST", body: JSON.stringify(body) })).text();
}

function runInNewProcess(source: string): Promise<unknown> {
  return promisify(execFile)(process.execPath, ["--input-type=module", "-e", source]);
}

async function measureWith(baseUrl: string, cwd: string): Promise<Measurement[]> {
  const options: Options = { provider: "openai-compatible", model: "bench", baseUrl, cwd };
  const output = "x".repeat(1000);
  const benchTool = tool("work", "Works", {}, () => ({ content: [{ type: "text", text: output }] }));
  const withTool = { ...options, mcpServers: { bench: createSdkMcpServer({ name: "bench", tools: [benchTool] }) } };
  const built = new URL("../dist/agent/index.js", import.meta.url);
  const program = `const { query } = await import(${JSON.stringify(built)});
    for await (const _ of query({ prompt: "Go", options: ${JSON.stringify(options)} }));`;

  async function runBareLoop(): Promise<void> {
    for (let turn = 0; turn < TURN_COUNT; turn++)
      await postJson(baseUrl, Array(turn).fill({ role: "tool", content: output }));
  }

  return [
    {
      name: "agent: query() to the first request, warm",
      ms: await measureMedian(RUN_COUNT, () => measureTimeToFirstRequest(() => runQuery(options))),
      baseline: {
        name: "a bare fetch",
        ms: await measureMedian(RUN_COUNT, () => measureTimeToFirstRequest(() => postJson(baseUrl, {}))),
      },
    },
    {
      name: "agent: a new process to the first request",
      ms: await measureMedian(COLD_RUN_COUNT, () => measureTimeToFirstRequest(() => runInNewProcess(program))),
      baseline: {
        name: "a new process that only fetches",
        ms: await measureMedian(COLD_RUN_COUNT, () =>
          measureTimeToFirstRequest(() => runInNewProcess(`await fetch("${baseUrl}")`)),
        ),
      },
    },
    {
      name: `agent: one turn of ${TURN_COUNT}, with a tool call and a stored session`,
      ms: await measureMedian(5, () => measureTurnTime(() => runQuery(withTool))),
      baseline: {
        name: "a bare fetch of the same history",
        ms: await measureMedian(5, () => measureTurnTime(runBareLoop)),
      },
    },
  ];
}

/** Needs `npm run build`, because a new process loads the package as a user's would. */
export async function measureAgent(): Promise<Measurement[]> {
  const directory = await mkdtemp(join(tmpdir(), "agent-bench-"));
  const home = process.env.AGENT_DIFF_HOME;
  process.env.AGENT_DIFF_HOME = directory;
  await once(server.listen(0, "127.0.0.1"), "listening");
  try {
    return await measureWith(`http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`, directory);
  } finally {
    if (home === undefined) delete process.env.AGENT_DIFF_HOME;
    else process.env.AGENT_DIFF_HOME = home;
    server.close().closeAllConnections();
    await rm(directory, { recursive: true });
  }
}
