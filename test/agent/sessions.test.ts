import { appendFileSync, mkdirSync, readdirSync, readFileSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { describe, expect, it, vi } from "vitest";
import { forkSession, getSessionMessages, listSessions, renameSession, tagSession } from "../../src/agent/index.ts";
import {
  collectMessages,
  createToolCall,
  createToolCalls,
  mock,
  runQuery,
  scriptResponses,
  startQuery,
  testState,
  writeProjectFiles,
} from "./harness.ts";

const listStoredFiles = (directory = testState.home) =>
  readdirSync(directory, { recursive: true })
    .filter((name) => name.endsWith(".jsonl"))
    .map((name) => join(directory, name));
const getLastSentMessages = () => testState.requests.at(-1).body.messages;
const getLastSentTexts = () => getLastSentMessages().flatMap((message) => message.content.map((block) => block.text));

async function session(prompt, options) {
  scriptResponses(`re ${prompt}`);
  const { result } = await runQuery(options, prompt);
  expect(result.errors).toBeUndefined();
  return result.sessionId;
}

describe("storing", () => {
  it("writes versioned JSON lines that only the owner can read, with no key in them", async () => {
    await session("one");
    const [path] = listStoredFiles();
    expect([path, dirname(path)].map((one) => statSync(one).mode & 0o777)).toEqual([0o600, 0o700]);
    const text = readFileSync(path, "utf8");
    expect(text.trim().split("\n").map(JSON.parse)).toMatchObject([
      { version: 1 },
      { type: "model" },
      { parent: null },
      {},
    ]);
    expect(text).not.toContain("anthropic-key");
  });

  it("writes nothing when told not to, or when the query cannot start", async () => {
    await session("one", { persistSession: false });
    await runQuery({ provider: "openai" });
    expect(readdirSync(testState.home)).toEqual([]);
  });

  it("follows AGENT_DIFF_HOME, and says when that cannot be written", async () => {
    vi.stubEnv("AGENT_DIFF_HOME", testState.outside);
    await session("one");
    expect(listStoredFiles(testState.outside)).toHaveLength(1);
    writeProjectFiles({ file: "" });
    vi.stubEnv("AGENT_DIFF_HOME", join(testState.cwd, "file"));
    expect((await runQuery()).result.errors[0]).toContain("persistSession: false");
  });
});

describe("resuming", () => {
  it("goes on by id, or with the latest", async () => {
    const id = await session("one");
    expect(await session("two", { resume: id, cwd: testState.outside })).toBe(id);
    expect(await session("three", { continue: true })).toBe(id);
    expect(getLastSentTexts()).toEqual(["one", "re one", "two", "re two", "three"]);
  });

  it("keeps the session's provider and model, unless the options name others", async () => {
    vi.stubEnv("GROQ_API_KEY", "k");
    const id = await session("one", { provider: "groq", model: "m" });
    await session("two", { resume: id });
    await session("three", { resume: id, provider: "anthropic" });
    await session("four", { resume: id });
    expect(testState.requests.map(({ body }) => body.model)).toEqual([
      "m",
      "m",
      "claude-sonnet-5-6",
      "claude-sonnet-5-6",
    ]);
  });

  it.each([
    [{ model: "other" }, "other"],
    [{ model: "haiku" }, "openai/gpt-oss-20b"],
    [{ provider: "groq" }, "m"],
  ])("stays with the session's provider given %j", async (options, model) => {
    vi.stubEnv("GROQ_API_KEY", "k");
    const id = await session("one", { provider: "groq", model: "m" });
    const { init } = await runQuery({ resume: id, ...options });
    expect(init).toMatchObject({ provider: "groq", model });
  });

  it("moves to the vendor that a model's id names", async () => {
    const id = await session("one", { provider: "ollama", model: "m" });
    expect((await runQuery({ resume: id, model: "claude-haiku-5-5" })).init.provider).toBe("anthropic");
  });

  it("sends a session from the caller's own URL nowhere else unasked", async () => {
    const baseUrl = `${mock.url}/v1`;
    const id = await session("private", { baseUrl, model: "m" });
    for (const options of [{}, { model: "m" }]) {
      const { result } = await runQuery({ resume: id, ...options });
      expect(result.failure).toEqual({ kind: "configuration", message: expect.stringContaining("baseUrl") });
    }
    expect(testState.requests).toHaveLength(1);
    expect((await runQuery({ resume: id, baseUrl })).init).toMatchObject({ provider: "openai-compatible", model: "m" });
    expect((await runQuery({ resume: id, provider: "anthropic" })).result.subtype).toBe("success");
  });

  it("sends a session from a model object nowhere else unasked", async () => {
    const model = createOpenAICompatible({ name: "mine", baseURL: `${mock.url}/v1` })("m");
    const id = await session("private", { model });
    expect((await runQuery({ resume: id })).result.errors).toEqual([expect.stringContaining("model object")]);
    expect(await session("two", { resume: id, model })).toBe(id);
  });

  it("goes on with the model that setModel chose", async () => {
    scriptResponses();
    const running = startQuery();
    await running.setModel("haiku");
    const { result } = await collectMessages(running);
    expect((await runQuery({ resume: result.sessionId })).init.model).toContain("haiku");
  });

  it("continues the latest conversation, and not the one labelled last", async () => {
    const older = await session("one");
    const newer = await session("two");
    await renameSession(older, "Old");
    await tagSession(older, "done");
    expect(await session("three", { continue: true })).toBe(newer);
  });

  it("forks without touching the original", async () => {
    const id = await session("one");
    const fork = await session("two", { resume: id, forkSession: true });
    const copy = (await forkSession(fork)).sessionId;
    await session("three", { resume: copy });
    const lengths = await Promise.all([id, fork, copy].map(async (one) => (await getSessionMessages(one)).length));
    expect(lengths).toEqual([2, 4, 6]);
  });

  it("answers the calls of a session that was aborted among them", async () => {
    scriptResponses(createToolCalls(["Bash", { command: "echo first" }], ["Bash", { command: "echo second" }]));
    let id = "";
    for await (const message of startQuery()) {
      id = message.sessionId;
      if (message.type === "user") break;
    }
    await session("again", { resume: id });
    const [{ content: uses }, { content: answers }] = getLastSentMessages().slice(1);
    expect(answers).toMatchObject([
      { tool_use_id: uses[0].id, content: "first" },
      { tool_use_id: uses[1].id, is_error: true },
      { text: "again" },
    ]);
  });

  it("works wherever the file was truncated, and again after that", async () => {
    scriptResponses(createToolCall("Glob", { pattern: "é*" }), "Finished");
    const id = (await runQuery({}, "Héllo")).result.sessionId;
    const [path] = listStoredFiles();
    const whole = readFileSync(path);
    for (let length = 0; length < whole.length; length += 37) {
      writeFileSync(path, whole);
      truncateSync(path, length);
      await session("two", { resume: id });
      await session("three", { resume: id });
      const blocks = getLastSentMessages().flatMap((message) => message.content);
      const ids = (field) => blocks.map((block) => block[field]).filter(Boolean);
      expect(ids("tool_use_id")).toEqual(ids("id"));
      expect(getLastSentTexts().slice(-3)).toEqual(["two", "re two", "three"]);
    }
  });

  it("does not mix two queries that resume at once", async () => {
    const resume = await session("one");
    const echo = (request) => `re ${request.messages.at(-1).content}`;
    scriptResponses(echo, echo);
    await Promise.all([runQuery({ resume }, "a"), runQuery({ resume }, "b")]);
    await session("last", { resume });
    expect(getLastSentTexts().join()).toMatch(/^one,re one,(a,re a|b,re b),last$/);
  });

  it("rejects a file with a hole, or from a later release, and leaves it alone", async () => {
    const resume = await session("one");
    const [path] = listStoredFiles();
    const [header, , , reply] = readFileSync(path, "utf8").split("\n");
    for (const [text, cause] of [
      [`${header}\n${reply}\n`, "damaged"],
      [`${header.replace('"version":1', '"version":2')}\n`, "later release"],
    ]) {
      writeFileSync(path, text);
      expect((await runQuery({ resume })).result.errors[0]).toContain(cause);
      expect(readFileSync(path, "utf8")).toBe(text);
      expect(await listSessions()).toHaveLength(1);
    }
  });

  it("opens a file of format 1, also as an editor may have saved it", async () => {
    const resume = "00000000-0000-4000-8000-000000000001";
    const lines = [
      '{"type":"session","version":1,"cwd":"/p","createdAt":1}',
      '{"type":"message","uuid":"1","parent":null,"time":1,"message":{"role":"user","content":"old"}}',
      '{"type":"message","uuid":"2","parent":"1","time":2,"message":{"role":"assistant","content":[{"type":"text","text":"kept"}]}}',
      '{"type":"title","title":"Old"}',
    ];
    const directory = join(testState.home, ".agent-diff/sessions/p");
    mkdirSync(directory, { recursive: true });
    writeFileSync(join(directory, `${resume}.jsonl`), `\uFEFF${lines.join("\r\n")}`);
    await session("new", { resume });
    expect(getLastSentTexts()).toEqual(["old", "kept", "new"]);
    expect(await listSessions()).toMatchObject([{ title: "Old", firstPrompt: "old", cwd: "/p" }]);
  });
});

describe("managing", () => {
  it("lists by directory, latest first", async () => {
    await session("one");
    await session("elsewhere", { cwd: testState.outside });
    await session("two");
    const summaries = async (options) => (await listSessions(options)).map((one) => one.summary);
    expect(await summaries({ directory: `${testState.cwd}/` })).toEqual(["two", "one"]);
    expect(await summaries({ dir: testState.cwd, offset: 1, limit: 1 })).toEqual(["one"]);
    expect(await summaries()).toHaveLength(3);
  });

  it("renames and tags in either spelling, after a cut-off line too", async () => {
    const id = await session("one");
    appendFileSync(listStoredFiles()[0], '{"type":"mess');
    await renameSession(id, "First\ntitle", testState.cwd);
    await tagSession(id, "kept", { dir: testState.cwd });
    expect(await listSessions()).toMatchObject([{ sessionId: id, summary: "First\ntitle", tag: "kept" }]);
    await renameSession(id, "Second", { dir: testState.cwd });
    await tagSession(id, null);
    expect(await listSessions()).toMatchObject([{ customTitle: "Second", tag: undefined }]);
  });

  it("rejects an unknown session and an empty title", async () => {
    await expect(renameSession("../x", "t")).rejects.toThrow("no session");
    await expect(renameSession(await session("one"), " ")).rejects.toThrow("not empty");
  });
});
