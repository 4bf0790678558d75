// Runs the examples of the specification, as written, with our exports in place of the import.

import { spawnSync } from "node:child_process";
import { chmodSync, existsSync, readFileSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { describe, expect, it, vi } from "vitest";
import * as sdk from "../../src/agent/index.ts";
import { hasShared, sharedPath } from "../support/shared.ts";
import {
  collectMessages,
  createToolCall,
  createToolCalls,
  getProjectPath,
  readProjectFile,
  scriptResponses,
  testState,
  writeProjectFiles,
} from "./harness.ts";

const AsyncFunction = (async () => {}).constructor;

/** The code from the line that starts with `first` to the next line that is exactly `last`. */
function readExample(heading, first, last) {
  const lines = readFileSync(sharedPath("spec/003-agent-sdk.txt"), "utf8").split("\n");
  const from = lines.findIndex((line, index) => index > lines.indexOf(heading) && line.startsWith(first));
  expect(lines).toContain(heading);
  return lines.slice(from, lines.indexOf(last, from) + 1).join("\n");
}

/** Most examples make a query and leave it, so the last one is run to its end. */
async function execute(code) {
  vi.spyOn(process, "cwd").mockReturnValue(testState.cwd);
  const query = vi.fn(sdk.query);
  const scope = { ...sdk, query, console: { log: vi.fn() } };
  try {
    const value = await new AsyncFunction(...Object.keys(scope), code.replace("{ ... }", "{}"))(
      ...Object.values(scope),
    );
    return { ...(await collectMessages(query.mock.results.at(-1).value)), value, log: scope.console.log };
  } finally {
    vi.restoreAllMocks();
  }
}

describe.skipIf(!hasShared)("the specification's examples", () => {
  it("type-check strictly", () => {
    const blocks = ["Tools", "Subagents", "Permissions", "Hooks", "MCP Servers"].map((name) =>
      readExample(name, "query(", "});"),
    );
    const code = [readExample("@getdiff/sdk", "for await", "}"), ...blocks].join("\n");
    const entry = JSON.stringify(relative(testState.cwd, resolve("src/agent/index.ts")));
    const compilerOptions = { noEmit: true, types: ["node"], typeRoots: [resolve("node_modules/@types")] };
    writeProjectFiles({
      "examples.mts": `import { createHook, createToolBlocker, query } from ${entry};\n${code}`,
      "tsconfig.json": JSON.stringify({
        extends: resolve("tsconfig.base.json"),
        compilerOptions,
        files: ["examples.mts"],
      }),
    });
    const { stdout, status } = spawnSync("node_modules/.bin/tsc", ["-p", testState.cwd], { encoding: "utf8" });
    expect([stdout, status]).toEqual(["", 0]);
  });

  it("the first", async () => {
    scriptResponses();
    const { log } = await execute(readExample("@getdiff/sdk", "for await", "}"));
    expect(log).toHaveBeenCalledWith("Done in 1 turns");
  });

  it.each([
    ["Anthropic (Claude)", "claude-sonnet-4-6"],
    ["OpenAI (GPT)", "gpt-4o"],
  ])("%s", async (heading, model) => {
    vi.stubEnv("OPENAI_API_KEY", "k");
    scriptResponses("Hi");
    expect((await execute(readExample(heading, "const messages", "});"))).result.result).toBe("Hi");
    expect(testState.requests[0].body.model).toBe(model);
  });

  it("Tools", async () => {
    scriptResponses();
    expect((await execute(readExample("Tools", "query(", "});"))).init.tools).toEqual(["Read", "Glob", "Grep"]);
  });

  it.each([
    ["ANTHROPIC_API_KEY", "claude-haiku-5-5"],
    ["OPENAI_API_KEY", "gpt-6-luna"],
  ])("Subagents, with only %s", async (variable, small) => {
    vi.stubEnv("ANTHROPIC_API_KEY", undefined);
    vi.stubEnv(variable, "k");
    const ask = (subagent_type) => createToolCall("Agent", { prompt: "Go", subagent_type });
    scriptResponses(ask("reviewer"), "A bug", ask("fixer"), "Fixed");
    const { outputs } = await execute(readExample("Subagents", "query(", "});"));
    expect(outputs.map((output) => output.content)).toEqual(["A bug", "Fixed"]);
    expect(testState.requests[1].body.model).toBe(small);
  });

  it("Permissions", async () => {
    scriptResponses(
      createToolCalls(
        ["Write", { file_path: ".env", content: "x" }],
        ["Write", { file_path: "auth.ts", content: "x" }],
      ),
    );
    const { init, outputs } = await execute(readExample("Permissions", "query(", "});"));
    expect(init.tools).not.toContain("Bash");
    expect(outputs[0].content).toContain("Cannot modify .env files");
    expect([existsSync(getProjectPath(".env")), readProjectFile("auth.ts")]).toEqual([false, "x"]);
  });

  it("Hooks", async () => {
    const code = readExample("Hooks", "query(", "});");
    scriptResponses(createToolCalls(["Bash", { command: "ls" }], ["Glob", { pattern: "*" }]));
    const { outputs } = await execute(code);
    expect(outputs[0].content).toContain("Shell access disabled");
    expect(outputs[1].content).toContain("Remember to run tests after editing.");
    expect((await execute(code.replace("Fix the bug", "DROP TABLE users"))).result.errors).toEqual([
      "Dangerous prompt",
    ]);
    expect(testState.requests).toHaveLength(2);
  });

  it("Sessions", async () => {
    scriptResponses();
    const code = readExample(
      "Sessions",
      "let sessionId",
      'await renameSession(sessionId, "Auth refactor", "/project");',
    );
    expect((await execute(`${code}\nreturn sessions;`)).value).toMatchObject([{ summary: "Start a task" }]);
    expect(testState.requests[1].body.messages).toHaveLength(3);
    expect(await sdk.listSessions({ directory: "/project" })).toMatchObject([{ title: "Auth refactor" }]);
  });

  it("MCP Servers", async () => {
    // The only npx on the path starts a local server, so nothing is downloaded.
    writeProjectFiles({
      "bin/npx": `#!/bin/sh\nexec "${process.execPath}" "${join(import.meta.dirname, "mcp-server.mjs")}"\n`,
    });
    chmodSync(getProjectPath("bin/npx"), 0o755);
    vi.stubEnv("PATH", getProjectPath("bin"));
    scriptResponses(createToolCall("mcp__postgres__query", { sql: "select 1" }));
    const { outputs } = await execute(readExample("MCP Servers", "query(", "});"));
    expect(outputs[0].content).toBe("ran select 1");
  });
});
