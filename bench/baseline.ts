// `node bench/baseline.ts DATA_DIRECTORY` serves the bare runtime: an empty Worker and Durable Object, configured as
// `agent-diff serve` configures ours. Every request writes one row, and its response has what `runLifecycle` reads.
import { Miniflare } from "miniflare";
import { createRuntimeOptions } from "../src/server/runtime-options.ts";

const SCRIPT = `
  import { DurableObject } from "cloudflare:workers";
  export class Environment extends DurableObject {
    sql = this.ctx.storage.sql;
    created = this.sql.exec("CREATE TABLE IF NOT EXISTS rows (body TEXT)");
    async fetch(request) {
      this.sql.exec("INSERT INTO rows VALUES (?)", await request.text());
      return Response.json({ environmentId: "1", runId: "1", passed: true });
    }
  }
  export default { fetch: (request, env) => env.ENVIRONMENTS.getByName("baseline").fetch(request) };`;

const options = createRuntimeOptions({
  modules: { "baseline.js": SCRIPT },
  data: process.argv[2],
  socket: { port: 0 },
});
console.log((await new Miniflare(options).unsafeGetDirectURL()).origin);
