import type { ChildProcess, StdioOptions } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { closeSync, existsSync, openSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import type { QueryContext } from "../agent.ts";
import { runWithTimeout } from "../async.ts";
import { PROVIDERS } from "../model/providers.ts";
import { waitForExit } from "../processes.ts";
import { MAX_OUTPUT_LENGTH, TruncatedText } from "../text.ts";
import type { ToolOutput } from "./descriptor.ts";
import { defineTool } from "./tool.ts";

const DEFAULT_TIMEOUT_MS = 120_000;
const MAX_TIMEOUT_MS = 600_000;
/** Linux takes no argument over 128 KiB. */
const MAX_COMMAND_BYTES = 120_000;
/** How long to wait for output after the shell exits, when something that it started holds the pipes open. */
const DRAIN_MS = 200;

/**
 * What commands do not inherit. With a platform key, an agent under test could read its task's assertions. The AWS
 * key's id stays, so that AWS's tools report a missing secret and do not continue with another profile's account.
 */
const SECRETS = new Set([
  ...Object.values(PROVIDERS).flatMap((provider) => provider.keys),
  ...["AWS_SECRET_ACCESS_KEY", "AWS_SESSION_TOKEN", "AGENT_DIFF_API_KEY", "AGENT_DIFF_ADMIN_KEY"],
]);

export const bashTool = defineTool({
  name: "Bash",
  description:
    `Runs a Bash command. Each call starts a new shell in the working directory, with no input. ` +
    `Output over ${MAX_OUTPUT_LENGTH} characters loses its middle. Prefer Read, Edit, Glob and Grep for files.`,
  input: z.strictObject({
    command: z
      .string()
      .min(1)
      .refine((text) => Buffer.byteLength(text) <= MAX_COMMAND_BYTES, "Too long: write a script file and run it"),
    timeout: z.number().positive().max(MAX_TIMEOUT_MS).optional().describe(`In ms. Default: ${DEFAULT_TIMEOUT_MS}`),
    description: z.string().optional().describe("What the command does, for whoever approves it"),
    run_in_background: z.boolean().optional().describe("Return at once, with the path of a file that gets the output"),
  }),
  access: ({ command }) => ({ kind: "shell", command }),
  run: ({ command, timeout = DEFAULT_TIMEOUT_MS, run_in_background }, { agent, signal }) =>
    run_in_background ? runInBackground(agent.run, command) : runInForeground(agent.run, command, timeout, signal),
});

async function startShell(run: QueryContext, command: string, stdio: StdioOptions): Promise<ChildProcess> {
  const { cwd } = run.workspace;
  if (!existsSync(cwd)) throw new Error(`The working directory ${cwd} does not exist`);
  const env = run.options.env ?? Object.fromEntries(Object.entries(process.env).filter(([name]) => !SECRETS.has(name)));
  // Bash reads ~/.bashrc if it takes its input for a remote session, and aliases there would defeat the safe list.
  const child = run.processes.spawn("bash", ["--norc", "-c", "--", command], { cwd, env, stdio });
  await once(child, "spawn");
  return child;
}

async function runInForeground(
  run: QueryContext,
  command: string,
  timeout: number,
  signal: AbortSignal,
): Promise<ToolOutput> {
  const child = await startShell(run, command, ["ignore", "pipe", "pipe"]);
  const closed = new Promise((resolve) => child.once("close", resolve));
  const output = new TruncatedText();
  for (const stream of [child.stdout, child.stderr]) stream?.setEncoding("utf8").on("data", (text) => output.add(text));
  let problem: string | undefined;
  try {
    await runWithTimeout(timeout, signal, () => waitForExit(child));
    await runWithTimeout(DRAIN_MS, undefined, () => closed).catch(() => {});
    if (child.exitCode !== 0)
      problem = child.signalCode ? `Killed by ${child.signalCode}` : `Exit code ${child.exitCode}`;
  } catch {
    await run.processes.kill(child);
    signal.throwIfAborted();
    problem = `Timed out after ${timeout} ms`;
  }
  const content = [output.toString().trimEnd(), problem].filter(Boolean).join("\n");
  return { content: content || "(no output)", isError: problem !== undefined };
}

async function runInBackground(run: QueryContext, command: string): Promise<string> {
  const path = join(run.workspace.getScratchDirectory(), `${randomUUID().slice(0, 8)}.log`);
  const file = openSync(path, "a", 0o600);
  try {
    const { pid } = await startShell(run, command, ["ignore", file, file]);
    return `Started as process group ${pid}. It runs until the session ends. Its output goes to ${path}`;
  } finally {
    closeSync(file);
  }
}
