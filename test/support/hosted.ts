import { readFileSync } from "node:fs";
import { Miniflare } from "miniflare";
import { onTestFinished } from "vitest";
import { AgentDiff } from "../../src/sdk/index.ts";
import { createRuntimeOptions } from "../../src/server/runtime-options.ts";

const readSource = (path) => readFileSync(new URL(path, import.meta.url), "utf8");

/** Starts the Worker as Cloudflare runs it, with 128 MB of memory, and with bindings that can be made to fail. */
export async function startHostedWorker({ data, variables, functions } = {}) {
  const modules = {
    "wrapper.js": readSource("fault-injecting-worker.js"),
    "worker.js": readSource("../../dist/worker.js"),
  };
  const options = createRuntimeOptions({
    modules,
    data,
    functions,
    variables: { MAX_MEGABYTES: 6, ...variables },
    socket: { port: 0 },
  });
  options.workers[0].dev.unsafeMemoryMb = 128;
  const runtime = new Miniflare({ ...options, handleStructuredLogs: () => {} });
  const url = (await runtime.unsafeGetDirectURL()).origin;
  const [database, bucket] = [await runtime.getD1Database("CATALOGUE"), await runtime.getR2Bucket("FILES")];
  const setFaults = async (faults) =>
    (await fetch(`${url}/faults/inject`, { method: "POST", body: JSON.stringify(faults) })).json();
  return {
    url,
    database,
    bucket,
    client: new AgentDiff({ baseUrl: url, apiKey: variables?.ADMIN_KEY ?? "", maxRetries: 0 }),
    /** Replaces the injected faults. Returns the D1 queries since the previous call. */
    setFaults,
    /** Injects faults until the test ends. */
    injectFaults(faults) {
      onTestFinished(() => setFaults({}));
      return setFaults(faults);
    },
    countRows: (from) => database.prepare(`SELECT count(*) AS count FROM ${from}`).first("count"),
    listObjects: async (prefix) => (await bucket.list({ prefix })).objects,
    dispose: () => runtime.dispose(),
  };
}

/** Uploads a file to a Box replica's root. Returns a function that downloads it from a replica. */
export async function uploadToBox(replicaUrl, content, name = "a.bin") {
  const body = new FormData();
  body.append("attributes", JSON.stringify({ name, parent: { id: "0" } }));
  body.append("file", new Blob([content]), name);
  const response = await fetch(`${replicaUrl}/2.0/files/content`, { method: "POST", body });
  if (response.status !== 201) throw new Error(`upload: ${response.status} ${await response.text()}`);
  const [{ id }] = (await response.json()).entries;
  return async (url = replicaUrl) => Buffer.from(await (await fetch(`${url}/2.0/files/${id}/content`)).arrayBuffer());
}

export const SLACK = { templateService: "slack", templateName: "slack_default" };
export const BOX = { templateService: "box", templateName: "box_starter" };
