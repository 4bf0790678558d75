import { existsSync, readdirSync, symlinkSync } from "node:fs";
import { beforeEach, describe, expect, it, vi } from "vitest";
import {
  createToolCall,
  createToolCalls,
  getProjectPath,
  readProjectFile,
  runQuery,
  runTool,
  scriptResponses,
  startHttpServer,
  startQuery,
  testState,
  writeProjectFiles,
} from "./harness.ts";

const createAllowCallback = () => vi.fn(() => ({ behavior: "allow" }));
const write = (file_path, options) => runTool("Write", { file_path, content: "x" }, options);
const edits = { permissionMode: "acceptEdits" };
const open = { permissionMode: "bypassPermissions" };

beforeEach(() => writeProjectFiles({ a: "text", ".env": "SECRET", "../outside/secret": "SECRET" }));

describe("modes", () => {
  it.each([
    ["default", false, "read"],
    ["default", true, "read outside write shell web"],
    ["acceptEdits", false, "read write"],
    ["plan", false, "read"],
    ["plan", true, "read outside web"],
    ["dontAsk", true, "read"],
    ["bypassPermissions", false, "read outside write shell web"],
  ])("%s, with an approver: %s, runs %s", async (permissionMode, approver, expected) => {
    const attempts = {
      read: ["Read", { file_path: "a" }],
      outside: ["Read", { file_path: "../outside/secret" }],
      write: ["Write", { file_path: "b", content: "x" }],
      shell: ["Bash", { command: "touch c" }],
      web: ["WebFetch", { url: await startHttpServer((_request, response) => response.end("page")) }],
    };
    scriptResponses(createToolCalls(...Object.values(attempts)));
    const { outputs, result } = await runQuery({
      permissionMode,
      canUseTool: approver ? createAllowCallback() : undefined,
    });
    const ran = Object.keys(attempts).filter((_name, index) => !outputs[index].is_error);
    expect(ran.join(" ")).toBe(expected);
    expect(result.permission_denials).toHaveLength(5 - ran.length);
    expect([existsSync(getProjectPath("b")), existsSync(getProjectPath("c"))]).toEqual([
      ran.includes("write"),
      ran.includes("shell"),
    ]);
  });

  it("can be changed between a call and its execution", async () => {
    scriptResponses(createToolCall("Write", { file_path: "b", content: "x" }));
    const running = startQuery({ permissionMode: "plan" });
    for await (const message of running)
      if (message.type === "assistant") await running.setPermissionMode("acceptEdits");
    expect(readProjectFile("b")).toBe("x");
  });

  it("tell the model when plan mode begins and ends", async () => {
    scriptResponses(createToolCall("Read", { file_path: "a" }));
    const running = startQuery({ permissionMode: "plan" });
    for await (const message of running) if (message.type === "assistant") await running.setPermissionMode("default");
    expect(testState.requests.map(({ text }) => text.includes("plan mode"))).toEqual([true, false]);
  });

  it("can rule out bypassing", async () => {
    expect((await runQuery({ ...open, allowDangerouslySkipPermissions: false })).result.failure.kind).toBe(
      "configuration",
    );
  });
});

describe("the working directory", () => {
  beforeEach(() => {
    symlinkSync(testState.outside, getProjectPath("door"));
    symlinkSync("../outside/secret", getProjectPath("link"));
    symlinkSync("../outside/new", getProjectPath("dangling"));
    symlinkSync("door/../outside/new", getProjectPath("winding"));
    symlinkSync("loop", getProjectPath("loop"));
  });

  it.each(["../outside/new", "../project-2/new", "door/x/new", "link", "dangling", "winding", "~/new"])(
    "does not include %s, even with the tool allowed",
    async (path) => {
      const options = { ...edits, allowedTools: ["Read", "Write"] };
      expect((await write(path, options)).denied).toBe(true);
      expect((await runTool("Read", { file_path: path }, options)).denied).toBe(true);
      expect(readdirSync(testState.outside)).toEqual(["secret"]);
    },
  );

  it("reports a loop of links", async () => {
    expect((await write("loop", edits)).text).toContain("loop of symbolic links");
  });

  it.each([
    ["Grep", { pattern: "SECRET", path: "door" }],
    ["Grep", { pattern: "SECRET" }],
    ["Glob", { pattern: "../outside/*" }],
    ["Glob", { pattern: "door/*" }],
    ["Glob", { pattern: "**/*" }],
    ["Glob", { pattern: "{door,x}/*" }],
    ["Glob", { pattern: "{..,x}/outside/*" }],
  ])("bounds %s %j", async (name, input) => {
    expect((await runTool(name, input)).text).not.toMatch(/\/(secret|link)/);
  });

  it("may itself be reached through a link", async () => {
    expect((await runTool("Read", { file_path: "secret" }, { cwd: getProjectPath("door") })).text).toContain("SECRET");
  });

  it("is widened by additionalDirectories, or by a rule with a path", async () => {
    expect((await write("door/one", { ...edits, additionalDirectories: ["../outside"] })).failed).toBe(false);
    expect((await write("door/two", { allowedTools: [`Edit(${testState.outside}/**)`] })).failed).toBe(false);
  });

  it.each([".git/config", ".git/hooks/pre-commit", "x/.GIT/config", ".envrc"])(
    "protects %s from acceptEdits",
    async (path) => {
      expect((await write(path, edits)).denied).toBe(true);
    },
  );

  it("keeps the stored sessions from the agent, even inside it", async () => {
    const options = { ...edits, cwd: testState.home };
    expect((await write(".agent-diff/sessions/x", options)).denied).toBe(true);
  });
});

describe("rules", () => {
  it("allow paths by pattern", async () => {
    const options = { allowedTools: ["Edit(src/**/*.ts)"], permissionMode: "dontAsk" };
    expect((await write("src/x/a.ts", options)).denied).toBe(false);
    expect((await write("src/a.js", options)).denied).toBe(true);
    expect((await write("src/../a.ts", options)).denied).toBe(true);
  });

  it.each([".env", "./.env", "/.env", "*.env", "**/.env", ".ENV", "./**"])(
    "deny reading %s by any route",
    async (scope) => {
      symlinkSync(".env", getProjectPath("alias"));
      const options = { ...open, allowedTools: ["Read"], disallowedTools: [`Read(${scope})`] };
      expect((await runTool("Read", { file_path: ".env" }, options)).denied).toBe(true);
      expect((await runTool("Read", { file_path: "alias" }, options)).denied).toBe(true);
      expect((await runTool("Edit", { file_path: ".env", old_string: "S", new_string: "" }, options)).denied).toBe(
        true,
      );
      expect((await runTool("Grep", { pattern: "SEC", output_mode: "content" }, options)).text).not.toContain("SECRET");
    },
  );

  it("deny everything below a directory, and a name with brackets", async () => {
    expect((await write("x/secrets/y/z", { ...open, disallowedTools: ["Write(secrets/)"] })).denied).toBe(true);
    expect((await write("app/[id]/z", { ...open, disallowedTools: ["Write(app/[id]/**)"] })).denied).toBe(true);
    expect((await write("app/(a)/z", { ...open, disallowedTools: ["Write(app/(a)/**)"] })).denied).toBe(true);
  });

  it("allow and deny sites by domain", async () => {
    const url = await startHttpServer((_request, response) => response.end("page"));
    const rule = ["WebFetch(domain:127.0.0.1)"];
    expect((await runTool("WebFetch", { url }, { allowedTools: rule })).text).toBe("page");
    expect((await runTool("WebFetch", { url }, { allowedTools: ["WebFetch(domain:a.test)"] })).denied).toBe(true);
    expect((await runTool("WebFetch", { url }, { ...open, disallowedTools: rule })).denied).toBe(true);
  });

  it("keep a removed tool from running when the model calls it anyway", async () => {
    expect((await write("b", { ...open, disallowedTools: ["Write"] })).text).toContain("not available");
    expect(existsSync(getProjectPath("b"))).toBe(false);
  });
});

describe("canUseTool", () => {
  it("is not asked about what is harmless or allowed", async () => {
    const canUseTool = createAllowCallback();
    await runTool("Read", { file_path: "a" }, { canUseTool });
    await write("b", { canUseTool, allowedTools: ["Write"] });
    expect(canUseTool).not.toHaveBeenCalled();
  });

  it("is told when acceptEdits has already approved", async () => {
    const canUseTool = createAllowCallback();
    await write("b", { ...edits, canUseTool });
    const context = expect.objectContaining({ preapproved: true, toolUseID: expect.any(String) });
    expect(canUseTool).toHaveBeenCalledWith("Write", { file_path: "b", content: "x" }, context);
  });

  it("may rewrite a call, but not past a deny rule", async () => {
    const canUseTool = (_name, input) => ({ behavior: "allow", updatedInput: { ...input, file_path: "c" } });
    expect((await write("b", { canUseTool, disallowedTools: ["Write(c)"] })).denied).toBe(true);
    await write("b", { canUseTool });
    expect([existsSync(getProjectPath("b")), readProjectFile("c")]).toEqual([false, "x"]);
  });

  it.each([() => undefined, () => true, () => Promise.reject(new Error("broken"))])(
    "denies if it is %s",
    async (canUseTool) => {
      expect((await write("b", { ...edits, canUseTool })).denied).toBe(true);
    },
  );

  it("may end the prompt", async () => {
    scriptResponses(createToolCall("Bash", { command: "touch c" }));
    const { result } = await runQuery({ canUseTool: () => ({ behavior: "deny", message: "Enough", interrupt: true }) });
    expect(result.failure).toEqual({ kind: "blocked", message: "Permission denied: Enough" });
  });
});
