// The thread that runs one piece of TypeScript. It has its own copy of every global and of Node's modules, so what is
// replaced here is never seen by the caller.
import "./network.ts";
import { once } from "node:events";
import { createRequire, syncBuiltinESMExports } from "node:module";
import { dirname, join } from "node:path";
import { Writable } from "node:stream";
import { pathToFileURL } from "node:url";
import { inspect } from "node:util";
import { type MessagePort, parentPort } from "node:worker_threads";
import type { StreamName } from "../output.ts";
import { superviseChildren } from "./children.ts";
import { setWorkingDirectory } from "./files.ts";
import type { ThreadInput, ThreadMessage } from "./messages.ts";

/** How long an idle thread waits before it uses its idle time to load `fetch`. */
const IDLE_TIMEOUT_MS = 20;
const OWN_FRAMES = /^ +at .*(node:internal|\/executors\/guest\/).*?( \{)?$\n?/gm;

const port = parentPort as MessagePort;
const report = (message: ThreadMessage) => port.postMessage(message);

const warmUp = setTimeout(() => new Response(), IDLE_TIMEOUT_MS);
const [threadInput] = (await once(port, "message")) as [ThreadInput];
clearTimeout(warmUp);

const { script, cwd } = threadInput;
Object.assign(process.env, threadInput.env);
Object.assign(globalThis, {
  require: createRequire(join(threadInput.packagesFrom, "main.js")),
  __dirname: cwd,
  __filename: join(cwd, "main.ts"),
});
process.argv[1] = script;
captureStream("stdout");
captureStream("stderr");
interceptSelfSignals();
setWorkingDirectory(cwd);
superviseChildren(threadInput.childrenDirectory);
syncBuiltinESMExports();
process.setSourceMapsEnabled(true);
process.on("uncaughtException", (error) => process.listenerCount("uncaughtException") === 1 && fail(error));

await import(pathToFileURL(script).href).catch(fail);

/** A thread's own streams buffer output until the event loop runs, so an infinite loop would lose it. */
function captureStream(stream: StreamName): void {
  let sent = 0;
  const value = new Writable({
    write(chunk: Buffer, _encoding, done) {
      // One byte past the limit tells the caller that there was more.
      const remainingBytes = threadInput.maxOutputBytes + 1 - sent;
      if (remainingBytes > 0) report({ stream, chunk: new Uint8Array(chunk.subarray(0, remainingBytes)) });
      sent += chunk.length;
      done();
    },
  });
  Object.defineProperty(process, stream, { value });
}

/** The thread shares the caller's process id. */
function interceptSelfSignals(): void {
  const kill = process.kill.bind(process);
  process.kill = (pid, signal) =>
    signal !== 0 && [0, process.pid].includes(Number(pid)) ? process.exit(1) : kill(pid, signal);
}

function fail(error: unknown): never {
  const text = error instanceof Error ? inspect(error) : `Uncaught ${inspect(error)}`;
  const trimmed = text.replace(OWN_FRAMES, (_frame, _origin, brace) => (brace ? "{\n" : ""));
  process.stderr.write(`${trimmed.replaceAll(`${dirname(script)}/`, "").trimEnd()}\n`);
  report({ error: error instanceof Error ? String(error) : text });
  process.exit(1);
}
