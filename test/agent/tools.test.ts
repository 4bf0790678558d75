import { execFileSync } from "node:child_process";
import { chmodSync, readFileSync, statSync, utimesSync } from "node:fs";
import { describe, expect, it, vi } from "vitest";
import {
  createErrorResponse,
  createToolCall,
  getProjectPath,
  readProjectFile,
  runQuery,
  runTool,
  scriptResponses,
  startHttpServer,
  testState,
  writeProjectFiles,
} from "./harness.ts";

const open = { permissionMode: "bypassPermissions" };
const PNG = Buffer.from("89504e470d0a1a0a", "hex");

describe("the tool list", () => {
  it.each([
    [{}, "Bash Read Write Edit Glob Grep WebFetch AskUserQuestion TodoWrite NotebookEdit"],
    [{ webSearch: () => [], tools: ["WebSearch", "Read"] }, "Read WebSearch"],
    [{ tools: ["WebSearch", "Read"] }, "Read"],
    [{ tools: ["Read", "Bash"], disallowedTools: ["Bash"] }, "Read"],
    [{ tools: "none" }, ""],
    [{ tools: [] }, ""],
  ])("for %j is %j", async (options, names) => {
    scriptResponses();
    expect((await runQuery(options)).init.tools.join(" ")).toBe(names);
    expect((testState.requests[0].body.tools ?? []).map((tool) => tool.name).join(" ")).toBe(names);
  });
});

describe("Read", () => {
  it("numbers lines and pages", async () => {
    writeProjectFiles({ "a.txt": "\uFEFFone\r\ntwo\r\nthree\r\n" });
    expect((await runTool("Read", { file_path: "a.txt" })).text).toBe("     1\tone\n     2\ttwo\n     3\tthree");
    expect((await runTool("Read", { file_path: "a.txt", offset: 2, limit: 1 })).text).toBe(
      "     2\ttwo\n[More follows, from offset 3]",
    );
    expect((await runTool("Read", { file_path: "a.txt", offset: 9 })).text).toContain("only 3 lines");
  });

  it("cuts a long line between characters", async () => {
    writeProjectFiles({ "a.txt": `a${"😀".repeat(5000)}` });
    const { text } = await runTool("Read", { file_path: "a.txt" });
    expect(text).toMatch(/\[line truncated\]$/);
    expect(text.isWellFormed()).toBe(true);
  });

  it.each([
    ["missing", "does not exist"],
    [".", "is a directory"],
    ["binary", "is binary"],
    ["pipe", "not a regular file"],
  ])("explains %s", async (file_path, cause) => {
    writeProjectFiles({ binary: Buffer.from([1, 0, 2]) });
    execFileSync("mkfifo", [getProjectPath("pipe")]);
    expect(await runTool("Read", { file_path })).toMatchObject({ failed: true, text: expect.stringContaining(cause) });
  });

  it("shows an image, and goes on without it if the model rejects", async () => {
    writeProjectFiles({ "a.png": PNG });
    scriptResponses(
      createToolCall("Read", { file_path: "a.png" }),
      createErrorResponse(400, "This model does not support image input"),
      "blind",
    );
    expect((await runQuery()).result.result).toBe("blind");
    expect(testState.requests.map(({ text }) => text.includes(PNG.toString("base64")))).toEqual([false, true, false]);
  });
});

describe("Write and Edit", () => {
  const edit = (old_string, new_string, more) =>
    runTool("Edit", { file_path: "a", old_string, new_string, ...more }, open);

  it("create a file and its directories", async () => {
    await runTool("Write", { file_path: "x/y/z.txt", content: "é\n" }, open);
    expect(readProjectFile("x/y/z.txt")).toBe("é\n");
  });

  it("do not overwrite a change made since the file was read", async () => {
    writeProjectFiles({ a: "mine" });
    const changeThenWrite = () => {
      writeProjectFiles({ a: "theirs" });
      utimesSync(getProjectPath("a"), 1, 1);
      return createToolCall("Write", { file_path: "a", content: "stale" });
    };
    scriptResponses(createToolCall("Read", { file_path: "a" }), changeThenWrite);
    expect((await runQuery(open)).outputs[1].content).toContain("has changed since");
    expect(readProjectFile("a")).toBe("theirs");
  });

  it.each([
    ["x = 1; x = 1", "x = 1", "ambiguous"],
    ["aaa", "aa", "ambiguous"],
    ["x  = 1", "x = 1", "must match exactly"],
    ["x", "", "use Write"],
    [Buffer.from([0x78, 0xe9]), "x", "not UTF-8"],
  ])("leave %j alone when asked to replace %j", async (before, old_string, cause) => {
    writeProjectFiles({ a: before });
    expect(await edit(old_string, "y")).toMatchObject({ failed: true, text: expect.stringContaining(cause) });
    expect(readFileSync(getProjectPath("a"))).toEqual(Buffer.from(before));
  });

  it("replace every match literally", async () => {
    writeProjectFiles({ a: "x x" });
    await edit("x", "$&$1", { replace_all: true });
    expect(readProjectFile("a")).toBe("$&$1 $&$1");
  });

  it("keep line ends, the byte order mark and the mode", async () => {
    writeProjectFiles({ a: "\uFEFFone\r\ntwo\r\n" });
    chmodSync(getProjectPath("a"), 0o755);
    await edit("one\ntwo", "1\n2\n3");
    expect(readProjectFile("a")).toBe("\uFEFF1\r\n2\r\n3\r\n");
    expect(statSync(getProjectPath("a")).mode & 0o777).toBe(0o755);
  });
});

describe("Glob and Grep", () => {
  const found = async (name, input) => (await runTool(name, input)).text.replaceAll(`${testState.cwd}/`, "");
  const project = () =>
    writeProjectFiles({
      "a.ts": "alpha\nBeta\ngamma\n",
      "src/b.ts": "beta\nbeta\n",
      "app/[id]/c.py": "--pre beta\n",
      "node_modules/m/d.ts": "beta",
      ".gitignore": "node_modules\n",
    });

  it("list files, latest first", async () => {
    project();
    utimesSync(getProjectPath("a.ts"), 1, 1);
    expect(await found("Glob", { pattern: "**/*.ts" })).toBe("src/b.ts\na.ts");
    expect(await found("Glob", { pattern: `${testState.cwd}/node_modules/**` })).toBe("node_modules/m/d.ts");
    expect(await found("Glob", { pattern: "*.py", path: "app/[id]" })).toBe("app/[id]/c.py");
    expect(await found("Glob", { pattern: "a.ts" })).toBe("a.ts");
    expect(await found("Glob", { pattern: "*.go" })).toBe("No files found.");
  });

  it.each([
    [{}, "app/[id]/c.py\nsrc/b.ts"],
    [{ "-i": true, glob: "*.ts", output_mode: "count" }, "a.ts:1\nsrc/b.ts:2"],
    [{ type: "py", output_mode: "content", "-n": false }, "app/[id]/c.py:--pre beta"],
    [{ pattern: "Beta", output_mode: "content", "-B": 1 }, "a.ts:1-alpha\na.ts:2:Beta"],
    [{ output_mode: "content", offset: 1, head_limit: 1 }, "src/b.ts:1:beta\n[More follows, from offset 2]"],
    [{ pattern: "alpha.Beta", multiline: true }, "a.ts"],
    [{ pattern: "--pre" }, "app/[id]/c.py"],
    [{ pattern: "absent" }, "No matches."],
    [{ pattern: "(" }, expect.stringContaining("unclosed group")],
  ])("search with %j", async (input, expected) => {
    project();
    expect(await found("Grep", { pattern: "beta", ...input })).toEqual(expected);
  });
});

describe("WebFetch", () => {
  const page = (type, body) =>
    startHttpServer((_request, response) => response.setHeader("content-type", type).end(body));

  it("turns HTML into Markdown, in the page's charset", async () => {
    const url = await page("text/html; charset=latin1", Buffer.from("<h1>Café</h1><script>x()</script>", "latin1"));
    expect((await runTool("WebFetch", { url, prompt: "all" }, open)).text).toBe("# Café");
  });

  it("follows a redirect within a site, and only reports one to another", async () => {
    const visited = vi.fn((_request, response) => response.end());
    const other = await startHttpServer(visited);
    const url = await startHttpServer((request, response) =>
      response.writeHead(302, { location: request.url === "/" ? "/b" : other }).end(),
    );
    expect((await runTool("WebFetch", { url }, open)).text).toBe(`${url}/b redirects to another site: ${other}/`);
    expect(visited).not.toHaveBeenCalled();
  });

  it("has the model cut a long page down to the prompt", async () => {
    const url = await page("text/plain", "filler ".repeat(10_000));
    scriptResponses(createToolCall("WebFetch", { url, prompt: "The gist" }), "It is filler.");
    expect((await runQuery(open)).outputs[0].content).toBe("It is filler.");
    expect(testState.requests[1].text).toContain("Request: The gist");
  });

  it("rejects what is not a text page of a sensible size", async () => {
    const cause = async (url) => (await runTool("WebFetch", { url }, open)).text;
    expect(await cause(`file://${getProjectPath("a")}`)).toContain("http or https");
    expect(await cause(await page("application/zip", "PK"))).toContain("not text");
    expect(await cause(await page("text/plain", Buffer.alloc(6 * 2 ** 20, "a")))).toContain("5 MiB");
    expect(await cause(await startHttpServer((_request, response) => response.writeHead(404).end()))).toContain("404");
  });
});

it("WebSearch filters its back end's results by domain", async () => {
  const hosts = ["docs.a.test", "ads.a.test", "nota.test"];
  const webSearch = async (query) => hosts.map((host) => ({ title: query, url: `https://${host}/` }));
  const input = { query: "q", allowed_domains: ["a.test"], blocked_domains: ["ads.a.test"] };
  expect((await runTool("WebSearch", input, { ...open, webSearch })).text).toBe("q\nhttps://docs.a.test/");
});

describe("AskUserQuestion", () => {
  const questions = [{ question: "Which?", header: "Pick", options: [{ label: "A" }, { label: "B" }] }];

  it("takes its answers from canUseTool, even when permissions are bypassed", async () => {
    const canUseTool = (_name, input) => ({
      behavior: "allow",
      updatedInput: { ...input, answers: { "Which?": "B" } },
    });
    expect((await runTool("AskUserQuestion", { questions }, { ...open, canUseTool })).text).toBe("Which?\nB");
  });

  it("does not let the model answer for the user", async () => {
    const input = { questions, answers: { "Which?": "A" } };
    expect((await runTool("AskUserQuestion", input, { canUseTool: () => ({ behavior: "allow" }) })).text).toContain(
      "no answer",
    );
    expect((await runTool("AskUserQuestion", input)).text).toContain("nobody to ask");
  });
});

it("TodoWrite echoes the list", async () => {
  const todos = [
    { content: "Look", status: "completed" },
    { content: "Fix", status: "in_progress", activeForm: "Fixing" },
  ];
  expect((await runTool("TodoWrite", { todos })).text).toBe("[x] Look\n[>] Fix");
});

describe("NotebookEdit", () => {
  const cell = {
    cell_type: "code",
    execution_count: 1,
    id: "a",
    metadata: {},
    outputs: [{ text: ["1\n"] }],
    source: ["print(1)"],
  };
  const notebook = () =>
    writeProjectFiles({ "n.ipynb": JSON.stringify({ cells: [cell], nbformat: 4, nbformat_minor: 5 }, null, 1) });
  const change = (input) => runTool("NotebookEdit", { notebook_path: "n.ipynb", ...input }, open);
  const cells = () => JSON.parse(readProjectFile("n.ipynb")).cells;

  it("replaces, inserts and deletes the cells that Read shows", async () => {
    notebook();
    expect((await runTool("Read", { file_path: "n.ipynb" })).text).toContain('<cell id="a" type="code">');
    await change({ cell_id: "a", new_source: "x\ny" });
    expect(cells()).toEqual([{ ...cell, source: ["x\n", "y"], outputs: [], execution_count: null }]);
    await change({ cell_id: "a", edit_mode: "insert", cell_type: "markdown", new_source: "# T" });
    await change({ cell_id: "cell-0", edit_mode: "delete" });
    expect(cells()).toEqual([{ id: expect.any(String), cell_type: "markdown", metadata: {}, source: ["# T"] }]);
  });

  it("changes nothing for an unknown cell", async () => {
    notebook();
    expect((await change({ cell_id: "b", edit_mode: "delete" })).text).toContain('no cell "b"');
    expect(cells()).toEqual([cell]);
  });

  it("leaves the rest of the file as it was written", async () => {
    const metadata = '"metadata": {"scale": 1.0, "id": 12345678901234567890, "2": 0, "1": 0}';
    writeProjectFiles({ "n.ipynb": `{"cells": [${JSON.stringify(cell)}], ${metadata}}` });
    await change({ cell_id: "a", new_source: "x" });
    expect(readProjectFile("n.ipynb")).toContain(metadata);
  });
});
