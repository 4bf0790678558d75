import { symlinkSync } from "node:fs";
import { expect, it } from "vitest";
import { getProjectPath, runQuery, scriptResponses, testState, writeProjectFiles } from "./harness.ts";

async function getSystemPrompt(options) {
  scriptResponses();
  await runQuery(options);
  return testState.requests.at(-1).body.system?.[0].text;
}

it("merges every kind of file in priority order", async () => {
  const names = [
    ".openagent/instructions.md",
    "CLAUDE.md",
    "AGENTS.md",
    ".cursorrules",
    ".cursor/rules/a.mdc",
    ".cursor/rules/b.mdc",
    ".windsurfrules",
    ".windsurf/rules/a.md",
    ".github/copilot-instructions.md",
    ".amazonq/rules/a.md",
    "CONVENTIONS.md",
  ];
  writeProjectFiles({
    ...Object.fromEntries(names.map((name, index) => [name, `rule ${index}`])),
    ".cursor/rules/c.txt": "rule 99",
  });
  expect((await getSystemPrompt()).match(/rule \d+/g)).toEqual(names.map((_name, index) => `rule ${index}`));
});

it("leaves them out for an explicit prompt or settingSources, and keeps them with a preset", async () => {
  writeProjectFiles({ "CLAUDE.md": "Use tabs" });
  expect(await getSystemPrompt({ systemPrompt: "Only this" })).toBe("Only this");
  expect(await getSystemPrompt({ systemPrompt: "" })).toBeUndefined();
  expect(await getSystemPrompt({ settingSources: [] })).not.toContain("Use tabs");
  expect(await getSystemPrompt({ systemPrompt: { type: "preset", preset: "claude_code", append: "More" } })).toMatch(
    /Use tabs\n\nMore$/,
  );
});

it("reads a file once, however it was saved or linked", async () => {
  writeProjectFiles({ "AGENTS.md": "Use\ntabs\n", "CONVENTIONS.md": "\uFEFFUse\r\ntabs", ".cursorrules/folder": "" });
  symlinkSync("AGENTS.md", getProjectPath("CLAUDE.md"));
  expect((await getSystemPrompt()).match(/tabs/g)).toHaveLength(1);
});

it("does not follow a link out of the project, or load what is not UTF-8, and says so", async () => {
  writeProjectFiles({ "../outside/key": "SECRET", "AGENTS.md": Buffer.from("\uFEFFUse tabs", "utf16le") });
  symlinkSync("../outside/key", getProjectPath("CLAUDE.md"));
  scriptResponses();
  expect((await runQuery()).notices).toEqual([
    expect.stringContaining("CLAUDE.md"),
    expect.stringContaining("AGENTS.md"),
  ]);
  expect(testState.requests[0].text).not.toMatch(/SECRET|AGENTS/);
});
