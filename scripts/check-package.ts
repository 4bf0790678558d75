// Installs the package as users do, from its tarball and from a git URL, and grades a run with each installation.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";

const project = resolve(import.meta.dirname, "..");
const scratch = mkdtempSync(join(tmpdir(), "agent-diff-package-"));

// `npm run` passes on this project's settings, and the caller's server and keys are no part of the check.
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(AGENT_DIFF_|npm_package_|npm_config_(local_)?prefix)/.test(name)),
);

const USER_PROGRAM = `
import { AgentDiff, TypeScriptExecutorProxy } from "agent-diff";
import "agent-diff/agent";
import "agent-diff/generate";
import "agent-diff/server";

const client = new AgentDiff({ baseUrl: process.argv[2] });
const result = await client.withEnv({ templateService: "slack", templateName: "slack_default" }, async (env) => {
  await new TypeScriptExecutorProxy(env.environmentId, client.getBaseUrl()).execute(
    'await fetch("https://slack.com/api/chat.postMessage?channel=C01GENERAL99&text=Hello", { method: "POST" })',
  );
  return env.evaluate({ assertions: [{ diff_type: "added", entity: "messages", where: { message_text: "Hello" } }] });
});
console.log(JSON.stringify(result));
`;

function run(cwd: string, command: string, ...args: string[]): string {
  return execFileSync(command, args, { cwd, env, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });
}

function pack(): string {
  const output = run(project, "npm", "pack", "--silent", "--pack-destination", scratch);
  return join(scratch, output.trim().split("\n").at(-1) ?? "");
}

/** Strictly, with the libraries' declarations checked too, and with none of the optional peers installed. */
function checkTypes(directory: string): void {
  writeFileSync(join(directory, "typed.mts"), USER_PROGRAM);
  const nodeTypes = ["--types", "node", "--typeRoots", join(project, "node_modules/@types")];
  const options = ["--noEmit", "--strict", "--module", "nodenext", "--target", "es2022", ...nodeTypes];
  execFileSync(join(project, "node_modules/.bin/tsc"), [...options, "typed.mts"], { cwd: directory, stdio: "inherit" });
}

async function checkInstallation(name: string, source: string): Promise<void> {
  const directory = join(scratch, name);
  mkdirSync(directory);
  writeFileSync(join(directory, "package.json"), '{ "private": true }');
  writeFileSync(join(directory, "grade.mjs"), USER_PROGRAM);
  run(directory, "npm", "install", "--no-audit", "--no-fund", "--prefer-offline", source);

  checkTypes(directory);

  const command = join(directory, "node_modules/.bin/agent-diff");
  const server = spawn(command, ["serve", "--port", "0"], {
    cwd: directory,
    env,
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exited = once(server, "exit");
  try {
    const { value: greeting } = await createInterface(server.stdout)[Symbol.asyncIterator]().next();
    const url = /http:\S+/.exec(greeting ?? "")?.[0];
    assert(url, "agent-diff serve printed no address");
    const result = JSON.parse(run(directory, process.execPath, "grade.mjs", url));
    assert(result.passed, `the run failed: ${result.failures}`);
    run(directory, command, "check", "node_modules/agent-diff/seeds/suites/slack.yaml");
  } finally {
    server.kill();
    await exited;
  }
  console.log(`Installed from ${name}, it serves and grades a run.`);
}

try {
  await checkInstallation("tarball", pack());
  // This installs the last commit, and npm builds it with the `prepare` script.
  await checkInstallation("git", `git+${pathToFileURL(project)}#${run(project, "git", "rev-parse", "HEAD").trim()}`);
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
