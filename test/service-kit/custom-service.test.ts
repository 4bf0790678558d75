import { readFileSync } from "node:fs";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { AgentDiff, BashExecutorProxy, playSteps } from "../../dist/index.js";
import { describeConformance } from "../support/conformance/index.ts";
import { startNotesServer } from "./notes/server.ts";
import { workload } from "./notes/workload.ts";

const server = await startNotesServer();
afterAll(() => server.close());
const client = new AgentDiff({ baseUrl: server.url });

describeConformance(workload, readFileSync(new URL("notes/README.md", import.meta.url), "utf8"), () => server.url);

async function openNotes(scale = 1) {
  const { templateId } = await client.createTemplate({
    service: "notes",
    name: crypto.randomUUID(),
    ...workload.template(scale),
  });
  const environment = await client.openEnv({ templateId, clock: "2027-03-01T00:00:00Z" });
  onTestFinished(() => environment.close());
  return environment;
}

const createNote = (json) => ({ method: "POST", path: "/v1/notes", json });
const listTitles = async (environment) =>
  (await playSteps(environment, [{ path: "/v1/notes" }]))[0].body.rows.map(({ title }) => title).slice(5);

test("a multipart/related upload is stored, and a handler's asynchronous step reads and replaces its bytes", async () => {
  const environment = await openNotes();
  const path = "/v1/notes/n1/attachment";
  const body =
    '--b\r\nContent-Type: application/json\r\n\r\n{"name":"a"}\r\n--b\r\nContent-Type: text/plain\r\n\r\nnaïve\r\n--b--\r\n';
  const responses = await playSteps(environment, [
    { method: "PUT", path, headers: { "content-type": "multipart/related; boundary=b" }, body },
    { method: "PATCH", path, json: { text: " text" } },
    { path },
    {
      method: "PUT",
      path,
      headers: { "content-type": "multipart/related; boundary=b" },
      body: body.slice(0, -12),
      ok: false,
    },
  ]);
  expect(responses.map(({ body }) => body)).toEqual([
    { size: 6, fields: ['{"name":"a"}'] },
    { size: 11 },
    "naïve text",
    { code: "bad_body", message: expect.stringContaining("malformed multipart body") },
  ]);
});

test("a job runs when it is due, and is not held against the agent in a closed world", async () => {
  const environment = await openNotes();
  await playSteps(environment, [createNote({ title: "Temporary", ttl: 60 })]);
  const { runId } = await client.startRun({ envId: environment.environmentId });
  await playSteps(environment, [createNote({ title: "Plan" })]);
  await client.advanceClock(environment.environmentId, { seconds: 59 });
  expect(await listTitles(environment)).toEqual(["Temporary", "Plan"]);
  await client.advanceClock(environment.environmentId, { seconds: 2 });
  expect(await listTitles(environment)).toEqual(["Plan"]);

  const expectedOutput = {
    closedWorld: true,
    assertions: [{ diff_type: "added", entity: "notes", where: { title: "Plan" }, expected_count: 1 }],
  };
  expect(await client.evaluateRun({ runId, expectedOutput })).toMatchObject({ passed: true, reward: 1 });
  await playSteps(environment, [createNote({ title: "Junk" })]);
  expect(await client.evaluateRun({ runId, expectedOutput })).toMatchObject({ passed: false, reward: 0 });
});

test("a job that throws is rolled back and dropped, and later jobs, calls and resets still work", async () => {
  const environment = await openNotes();
  await playSteps(environment, [createNote({ title: "throw", ttl: 1 }), createNote({ title: "Later", ttl: 2 })]);
  await client.advanceClock(environment.environmentId, { seconds: 10 });
  expect(await listTitles(environment)).toEqual(["throw"]);
  await client.resetEnv(environment.environmentId);
  expect(await listTitles(environment)).toEqual([]);
});

test("a request that reads more rows than its budget allows is rejected in the service's format", async () => {
  const [{ body }] = await playSteps(await openNotes(21), [{ path: "/v1/duplicates", ok: false }]);
  expect(body).toEqual({ code: "too_costly", message: expect.stringContaining("1,000,000 rows read") });
});

test("an unsupported parameter is rejected by name", async () => {
  const [{ body }] = await playSteps(await openNotes(), [{ ...createNote({ title: "A", color: "red" }), ok: false }]);
  expect(body).toMatchObject({ code: "unsupported", message: expect.stringContaining("color") });
});

test("MCP clients and executors reach it", async () => {
  const environment = await openNotes();
  const mcp = new Client({ name: "test", version: "1" });
  await mcp.connect(new StreamableHTTPClientTransport(new URL(environment.mcpUrl)));
  onTestFinished(() => mcp.close());
  await mcp.callTool({ name: "notes_notes_create", arguments: { body: { title: "By MCP" } } });

  await using executor = new BashExecutorProxy(environment.environmentId, server.url);
  await executor.execute(`curl -s https://api.notes.example/v1/notes -d '{"title": "By curl"}'`);
  expect(await listTitles(environment)).toEqual(["By MCP", "By curl"]);
});
