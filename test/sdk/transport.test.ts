import { once } from "node:events";
import { createServer } from "node:http";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { AgentDiff, AgentDiffError, ApiError, ConnectionError, TimeoutError } from "../../src/sdk/index.ts";
import { startNode } from "../support/command.ts";

afterEach(() => vi.unstubAllEnvs());

/** A server that answers with each of `replies` in turn, and then with `{}`. */
async function mock(...replies) {
  const seen = [];
  const server = createServer((request, response) => {
    seen.push(request);
    request.resume().on("end", () => (replies.shift() ?? respondWith(200, "{}"))(response));
  }).listen(0, "127.0.0.1");
  onTestFinished(() => server.close().closeAllConnections());
  await once(server, "listening");
  const baseUrl = `http://127.0.0.1:${server.address().port}`;
  return { seen, server, baseUrl, client: new AgentDiff({ baseUrl }) };
}

const respondWith = (status, body, headers) => (response) => response.writeHead(status, headers).end(body);
const destroyConnection = (response) => response.destroy();
const truncateResponse = (response) =>
  response.writeHead(200, { "content-length": 9 }).write("{", () => response.destroy());

test("reads its address and key from the environment, and reuses its connection", async () => {
  const { baseUrl, seen } = await mock();
  vi.stubEnv("AGENT_DIFF_BASE_URL", `${baseUrl}/behind/`);
  vi.stubEnv("AGENT_DIFF_API_KEY", "secret\n");
  const client = new AgentDiff();
  await client.getTable("a/b?", "c d", { limit: 5, cursor: undefined });
  await client.health();
  expect(seen[0].url).toBe("/behind/api/platform/env/a%2Fb%3F/tables/c%20d?limit=5");
  expect(seen[0].headers["x-api-key"]).toBe("secret");
  expect(seen[1].socket).toBe(seen[0].socket);
});

test.each([
  ["a 503", respondWith(503, "")],
  ["a hang-up", destroyConnection],
  ["a cut reply", truncateResponse],
])("after %s, repeats only what is safe to repeat", async (_, fault) => {
  const safe = await mock(fault, fault);
  await safe.client.diffRun({ runId: "a" });
  expect(safe.seen).toHaveLength(3);

  const unsafe = await mock(fault);
  await expect(unsafe.client.initEnv({})).rejects.toBeInstanceOf(AgentDiffError);
  expect(unsafe.seen).toHaveLength(1);
});

test("gives up after maxRetries, with the server's message", async () => {
  const busy = respondWith(503, '{"detail":"busy"}');
  const { baseUrl, seen } = await mock(busy, busy, busy);
  const error = await new AgentDiff({ baseUrl, maxRetries: 1 }).health().catch((thrown) => thrown);
  expect(error).toBeInstanceOf(ApiError);
  expect(error).toMatchObject({
    status: 503,
    detail: "busy",
    message: "Request failed: 503 Service Unavailable\nbusy",
  });
  expect(seen).toHaveLength(2);
});

test("times out, also in the middle of a reply", async () => {
  const { baseUrl } = await mock(
    () => {},
    (response) => response.write("{"),
  );
  const client = new AgentDiff({ baseUrl, timeoutMs: 200 });
  await expect(client.health()).rejects.toBeInstanceOf(TimeoutError);
  await expect(client.health()).rejects.toBeInstanceOf(TimeoutError);
});

test("says what is wrong with an address", async () => {
  const { client, server } = await mock(respondWith(200, "<html>"), respondWith(308, "", { location: "/moved" }));
  await expect(client.health()).rejects.toThrow("is it an Agent Diff server?");
  await expect(client.health()).rejects.toThrow("redirected to /moved");
  await once(server.close(), "close");
  await expect(client.health()).rejects.toThrow(ConnectionError);
  expect(() => new AgentDiff({ baseUrl: "example:8000" })).toThrow("is not a server address");
});

test.each([undefined, "", ".."])("sends nothing for the id %j", async (id) => {
  const { client, seen } = await mock();
  await expect(client.deleteEnv(id)).rejects.toThrow("deleteEnv needs its id");
  expect(seen).toEqual([]);
});

test("importing the SDK loads no other package", async () => {
  const program = `(await import("node:module")).registerHooks({
      resolve(name, context, next) {
        if (!/^(node:|\\.|agent-diff$)/.test(name)) throw new Error("loaded " + name);
        return next(name, context);
      },
    });
    console.log(typeof (await import("agent-diff")).AgentDiff);`;
  const { stdout, stderr } = await startNode(["--input-type=module", "-e", program]).finished;
  expect({ stdout, stderr }).toEqual({ stdout: "function\n", stderr: "" });
});

test("sends any number of calls on 256 connections, and does not time those that wait for one", async () => {
  const slow = (response) => setTimeout(respondWith(200, "{}"), 600, response);
  const { baseUrl, seen } = await mock(...Array.from({ length: 2000 }, () => slow));
  const client = new AgentDiff({ baseUrl, timeoutMs: 4000, maxRetries: 0 });
  await Promise.all(Array.from({ length: 2000 }, () => client.health()));
  expect(new Set(seen.map(({ socket }) => socket)).size).toBe(256);
});
