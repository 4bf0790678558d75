import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { onTestFinished } from "vitest";

export const projectRoot = resolve(import.meta.dirname, "../..");

/** A directory that is deleted when the test ends. `files` maps a path in it to text, to bytes, or to a value to save as JSON. */
export function createTempDirectory(files = {}) {
  const directory = mkdtempSync(join(tmpdir(), "agent-diff-test-"));
  onTestFinished(() => rmSync(directory, { recursive: true, force: true, maxRetries: 5 }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(directory, name)), { recursive: true });
    const isRaw = typeof content === "string" || content instanceof Uint8Array;
    writeFileSync(join(directory, name), isRaw ? content : JSON.stringify(content));
  }
  return directory;
}

/** Starts Node without the caller's own server and keys. `finished` gives the exit code and all the output. */
export function startNode(args, { cwd = projectRoot, env = {} } = {}) {
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith("AGENT_DIFF_"));
  const child = spawn(process.execPath, args, { cwd, env: { ...Object.fromEntries(inherited), ...env } });
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"]) {
    child[name].setEncoding("utf8").on("data", (text) => {
      output[name] += text;
    });
  }
  const finished = once(child, "close").then(([code]) => ({ code, ...output }));
  onTestFinished(async () => {
    child.kill();
    await finished;
  });
  return { child, output, finished };
}

export const startCommand = (args, options) => startNode([join(projectRoot, "dist/cli/main.js"), ...args], options);

/** Runs the built command to its end. */
export const runCommand = (args, options) => startCommand(args, options).finished;

/** Starts `agent-diff serve`, on a free port unless `args` names one, and waits for its address. */
export async function startServeCommand(args, options) {
  const command = startCommand(["serve", "--port", "0", ...args], options);
  const failed = command.finished.then(({ stderr }) => Promise.reject(new Error(stderr)));
  await Promise.race([once(command.child.stdout, "data"), failed]);
  return { ...command, url: /http:\S+/.exec(command.output.stdout)[0] };
}
