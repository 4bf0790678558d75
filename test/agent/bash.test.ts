import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import {
  collectMessages,
  createToolCall,
  getProjectPath,
  isRunning,
  readProjectFile,
  runQuery,
  runTool,
  scriptResponses,
  startQuery,
  testState,
  waitUntil,
} from "./harness.ts";

const BASH_ALLOWED = { allowedTools: ["Bash"] };
const bash = (command, more) => runTool("Bash", { command, ...more }, BASH_ALLOWED);
const SLEEPER = "sleep 100 & echo $! > pid";

async function waitForSleepProcess() {
  await waitUntil(() => expect(readProjectFile("pid")).toMatch(/\d+\n/));
  return Number(readProjectFile("pid"));
}

const waitForExit = (pid) => waitUntil(() => expect(isRunning(pid)).toBe(false));

describe("Bash", () => {
  it("gives the output and the exit code", async () => {
    expect(await bash("pwd; cat")).toMatchObject({ text: testState.cwd, failed: false });
    expect(await bash("echo oops >&2; exit 3")).toMatchObject({ text: "oops\nExit code 3", failed: true });
  });

  it("keeps the two ends of long output", async () => {
    const { text } = await bash("seq 1 500000");
    expect(text).toMatch(/^1\n2\n.*characters truncated.*\n500000$/s);
    expect(text.length).toBeLessThan(30_100);
  });

  it("keeps model keys from commands, unless env is given", async () => {
    const command = 'echo "[$ANTHROPIC_API_KEY]"';
    expect((await bash(command)).text).toBe("[]");
    expect((await runTool("Bash", { command }, { ...BASH_ALLOWED, env: { ...process.env } })).text).toBe(
      "[anthropic-key]",
    );
  });

  it.each(["AGENT_DIFF_API_KEY", "AGENT_DIFF_ADMIN_KEY", "AWS_SECRET_ACCESS_KEY", "AWS_SESSION_TOKEN"])(
    "keeps %s from commands",
    async (name) => {
      vi.stubEnv(name, "secret");
      expect((await bash(`echo "[$${name}]"`)).text).toBe("[]");
    },
  );

  it("says when the working directory is missing", async () => {
    expect((await runTool("Bash", { command: "pwd" }, { cwd: getProjectPath("none") })).text).toContain(
      "does not exist",
    );
  });
});

describe("child processes", () => {
  it("are killed at the timeout, and their output so far is kept", async () => {
    scriptResponses(createToolCall("Bash", { command: `echo begun; ${SLEEPER}; wait`, timeout: 1500 }), async () => {
      await waitForExit(await waitForSleepProcess());
      return "gone";
    });
    const { outputs, result } = await runQuery({ ...BASH_ALLOWED, maxRetries: 0 });
    expect(outputs[0].content).toBe("begun\nTimed out after 1500 ms");
    expect(result.result).toBe("gone");
  });

  it("are killed on abort", async () => {
    scriptResponses(createToolCall("Bash", { command: `${SLEEPER}; wait` }));
    const running = startQuery(BASH_ALLOWED);
    const collected = collectMessages(running);
    const pid = await waitForSleepProcess();
    await running.interrupt();
    expect((await collected).result.failure.kind).toBe("aborted");
    await waitForExit(pid);
  });

  it("may outlive their command, but not the query", async () => {
    scriptResponses(
      createToolCall("Bash", { command: SLEEPER }),
      async () => `running: ${isRunning(await waitForSleepProcess())}`,
    );
    expect((await runQuery(BASH_ALLOWED)).result.result).toBe("running: true");
    await waitForExit(await waitForSleepProcess());
  });

  it("run in the background with a log that the agent can read", async () => {
    let log = "";
    scriptResponses(
      createToolCall("Bash", { command: `echo up; ${SLEEPER}; wait`, run_in_background: true }),
      async (request) => {
        await waitForSleepProcess();
        [log] = /\/\S+\.log/.exec(request.messages.at(-1).content);
        return createToolCall("Read", { file_path: log });
      },
    );
    expect((await runQuery(BASH_ALLOWED)).outputs[1].content).toContain("up");
    await waitForExit(await waitForSleepProcess());
    expect(existsSync(log)).toBe(false);
  });

  it("end when the program that ran the query is killed", async () => {
    scriptResponses(
      createToolCall("Bash", { command: SLEEPER }),
      createToolCall("Bash", { command: "touch busy; sleep 5" }),
    );
    const options = JSON.stringify({ ...BASH_ALLOWED, cwd: testState.cwd });
    const source = `import { query } from "./src/agent/index.ts";
      for await (const _ of query({ prompt: "Go", options: ${options} }));`;
    const host = spawn(process.execPath, ["--input-type=module", "-e", source], { stdio: "ignore" });
    onTestFinished(() => host.kill("SIGKILL"));
    const pid = await waitForSleepProcess();
    await waitUntil(() => expect(existsSync(getProjectPath("busy"))).toBe(true));
    host.kill("SIGKILL");
    await waitForExit(pid);
  });
});
