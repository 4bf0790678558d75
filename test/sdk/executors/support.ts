import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { afterAll, onTestFinished } from "vitest";
import { BashExecutorProxy, PythonExecutorProxy, TypeScriptExecutorProxy } from "../../../dist/sdk/executors/index.js";
import { BUILT_IN_SERVICES } from "../../../dist/sdk/generated/vendor-origins.js";

/** A server on loopback that records each request and answers with it. `?redirect=PATH` redirects to itself. */
export async function startEcho() {
  const requests = [];
  const server = createServer(async (request, response) => {
    const { method, url, headers } = request;
    if (url === "/api/platform/manifests") return response.end(JSON.stringify({ services: BUILT_IN_SERVICES }));
    const redirect = new URL(url, "http://echo").searchParams.get("redirect");
    if (redirect) return response.writeHead(302, { location: `http://${headers.host}${redirect}` }).end();
    requests.push({ method, url, headers, body: await text(request) });
    response.setHeader("content-type", "application/json").end(JSON.stringify(requests.at(-1)));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  afterAll(() => void server.close().closeAllConnections());
  const { port } = server.address();
  return { port, url: `http://127.0.0.1:${port}`, requests };
}

/** Stands for the Agent Diff server. */
export const server = await startEcho();

/** Stands for any other host. */
export const externalServer = await startEcho();

/** A made-up vendor. Were the routing broken, its requests would reach the outsider's port, and no real host. */
export const vendor = `https://slack.localhost:${externalServer.port}`;
BUILT_IN_SERVICES[0].origins.push({ origin: vendor });

export const replicaPath = "/api/env/env-1/services/slack";

const CLASSES = { typescript: TypeScriptExecutorProxy, bash: BashExecutorProxy, python: PythonExecutorProxy };

export function createExecutor(language, options = {}, environmentId = "env-1") {
  const executor = new CLASSES[language](environmentId, server.url, "the-token", options);
  onTestFinished(() => executor.close());
  return executor;
}

/** The first Python that has `module`. Without one, says what to install and returns undefined. */
export function findPythonWithModule(module) {
  const found = ["python3", "/usr/bin/python3"].find(
    (name) => spawnSync(name, ["-c", `import ${module}`]).status === 0,
  );
  if (!found && process.env.AGENT_DIFF_SKIP_NOTHING) throw new Error(`no Python has ${module}`);
  if (!found) console.warn(`No Python has ${module}, so its cases are skipped. Debian's package is python3-${module}.`);
  return found;
}
