import { once } from "node:events";
import { readdirSync, utimesSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { unstable_readConfig } from "wrangler";
import { AgentDiff } from "../../src/sdk/index.ts";
import { findLockOwner } from "../../src/server/data-lock.ts";
import { DirectoryLock } from "../../src/server/directory-lock.ts";
import { DataFolderInUseError, startServer } from "../../src/server/index.ts";
import { WORKER_CONFIG } from "../../src/server/runtime-options.ts";
import { createTempDirectory, projectRoot, startNode } from "../support/command.ts";

// Starts several times faster than the real Worker, which tests of processes and locks do not need.
const worker = join(import.meta.dirname, "empty-worker.js");

async function startTestServer(options) {
  const server = await startServer({ worker, ...options });
  onTestFinished(server.close);
  return server;
}

const waitUntil = (check) => vi.waitFor(check, { timeout: 20_000 });
const expectClosed = (url) => waitUntil(() => expect(fetch(url)).rejects.toThrow("fetch failed"));

test("runs the Worker as wrangler.toml does", () => {
  const config = unstable_readConfig({ config: join(projectRoot, "wrangler.toml") });
  const inSqlite = config.migrations.flatMap((migration) => migration.new_sqlite_classes ?? []);
  expect(WORKER_CONFIG).toEqual({
    name: config.name,
    compatibilityDate: config.compatibility_date,
    exports: Object.fromEntries(inSqlite.map((name) => [name, { type: "durable-object", storage: "sqlite" }])),
    env: Object.fromEntries([
      ...config.durable_objects.bindings.map(({ name, class_name }) => [
        name,
        { type: "durable-object", worker: config.name, exportName: class_name },
      ]),
      ...config.d1_databases.map(({ binding }) => [binding, { type: "d1", id: binding }]),
      ...config.r2_buckets.map(({ binding }) => [binding, { type: "r2", name: binding }]),
    ]),
  });
});

test("is ready when it resolves, asks for its admin key, and is gone once disposed", async () => {
  const server = await startTestServer({ adminKey: "a-long-enough-admin-key", worker: undefined });
  const { templates } = await new AgentDiff({ baseUrl: server.url, apiKey: "a-long-enough-admin-key" }).listTemplates();
  expect(templates.map(({ name }) => name)).toContain("slack_default");
  await expect(new AgentDiff({ baseUrl: server.url, apiKey: "" }).listTemplates()).rejects.toMatchObject({
    status: 401,
  });

  await server[Symbol.asyncDispose]();
  await server.close();
  expect(await server.stopped).toBeUndefined();
  await expect(fetch(server.url)).rejects.toThrow("fetch failed");
});

test.each(["0.0.0.0", "::", "", "127.0.0.1.example.com"])("rejects the host %j without an admin key", (host) =>
  expect(startServer({ host })).rejects.toThrow("needs an admin key"),
);

test.each([
  [{ cluster: { bucket: "s3://b", address: "127.0.0.1:0" } }, "joining a cluster opens the platform"],
  [{ adminKey: "k", cluster: { bucket: "bucket", address: "127.0.0.1:0" } }, 'invalid cluster bucket "bucket"'],
  [{ adminKey: "k", cluster: { bucket: "s3://b", address: "7000" } }, 'invalid cluster address "7000"'],
])("rejects the cluster options %j", (options, message) => expect(startServer(options)).rejects.toThrow(message));

test("names a busy port, and leaves the data directory free", async () => {
  const other = createServer().listen(0, "127.0.0.1");
  onTestFinished(() => void other.close());
  await once(other, "listening");
  const { port } = other.address();
  const data = createTempDirectory();
  await expect(startServer({ port, data })).rejects.toThrow(`127.0.0.1:${port}: the port is in use`);
  expect(new DirectoryLock(data, "server").findOwner()).toBeUndefined();
});

test("leaves nothing behind when its parent is killed while it starts", async () => {
  const TMPDIR = createTempDirectory();
  const program = `(await import("agent-diff/server")).startServer(); process.kill(process.pid, "SIGKILL");`;
  // The server's processes share the parent's standard error, so this waits for the last of them.
  await startNode(["--input-type=module", "-e", program], { env: { TMPDIR } }).finished;
  expect(readdirSync(TMPDIR)).toEqual([]);
});

describe("a temporary data directory", () => {
  const createProgram = (ending) => `
    const server = await (await import("agent-diff/server")).startServer(${JSON.stringify({ worker })});
    console.log(server.url);
    process.stdin.once("data", async () => { ${ending} });`;

  test.each([
    ["close", "await server.close(); process.stdin.destroy()"],
    ["an exit without close", "process.exit()"],
    ["kill -9", "process.kill(process.pid, 'SIGKILL')"],
  ])("is deleted with the server after %s", async (_, ending) => {
    const TMPDIR = createTempDirectory();
    const { child, output, finished } = startNode(["--input-type=module", "-e", createProgram(ending)], {
      env: { TMPDIR },
    });
    await once(child.stdout, "data");
    expect(readdirSync(TMPDIR)).not.toEqual([]);
    child.stdin.write("end");
    await finished;
    await expectClosed(output.stdout.trim());
    await waitUntil(() => expect(readdirSync(TMPDIR)).toEqual([]));
  });
});

describe("a data directory", () => {
  test("is locked by exactly one of several servers that start at once", async () => {
    const data = createTempDirectory();
    const outcomes = await Promise.allSettled([1, 2, 3].map(() => startTestServer({ data })));
    const winners = outcomes.flatMap(({ value }) => value ?? []);
    expect(winners).toHaveLength(1);
    for (const { reason } of outcomes.filter(({ status }) => status === "rejected")) {
      expect(reason).toBeInstanceOf(DataFolderInUseError);
      expect(reason.message).toContain(winners[0].url);
    }
  });

  test("and its port are free again after kill -9 of the process that runs Miniflare", async () => {
    const data = createTempDirectory();
    const first = await startTestServer({ data });
    process.kill(findLockOwner(data).pid, "SIGKILL");
    expect((await first.stopped).message).toContain("SIGKILL");
    await expectClosed(first.url);
    expect((await startTestServer({ data, port: Number(new URL(first.url).port) })).url).toBe(first.url);
  });

  test("stays locked while its server is suspended", async () => {
    const data = createTempDirectory();
    const { url } = await startTestServer({ data });
    const { pid } = findLockOwner(data);
    process.kill(pid, "SIGSTOP");
    try {
      for (const name of readdirSync(data)) utimesSync(join(data, name), new Date(2020, 0), new Date(2020, 0));
      await expect(startServer({ data })).rejects.toThrow(`in use by the server at ${url}`);
    } finally {
      process.kill(pid, "SIGCONT");
    }
  });

  test("is not locked by files from before a reboot, whose process id is in use again", async () => {
    const data = createTempDirectory({ "server.lock": "", "server.owner.json": { pid: process.pid, url: "old" } });
    expect(findLockOwner(data)).toBeUndefined();
    const { url } = await startTestServer({ data });
    expect(findLockOwner(data).url).toBe(url);
  });
});
