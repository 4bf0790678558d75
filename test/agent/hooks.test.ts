import { EventEmitter, once } from "node:events";
import { existsSync } from "node:fs";
import { expect, it, vi } from "vitest";
import { createHook, createToolBlocker, HOOK_EVENTS } from "../../src/agent/index.ts";
import {
  createToolCall,
  getProjectPath,
  readProjectFile,
  runQuery,
  runTool,
  scriptResponses,
  testState,
  waitForever,
} from "./harness.ts";

const write = { file_path: "a", content: "x" };
const open = { permissionMode: "bypassPermissions" };
const withPreToolUseHooks = (...entries) => ({ hooks: { PreToolUse: entries } });
const createSpecificOutputHook = (hookSpecificOutput) => createHook(() => ({ hookSpecificOutput }));

it("fires every event, in order", async () => {
  const inputs = [];
  const record = async (input) => void inputs.push(input);
  const hooks = Object.fromEntries(HOOK_EVENTS.map((event) => [event, [{ hooks: [record] }]]));
  const delegation = { ...createToolCall("Agent", { prompt: "p", subagent_type: "a" }), usage: { input_tokens: 9000 } };
  scriptResponses(createToolCall("Bash", { command: "exit 1" }), delegation);
  const agents = { a: { description: "d", prompt: "p" } };
  const { result } = await runQuery({
    hooks,
    agents,
    contextWindow: 10_000,
    canUseTool: () => ({ behavior: "allow" }),
  });
  expect(inputs.map((input) => input.hook_event_name).join(" ")).toBe(
    "SessionStart UserPromptSubmit PreToolUse PermissionRequest Notification PostToolUseFailure " +
      "PreToolUse SubagentStart SubagentStop PostToolUse PreCompact Stop SessionEnd",
  );
  expect(inputs[2]).toMatchObject({
    session_id: result.sessionId,
    cwd: testState.cwd,
    tool_input: { command: "exit 1" },
  });
  expect(existsSync(inputs[2].transcript_path)).toBe(true);
});

it.each([
  ["Write", true],
  ["Edit|Write", true],
  [["Bash", "Write"], true],
  ["write", true],
  ["Wr*", true],
  ["^Wr", true],
  ["Writ", false],
  [[], false],
])("a blocker for %j blocks Write: %s", async (matcher, blocks) => {
  expect(
    (await runTool("Write", write, { ...open, ...withPreToolUseHooks(createToolBlocker(matcher, "No")) })).denied,
  ).toBe(blocks);
  expect(existsSync(getProjectPath("a"))).toBe(!blocks);
});

it("lets a hook approve and rewrite a call", async () => {
  await runTool(
    "Write",
    write,
    withPreToolUseHooks(
      createSpecificOutputHook({ permissionDecision: "allow", updatedInput: { ...write, content: "y" } }),
    ),
  );
  expect(readProjectFile("a")).toBe("y");
});

it("puts denials above a hook's approval", async () => {
  const approve = createSpecificOutputHook({ permissionDecision: "allow" });
  for (const options of [
    { ...withPreToolUseHooks(approve), disallowedTools: ["Write(a)"] },
    { ...withPreToolUseHooks(approve), permissionMode: "plan" },
    withPreToolUseHooks(createSpecificOutputHook({ permissionDecision: "deny" }), approve),
    { ...open, ...withPreToolUseHooks(createSpecificOutputHook({ permissionDecision: "ask" }), approve) },
  ]) {
    expect((await runTool("Write", write, options)).denied).toBe(true);
  }
});

it("lets a PermissionRequest hook answer", async () => {
  await runTool("Write", write, {
    hooks: { PermissionRequest: [createSpecificOutputHook({ decision: { behavior: "allow" } })] },
  });
  expect(readProjectFile("a")).toBe("x");
});

it("gives the model what hooks add", async () => {
  const events = ["SessionStart", "UserPromptSubmit", "PreToolUse", "PostToolUse"];
  const hooks = Object.fromEntries(
    events.map((event) => [event, [createSpecificOutputHook({ additionalContext: `from ${event}` })]]),
  );
  await runTool("Glob", { pattern: "*" }, { hooks });
  for (const event of events) expect(testState.requests[1].text).toContain(`from ${event}`);
});

it("keeps the agent working while a Stop hook blocks, up to a limit", async () => {
  scriptResponses("early", "late");
  const firstTime = createHook((input) =>
    input.stop_hook_active ? {} : { decision: "block", reason: "Run the tests" },
  );
  expect((await runQuery({ hooks: { Stop: [firstTime] } })).result.result).toBe("late");
  expect(testState.requests[1].text).toContain("Run the tests");
  expect((await runQuery({ hooks: { Stop: [createHook(() => ({ decision: "block" }))] } })).result.failure.kind).toBe(
    "blocked",
  );
});

it("ends the prompt on continue: false, and keeps the finished call's result", async () => {
  scriptResponses(createToolCall("Write", write));
  const halt = createHook(() => ({ continue: false, stopReason: "Halt", systemMessage: "Note" }));
  const { result, outputs, notices } = await runQuery({ ...open, hooks: { PostToolUse: [halt] } });
  expect([result.errors, notices, outputs[0].is_error]).toEqual([["Halt"], ["Note"], false]);
});

it.each([
  ["throws", () => Promise.reject(new Error("broken"))],
  ["hangs", waitForever],
])("goes on after a hook that %s, unless told to block", async (_name, hook) => {
  scriptResponses(createToolCall("Write", write));
  const { notices, outputs } = await runQuery({ ...open, ...withPreToolUseHooks(createHook(hook, { timeout: 0.05 })) });
  expect([outputs[0].is_error, notices]).toEqual([false, [expect.stringContaining("PreToolUse hook failed")]]);
  const strict = createHook(hook, { timeout: 0.05, onFailure: "block" });
  expect((await runTool("Write", write, { ...open, ...withPreToolUseHooks(strict) })).denied).toBe(true);
});

it("does not wait for a non-blocking hook until the query ends", async () => {
  const gate = new EventEmitter();
  const finished = vi.fn(() => ({ decision: "block" }));
  const slow = createHook(() => once(gate, "open").then(finished), { blocking: false });
  scriptResponses(createToolCall("Write", write), () => {
    setTimeout(() => gate.emit("open"), 50);
    return "done";
  });
  await runQuery({ ...open, ...withPreToolUseHooks(slow) });
  expect(readProjectFile("a")).toBe("x");
  expect(finished).toHaveBeenCalledOnce();
});
