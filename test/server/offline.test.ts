import { once } from "node:events";
import { createServer } from "node:http";
import { Miniflare } from "miniflare";
import { expect, onTestFinished, test, vi } from "vitest";
import { createRuntimeOptions } from "../../src/server/runtime-options.ts";

test.each([
  ["fetch", 'fetch("http://" + address)'],
  ["a socket", "connect(address).readable.getReader().read()"],
])("the embedded Worker cannot reach another server by %s", async (_, attempt) => {
  const reached = vi.fn((socket) => socket.destroy());
  const other = createServer().on("connection", reached).listen(0, "127.0.0.1");
  onTestFinished(() => other.close());
  await once(other, "listening");
  const source = `
    import { connect } from "cloudflare:sockets";
    const address = "127.0.0.1:${other.address().port}";
    export class Environment {}
    export default { fetch: () => Promise.allSettled([${attempt}]).then(() => new Response("tried")) };`;
  const options = createRuntimeOptions({ modules: { "worker.js": source } });
  const runtime = new Miniflare({ ...options, handleStructuredLogs: () => {} });
  onTestFinished(() => runtime.dispose());
  expect(await (await fetch(await runtime.ready)).text()).toBe("tried");
  expect(reached).not.toHaveBeenCalled();
});
