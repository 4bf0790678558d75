import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Miniflare } from "miniflare";
import { expect, test } from "vitest";
import { startServer } from "../../dist/server/index.js";
import { AgentDiff } from "../../src/sdk/index.ts";
import { createRuntimeOptions } from "../../src/server/runtime-options.ts";
import { createTempDirectory, projectRoot } from "../support/command.ts";

// Each file is what a release left in D1 and R2, with a key that exists only there. Never edit one: add another.
const dumps = readdirSync(import.meta.dirname).filter((name) => name.endsWith(".json"));
const readDump = (name) => JSON.parse(readFileSync(join(import.meta.dirname, name), "utf8"));

/** A data directory as that release left it. */
async function restore({ migrations, rows, objects }) {
  const data = createTempDirectory();
  const modules = { "empty.js": "export class Environment {}; export default {}" };
  const runtime = new Miniflare(createRuntimeOptions({ modules, data }));
  const [database, bucket] = [await runtime.getD1Database("CATALOGUE"), await runtime.getR2Bucket("FILES")];
  const run = (sql, values = []) =>
    database
      .prepare(sql)
      .bind(...values)
      .run();
  await run("CREATE TABLE d1_migrations (id INTEGER PRIMARY KEY, name TEXT UNIQUE)");
  for (const name of migrations) {
    for (const sql of readFileSync(join(projectRoot, "migrations", name), "utf8").split("--> statement-breakpoint"))
      await run(sql);
    await run("INSERT INTO d1_migrations (name) VALUES (?)", [name]);
  }
  for (const [table, list] of Object.entries(rows)) {
    for (const row of list) {
      const names = Object.keys(row);
      await run(`INSERT INTO ${table} ("${names.join('","')}") VALUES (${names.map(() => "?")})`, Object.values(row));
    }
  }
  for (const [key, text] of Object.entries(objects)) await bucket.put(key, text);
  await runtime.dispose();
  return data;
}

test.each(dumps)("the key, templates, files, suite and result of %s open whole", async (name) => {
  const dump = readDump(name);
  await using server = await startServer({ data: await restore(dump), adminKey: "admin" });
  const client = new AgentDiff({ baseUrl: server.url, apiKey: dump.key });

  const [{ runId }] = (await client.listRuns()).runs;
  expect(await client.getResultsForRun(runId)).toMatchObject({
    passed: true,
    diff: { inserts: [{ message_text: "hello" }] },
    requests: [{ operation: "chat.postMessage" }],
  });

  const [suite] = (await client.listTestSuites({ name: "Stored" })).testSuites;
  const [task] = (await client.getTestSuite(suite.id, { expand: true })).tests;
  const labels = { suiteId: suite.id, suite: suite.name };
  expect(await client.listRuns({ suiteId: suite.id })).toMatchObject({
    runs: [{ runId, ...labels }],
    totals: { runs: 1, passed: 1, meanReward: 1 },
  });
  expect(await client.getResultsForRun(runId)).toMatchObject(labels);
  const { templates } = await client.listTemplates({ service: "slack" });
  await expect(client.deleteTemplate(templates.find(({ name }) => name === "stored").id)).rejects.toThrow(suite.name);

  await using solved = await client.openEnv({ testId: task.id });
  await solved.play(task.solution);
  expect((await solved.evaluate()).passed).toBe(true);

  const services = ["slack", "linear", "box", "calendar"];
  await using env = await client.openEnv({
    templates: services.map((templateService) => ({ templateService, templateName: "stored" })),
  });
  const responses = await env.play([
    { service: "slack", path: "/search.messages?query=kept" },
    { service: "linear", method: "POST", path: "/graphql", json: { query: "{ issues { nodes { title } } }" } },
    { service: "box", path: "/2.0/search?query=kept", save: { file: "entries.0.id" } },
    { service: "box", path: "/2.0/files/{{file}}/content" },
    {
      service: "calendar",
      path: "/calendars/primary/events?singleEvents=true&timeMin=2027-02-01T00:00:00Z&maxResults=1",
    },
  ]);
  expect(responses.map(({ body }) => body)).toMatchObject([
    { messages: { matches: [{ text: "kept" }] } },
    { data: { issues: { nodes: [{ title: "kept" }] } } },
    { total_count: 1 },
    "kept",
    { items: [{ summary: "kept", start: { date: "2027-02-02" } }] },
  ]);
});

test("data from a later release is rejected", async () => {
  const dump = readDump(dumps[0]);
  const data = await restore({ ...dump, rows: { d1_migrations: [{ name: "9999_later.sql" }] } });
  await expect(startServer({ data })).rejects.toThrow(/written by a later release/);
});
