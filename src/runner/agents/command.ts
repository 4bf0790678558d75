import { createReadStream, existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { z } from "zod";
import { CappedOutput } from "../../sdk/executors/output.ts";
import { runProcess } from "../../sdk/executors/processes.ts";
import { routeProgram } from "../../sdk/executors/program-routing.ts";
import { createScratchDirectory, removeScratchDirectory } from "../../sdk/executors/scratch.ts";
import { RunnerError } from "../errors.ts";
import type { InternalAgent, InternalTask, Task } from "../types.ts";
import { makeFilePathsAbsolute } from "./command-paths.ts";
import { summarizeStderr } from "./stderr-summary.ts";

const MAX_OUTPUT_BYTES = 4 * 1024 * 1024;
/** Linux's limit for one environment variable, less a margin for its name. */
const MAX_VARIABLE_BYTES = 131_000;
const KEY_VARIABLES = ["AGENT_DIFF_API_KEY", "AGENT_DIFF_ADMIN_KEY"];
/** Shorter keys, such as "test", would be found by chance in other variables. */
const MIN_KEY_LENGTH = 8;

/** EX_TEMPFAIL of sysexits.h. */
const RETRY_EXIT_CODE = 75;
/** What a shell exits with for a program that it cannot run or find. */
const CANNOT_START = [126, 127];

const count = z.number().min(0).optional();
const usage = z.strictObject({ turns: count, inputTokens: count, outputTokens: count });

/**
 * Runs a shell command for each trial. The task is passed in variables, so a prompt is never run as shell code.
 *
 * @param agentCwd Its working directory. Default: a new empty one, where a search finds no specs or transcripts.
 * @param routeVendors Whether its requests to the vendors' hosts go to the replicas.
 */
export function createCommandAgent(command: string, agentCwd?: string, routeVendors = true): InternalAgent {
  if (agentCwd !== undefined && !statSync(agentCwd, { throwIfNoEntry: false })?.isDirectory()) {
    throw new RunnerError(`--agent-cwd must be an existing directory, and is "${agentCwd}"`);
  }
  const script = makeFilePathsAbsolute(command, agentCwd);
  // These would name the caller's directory.
  const inherited = { ...removeKeys(process.env), PWD: undefined, OLDPWD: undefined, INIT_CWD: undefined };
  let hasStarted = false;
  return async (task) => {
    const instructionBytes = Buffer.byteLength(task.instructions);
    if (instructionBytes > MAX_VARIABLE_BYTES) {
      throw new RunnerError(
        `AGENT_DIFF_INSTRUCTIONS would have ${instructionBytes} bytes; the limit is ${MAX_VARIABLE_BYTES}`,
      );
    }
    const reportRejection = (message: string): void => task.log("notice", message);
    using routing = routeVendors
      ? await routeProgram(task.environment.environmentId, task.baseUrl, reportRejection)
      : undefined;
    const [emptyDirectory, fileDirectory] = [createScratchDirectory(), createScratchDirectory()];
    const [usageFile, answerFile] = [join(fileDirectory, "usage.json"), join(fileDirectory, "answer.txt")];
    const output = { stdout: new CappedOutput(MAX_OUTPUT_BYTES), stderr: new CappedOutput(MAX_OUTPUT_BYTES) };
    try {
      const exitCode = await runProcess(["/bin/sh", "-c", script], {
        cwd: agentCwd ?? emptyDirectory,
        env: {
          ...inherited,
          ...routing?.variables,
          ...getTaskVariables(task),
          AGENT_DIFF_USAGE_FILE: usageFile,
          AGENT_DIFF_ANSWER_FILE: answerFile,
        },
        signal: task.signal,
        onOutput: (stream, chunk) => output[stream].write(chunk),
      });
      const [stdout, stderr] = [String(output.stdout), String(output.stderr)];
      if (stdout) task.log("stdout", stdout);
      if (stderr) task.log("stderr", stderr);
      if (existsSync(usageFile)) readUsage(usageFile, task);
      // A script that did start exits with the same codes if its model names a program that does not exist.
      hasStarted ||= stdout !== "" || !CANNOT_START.includes(exitCode);
      if (!hasStarted) {
        throw new RunnerError(
          `the agent's command cannot be run: ${summarizeStderr(stderr) || `exit code ${exitCode}`}`,
        );
      }
      if (exitCode !== 0 && !task.signal.aborted) handleExitCode(exitCode, summarizeStderr(stderr), task);
      return statSync(answerFile, { throwIfNoEntry: false })?.isFile() ? await readAnswer(answerFile) : stdout;
    } finally {
      removeScratchDirectory(emptyDirectory);
      removeScratchDirectory(fileDirectory);
    }
  };
}

function readAnswer(file: string): Promise<string> {
  return text(createReadStream(file, { end: MAX_OUTPUT_BYTES }));
}

function getTaskVariables(task: Task): NodeJS.ProcessEnv {
  const { environmentId, environmentUrl, mcpUrl, askUserUrl, services } = task.environment;
  const urls = services.map(({ service, url }) => [`AGENT_DIFF_${service.toUpperCase()}_URL`, url]);
  // A replica's URL that this process inherited belongs to another environment.
  const inheritedUrls = Object.keys(process.env).filter((name) => /^AGENT_DIFF_[A-Z\d]+_URL$/.test(name));
  return {
    ...Object.fromEntries(inheritedUrls.map((name) => [name, undefined])),
    AGENT_DIFF_PROMPT: task.prompt,
    AGENT_DIFF_INSTRUCTIONS: task.instructions,
    AGENT_DIFF_NOW: task.now,
    AGENT_DIFF_SERVICES: services.map(({ service }) => service).join(","),
    AGENT_DIFF_ENV_URL: environmentUrl,
    ...Object.fromEntries(urls),
    AGENT_DIFF_MCP_URL: mcpUrl,
    AGENT_DIFF_ASK_USER_URL: askUserUrl,
    AGENT_DIFF_ENV_ID: environmentId,
    AGENT_DIFF_BASE_URL: task.baseUrl,
    AGENT_DIFF_TEST: task.test,
    AGENT_DIFF_TRIAL: String(task.trial),
    AGENT_DIFF_MAX_TURNS: String(task.maxTurns),
  };
}

/** The command needs the caller's variables, for its model's key. It gets none that holds a key of the platform. */
export function removeKeys(variables: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const keys = KEY_VARIABLES.map((name) => variables[name]?.trim() ?? "").filter((key) => key.length >= MIN_KEY_LENGTH);
  const kept = Object.entries(variables).filter(
    ([name, value]) => !KEY_VARIABLES.includes(name) && !keys.some((key) => value?.includes(key)),
  );
  return Object.fromEntries(kept);
}

function readUsage(file: string, task: Task): void {
  try {
    task.addUsage(usage.parse(JSON.parse(readFileSync(file, "utf8"))));
  } catch {
    task.log(
      "notice",
      'AGENT_DIFF_USAGE_FILE was ignored: it must hold JSON with "turns", "inputTokens" or "outputTokens"',
    );
  }
}

function handleExitCode(exitCode: number, reason: string, task: InternalTask): void {
  const suffix = reason && `: ${reason}`;
  if (exitCode === RETRY_EXIT_CODE) throw new Error(`the command asked for a retry${suffix}`);
  task.recordStop("agent_error", `The command exited with code ${exitCode}${suffix}`);
}
