import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { Miniflare } from "miniflare";
import { afterAll, beforeAll, expect, test } from "vitest";
import { createRuntimeOptions } from "../../../src/server/runtime-options.ts";
import { callPlatform } from "../../support/server.ts";
import { createMinimalWorkspace } from "../../support/slack.ts";

const MINUTE = 60_000;

let runtime;
let url;
let catalogue;

beforeAll(async () => {
  runtime = new Miniflare(createRuntimeOptions({ modules: { "worker.js": readFileSync("dist/worker.js", "utf8") } }));
  url = (await runtime.ready).origin;
  catalogue = await runtime.getD1Database("CATALOGUE");
});

afterAll(() => runtime.dispose());

/** Uploads a text, and then makes the catalogue say that it is this old and this large. */
async function stage(text, minutesAgo, size = text.length) {
  const sha256 = createHash("sha256").update(text).digest("hex");
  await (await fetch(`${url}/api/platform/files/${sha256}`, { method: "PUT", body: text })).arrayBuffer();
  await catalogue
    .prepare("UPDATE holds SET heldAt = ?, size = ? WHERE sha256 = ?")
    .bind(Date.now() - minutesAgo * MINUTE, size, sha256)
    .run();
  return sha256;
}

function createTemplate(name, content) {
  const files = { files: [{ file_id: "F1", user_id: "U1" }], file_details: [{ file_id: "F1", title: "t", content }] };
  const tables = { ...createMinimalWorkspace(), ...files };
  return callPlatform("POST", "/templates", { service: "slack", name, tables }, { url });
}

const countReferences = (sha256) =>
  catalogue.prepare("SELECT count(*) AS count FROM holds WHERE sha256 = ?").bind(sha256).first("count");

test("staged bytes are offered for an hour, and dropped only after a template that found them has had time", async () => {
  const [fresh, late, stale] = [await stage("fresh", 59), await stage("late", 61), await stage("stale", 90)];
  expect((await createTemplate("fresh", { sha256: fresh })).status).toBe(201);
  expect((await createTemplate("late", { sha256: late })).body.detail).toContain("have not been uploaded");
  expect([await countReferences(late), await countReferences(stale)]).toEqual([1, 0]);
});

test("files that are written inline, or staged again after their hour, count towards a key's limit too", async () => {
  const expired = await stage("expired", 61);
  await stage("large", 1, 5 * 2 ** 30);
  const { status, body } = await createTemplate("inline", { text: "one more" });
  expect([status, body.detail]).toEqual([413, expect.stringContaining("limit of 4096 MB")]);
  const again = await fetch(`${url}/api/platform/files/${expired}`, { method: "PUT", body: "expired" });
  expect(await again.text()).toContain("limit of 4096 MB");
});
