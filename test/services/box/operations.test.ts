import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { describe, expect, it, onTestFinished } from "vitest";
import { playSteps } from "../../../src/sdk/steps.ts";
import { box } from "../../../src/services/box/index.ts";
import { requestPlatform, serverUrl } from "../../support/server.ts";
import { readBoxRoutes } from "../../support/vendor-specs/box.ts";
import { workload } from "../../support/workloads/box.ts";
import { openBox, openSeed } from "./support.ts";

const operations = new Map(box.api.listOperations().map((operation) => [operation.name, operation]));

describe("Box's operations", () => {
  it("are the ones that the docs list, at the same routes", () => {
    const routes = Array.from(operations, ([name, { inputSchema, toRequest }]) => {
      const ids = Object.keys(inputSchema().properties).filter((key) => /_id$|^scope$|^template_key$/.test(key));
      const { method, path } = toRequest(Object.fromEntries(ids.map((key) => [key, "ID"])));
      return [name, `${method} ${path.replace(/^\/2\.0|\?.*/g, "").replaceAll("ID", "{}")}`];
    });
    expect(Object.fromEntries(readBoxRoutes())).toEqual(Object.fromEntries(routes));
  });

  it("change rows unless they are marked read-only", async () => {
    const { env } = await openSeed(workload.template(1).tables, { clock: workload.template(1).clock });
    const writes = workload.samples.filter(
      ({ name, setup }) => setup.length === 0 && !operations.get(name.split(" ")[0]).readOnly,
    );
    for (const { name, step } of writes) {
      await playSteps({ services: [{ service: "box", url: env.url }] }, [step]);
      expect(await env.diff(), name).not.toEqual({ inserts: [], updates: [], deletes: [] });
      await requestPlatform("POST", `/env/${env.id}/reset`, {});
    }
  });

  it("upload, read and look up a shared link as MCP tools", async () => {
    const { env } = await openBox();
    const client = new Client({ name: "test", version: "1" });
    await client.connect(new StreamableHTTPClientTransport(new URL(serverUrl + env.mcpUrl)));
    onTestFinished(() => client.close());
    const callTool = async (name, input) =>
      (await client.callTool({ name: `box_${name}`, arguments: input })).content[0].text;

    const uploaded = await callTool("files_upload", { name: "a.txt", parent: { id: "0" }, content: "naïve" });
    const file_id = JSON.parse(uploaded).entries[0].id;
    expect(await callTool("files_download", { file_id })).toBe("naïve");
    await callTool("files_upload_version", { file_id, content: btoa("second"), encoding: "base64" });
    expect(await callTool("files_download", { file_id })).toBe("second");
    const { shared_link } = JSON.parse(await callTool("files_update", { file_id, body: { shared_link: {} } }));
    expect(JSON.parse(await callTool("shared_items_get", { shared_link: shared_link.url })).id).toBe(file_id);
    expect(JSON.parse(await callTool("search", { query: "second", file_extensions: ["md", "txt"] })).total_count).toBe(
      1,
    );
    expect(JSON.parse(await callTool("hubs_list", {})).entries).toHaveLength(1);
  });

  it("are rejected in Box's error format when unknown, or when a fault is injected", async () => {
    const { env, call } = await openBox();
    expect((await call("GET", "/recent_items")).body).toMatchObject({ type: "error", status: 404, code: "not_found" });
    const unsupported = await call("PUT", "/files/3001", { disposition_at: "2030-01-01T00:00:00Z" });
    expect(unsupported.body).toMatchObject({ status: 400, context_info: { errors: [{ name: "disposition_at" }] } });
    const wrongMethod = await call("PATCH", "/folders/0");
    expect([wrongMethod.status, wrongMethod.headers.get("allow")]).toEqual([405, "GET, POST, PUT, DELETE"]);
    await requestPlatform("PUT", `/env/${env.id}/faults`, {
      faults: [{ kind: "rate_limit", retryAfterSeconds: 3, count: 1 }],
    });
    const limited = await call("GET", "/users/me");
    expect([limited.status, limited.body.code, limited.headers.get("retry-after")]).toEqual([
      429,
      "rate_limit_exceeded",
      "3",
    ]);
  });
});
