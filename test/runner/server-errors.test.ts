import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { request as httpRequest } from "node:http";
import { text } from "node:stream/consumers";
import { describe, expect, test } from "vitest";
import { AgentDiff, playSteps, runBenchmark } from "../../dist/index.js";
import { serverUrl } from "../support/server.ts";
import {
  buildPostStep,
  buildPostTest,
  client,
  createSuite,
  POST_COMMAND,
  readResultLines,
  runSuite,
  startInterceptingProxy,
} from "./support.ts";

const postOnce = ({ environment }) => playSteps(environment, [{ ...buildPostStep("one"), ok: null }]);
const respondUnavailable = (response) => response.writeHead(503).end("{}");

/** A server whose first replica call fails in front of the Worker. */
function startFlakyServer(fail = respondUnavailable) {
  let callCount = 0;
  return startInterceptingProxy(
    serverUrl,
    ({ url }, response) => url.includes("/services/") && callCount++ === 0 && fail(response),
  );
}

async function runOneTest(options) {
  const { results } = await runBenchmark({
    client,
    suites: [await createSuite([buildPostTest("one")])],
    retries: 0,
    ...options,
  });
  return results[0];
}

describe("a 5xx that is not in the request log", () => {
  test.each([
    ["a 503", respondUnavailable, "503"],
    ["a dropped connection", (response) => response.destroy(), "502"],
  ])("discards the attempt for %s, on the server too", async (_name, fail, status) => {
    const flaky = new AgentDiff({ baseUrl: await startFlakyServer(fail) });
    let envId;
    const agent = (task) => {
      envId = task.environment.environmentId;
      return postOnce(task);
    };
    expect(await runOneTest({ client: flaky, agent })).toMatchObject({
      status: "error",
      errors: [`the platform responded ${status} to POST /services/slack/api/chat.postMessage`],
    });
    expect((await client.listRuns({ envId })).runs).toMatchObject([
      { status: "abandoned", agentOutcome: "infrastructure_error", score: null, reward: null },
    ]);
  });

  test("is retried for a command", async () => {
    const suite = await createSuite([buildPostTest("one")]);
    const { out } = await runSuite([
      "--url",
      await startFlakyServer(),
      "--suite",
      suite,
      "--agent-command",
      POST_COMMAND,
    ]);
    expect(readResultLines(out)).toMatchObject([{ status: "passed", errors: [expect.stringContaining("503")] }]);
  });

  test("does not excuse a failure if the same request then succeeded", async () => {
    const step = { ...buildPostStep("two"), ok: null };
    const agent = ({ environment }) => playSteps(environment, [step, step]);
    const flaky = new AgentDiff({ baseUrl: await startFlakyServer() });
    expect(await runOneTest({ client: flaky, agent })).toMatchObject({ status: "failed", errors: [] });
  });
});

test("an injected 5xx is the agent's to handle", async () => {
  const faults = [{ kind: "server_error", status: 503 }];
  expect(await runOneTest({ agent: postOnce, faults })).toMatchObject({ status: "failed", errors: [] });
});

const requestStatus = (args, input) =>
  execFileSync("curl", ["-s", "-o", "/dev/null", "-w", "%{http_code}", ...args], { input, encoding: "utf8" });

test.each([
  ["an unknown method", ["-X", "LINK"], 0, "501"],
  ["a Trailer header", ["-H", "Trailer: x", "-d", "a=1"], 0, "200"],
  ["a header of the local runtime", ["-H", "MF-CF-Blob: {"], 0, "200"],
  ["a streamed body over the limit", ["-H", "Transfer-Encoding: chunked", "--data-binary", "@-"], 60e6, "413"],
])("%s does not exclude a failed trial", async (_name, args, byteCount, expectedStatus) => {
  let status;
  const agent = ({ environment }) => {
    const url = `${environment.environmentUrl}/api/chat.postMessage`;
    status = requestStatus([...args, url], byteCount ? Buffer.alloc(byteCount, "a") : undefined);
  };
  expect(await runOneTest({ agent })).toMatchObject({ status: "failed", errors: [] });
  expect(status).toBe(expectedStatus);
});

describe("the proxy", () => {
  test("forwards only an environment's paths for another Host", async () => {
    let statuses;
    const agent = ({ environment, baseUrl }) => {
      const urls = [
        `${environment.environmentUrl}/api/auth.test`,
        `${baseUrl}/api/platform/testSuites?x=/api/env/`,
        `${baseUrl}/api/env/../platform/testSuites`,
      ];
      statuses = urls.map((url) => requestStatus(["--path-as-is", "-H", "Host: other.test", url]));
    };
    await runOneTest({ agent });
    expect(statuses).toEqual(["200", "403", "403"]);
  });

  test("streams a request body and an event stream", async () => {
    // Each side continues only after it has received the other's first chunk.
    const baseUrl = await startInterceptingProxy(serverUrl, (request, response) => {
      if (!request.url.endsWith("/mcp")) return false;
      return request.pipe(response.writeHead(200, { "content-type": "text/event-stream" }));
    });
    let echoed;
    const agent = async ({ environment }) => {
      const request = httpRequest(environment.mcpUrl, { method: "POST" });
      request.write("first ");
      const [response] = await once(request, "response");
      request.end("second");
      echoed = await text(response);
    };
    await runOneTest({ client: new AgentDiff({ baseUrl }), agent });
    expect(echoed).toBe("first second");
  });

  test("serves an agent that blocks the main thread, and replaces a user agent that Cloudflare blocks", async () => {
    const agent = ({ environment }) => {
      const url = `${environment.environmentUrl}/api/chat.postMessage`;
      execFileSync("curl", ["-s", url, "-d", "channel=C01GENERAL99&text=one"]);
    };
    expect(await runOneTest({ agent })).toMatchObject({ passed: true });

    const baseUrl = await startInterceptingProxy(
      serverUrl,
      ({ headers }, response) =>
        /^(Python-urllib|$)/.test(headers["user-agent"] ?? "") && response.writeHead(403).end(),
    );
    const step = { ...buildPostStep("one"), headers: { "user-agent": "Python-urllib/3.13" } };
    const options = { client: new AgentDiff({ baseUrl }), agent: (task) => playSteps(task.environment, [step]) };
    expect(await runOneTest(options)).toMatchObject({ passed: true });
  });

  test.each([false, true])("is in the URLs that replicas return unless direct is %s", async (direct) => {
    const origins = [];
    const agent = async ({ environment, baseUrl }) => {
      const [{ body }] = await playSteps(environment, [
        { path: "/api/files.getUploadURLExternal", query: { filename: "a", length: 1 } },
      ]);
      origins.push(...[body.upload_url, environment.mcpUrl, baseUrl].map((url) => new URL(url).origin));
    };
    await runOneTest({ agent, direct });
    expect(origins).toEqual(Array(3).fill(origins[0]));
    expect(origins[0] === serverUrl).toBe(direct);
  });
});
