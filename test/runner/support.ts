import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer, request as httpRequest } from "node:http";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { AgentDiff } from "../../dist/index.js";
import { offlineVariables } from "../examples/offline/index.ts";
import { serverUrl } from "../support/server.ts";

export const client = new AgentDiff({ baseUrl: serverUrl });
export const commandPath = resolve("dist/cli/main.js");

export const buildPostStep = (word) => ({
  method: "POST",
  path: "/api/chat.postMessage",
  json: { channel: "C01GENERAL99", text: word },
});

/** A test whose prompt is the word to post. */
export const buildPostTest = (word, more = {}) => ({
  test_id: word,
  name: `Post ${word}`,
  prompt: word,
  assertions: [{ diff_type: "added", entity: "messages", where: { message_text: word } }],
  solution: [buildPostStep(word)],
  ...more,
});

export const buildSuite = (tests) => ({
  name: `Runner ${randomUUID()}`,
  templateService: "slack",
  templateName: "slack_default",
  tests,
});

/** Makes a suite that is deleted when the test ends, and returns its name. */
export async function createSuite(tests = ["one", "two", "three"].map((word) => buildPostTest(word))) {
  const { id, name } = await client.createTestSuite(buildSuite(tests));
  onTestFinished(() => client.deleteTestSuite(id));
  return name;
}

/** A command that solves a `postTest`. */
export const POST_COMMAND = `curl -s "$AGENT_DIFF_SLACK_URL/api/chat.postMessage" -d channel=C01GENERAL99 --data-urlencode "text=$AGENT_DIFF_PROMPT"`;

export function createTempDirectory() {
  const directory = mkdtempSync(join(tmpdir(), "agent-diff-runner-"));
  onTestFinished(() => rmSync(directory, { recursive: true, force: true }));
  return directory;
}

/** Starts the built command. `ended` resolves to its exit code and output. */
export function startCommand(args, { cwd, env } = {}) {
  const child = spawn(process.execPath, [commandPath, ...args], { cwd, env: { ...offlineVariables, ...env } });
  onTestFinished(() => void child.kill());
  const ended = Promise.all([once(child, "exit"), text(child.stdout), text(child.stderr)]);
  return { child, ended: ended.then(([[code], stdout, stderr]) => ({ code, stdout, stderr })) };
}

export const runCommand = (args, options) => startCommand(args, options).ended;

/** Runs `agent-diff run` on the shared server, into a new directory. */
export async function runSuite(args, options) {
  const out = createTempDirectory();
  return { ...(await runCommand(["run", "--url", serverUrl, "--out", out, ...args], options)), out };
}

/** Starts an HTTP server on loopback for the duration of the test, and returns its origin. */
export async function startHttpServer(handler) {
  const server = createServer(handler);
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return `http://127.0.0.1:${server.address().port}`;
}

/** Starts a proxy to `origin`. It forwards each request for which `intercept` returns a falsy value. */
export function startInterceptingProxy(origin, intercept) {
  return startHttpServer((request, response) => {
    if (intercept(request, response)) return;
    const { method, headers } = request;
    const upstream = httpRequest(origin + request.url, { method, headers }, (upstreamResponse) =>
      upstreamResponse.pipe(response.writeHead(upstreamResponse.statusCode, upstreamResponse.headers)),
    );
    request.pipe(upstream.on("error", () => response.destroy()));
  });
}

export const readManifest = (out) => JSON.parse(readFileSync(join(out, "run.json"), "utf8"));

export function readResultLines(out) {
  const lines = readFileSync(join(out, "results.jsonl"), "utf8").split("\n");
  return lines.filter(Boolean).map((line) => JSON.parse(line));
}

export const readTranscript = (out, result) => JSON.parse(readFileSync(join(out, result.transcript), "utf8"));
