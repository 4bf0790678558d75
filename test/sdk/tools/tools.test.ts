import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { RunContext } from "@openai/agents";
import { describe, expect, test } from "vitest";
import { createLangChainTool, createOpenAIAgentsTool, createVercelAITool } from "../../../dist/sdk/tools/index.js";
import { createExecutor } from "../executors/support.ts";

// test/examples runs each tool in its framework's agent loop.
const CALLERS = {
  "Vercel AI SDK": async (executor, code, abortSignal) =>
    (await createVercelAITool(executor)).execute({ code }, { abortSignal }),
  LangChain: async (executor, code, signal) => (await createLangChainTool(executor)).invoke({ code }, { signal }),
  "OpenAI Agents": async (executor, code, signal) =>
    (await createOpenAIAgentsTool(executor)).invoke(new RunContext(), JSON.stringify({ code }), { signal }),
};

describe.each(Object.entries(CALLERS))("%s", (_name, call) => {
  test.each([
    ["echo out", "out"],
    ["true", "Code executed successfully (no output)"],
    ["echo out; echo warning >&2", "out\nwarning"],
    ["echo out; echo why >&2; exit 2", "Error: Exited with code 2\nwhy\nOutput:\nout"],
  ])("tells the model the outcome of: %s", async (code, text) => {
    expect(await call(createExecutor("bash"), code)).toBe(text);
  });

  test("passes the framework's abort signal on", async () => {
    const controller = new AbortController();
    const execute = async (_code, { signal }) => {
      controller.abort();
      seen = signal.aborted;
      return { status: "success", stdout: "", stderr: "" };
    };
    let seen = false;
    await Promise.allSettled([call({ language: "bash", execute }, "", controller.signal)]);
    expect(seen).toBe(true);
  });
});

test.each([createLangChainTool, createOpenAIAgentsTool])(
  "a tool is named for its language, or as asked",
  async (create) => {
    for (const language of ["typescript", "bash", "python"]) {
      expect((await create(createExecutor(language))).name).toBe(`execute_${language}`);
    }
    const options = { name: "shell", description: "Runs a command" };
    expect(await create(createExecutor("bash"), options)).toMatchObject(options);
  },
);

test("a framework that is not installed is named", () => {
  const { cwd } = createExecutor("bash");
  cpSync("dist/sdk/tools", cwd, { recursive: true });
  cpSync("package.json", join(cwd, "package.json"));
  mkdirSync(join(cwd, "node_modules"));
  symlinkSync(resolve("node_modules/zod"), join(cwd, "node_modules/zod"));
  const program = `
    import * as tools from "./index.js";
    for (const create of [tools.createLangChainTool, tools.createOpenAIAgentsTool]) {
      await create({}).catch((error) => console.log(error.message));
    }`;
  const stdout = execFileSync(process.execPath, ["--input-type=module", "-e", program], { cwd, encoding: "utf8" });
  expect(stdout).toMatch(/Run: npm install @langchain\/core\n.*Run: npm install @openai\/agents\n/);
});
