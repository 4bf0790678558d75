import { once } from "node:events";
import { existsSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { createInterface } from "node:readline";
import picomatch from "picomatch";
import { z } from "zod";
import type { Agent } from "../agent.ts";
import { runWithTimeout } from "../async.ts";
import { TruncatedText, truncateMiddle } from "../text.ts";
import { expandHome, isWithin, resolveRealPath } from "../workspace.ts";
import { defineTool } from "./tool.ts";

const MAX_FILES = 200;
const DEFAULT_ENTRIES = 250;
const MAX_ENTRIES = 10_000;
const TIMEOUT_MS = 60_000;

/** A pattern's fixed start decides where the search happens, as in `../other/*.ts`. */
function splitPattern({ pattern, path = "." }: { pattern: string; path?: string }, { run }: Agent): [string, string] {
  const { base, glob } = picomatch.scan(pattern, { unescape: true });
  const root = resolve(run.workspace.resolve(path), expandHome(base));
  return [root, glob];
}

export const globTool = defineTool({
  name: "Glob",
  description: `Finds files by a pattern such as "src/**/*.ts", latest first. Skips .git and node_modules unless the pattern names them.`,
  concurrent: true,
  input: z.strictObject({
    pattern: z.string().min(1),
    path: z.string().optional().describe("The directory to search. Default: the working directory"),
  }),
  access: (input, agent) => ({ kind: "read", path: splitPattern(input, agent)[0] }),
  async run(input, { agent, signal }) {
    const [root, pattern] = splitPattern(input, agent);
    const found = pattern ? await findFiles(root, pattern, signal) : [root].filter(existsSync);
    const realRoot = resolveRealPath(root);
    const files = found
      .map((path) => ({ path, modified: statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0 }))
      .sort((a, b) => b.modified - a.modified || (a.path < b.path ? -1 : 1));
    const shown: string[] = [];
    for (const { path } of files) {
      // Brace expansion or a symbolic link can still lead outside the approved directory.
      if (!isWithin(realRoot, resolveRealPath(path)) || agent.policy.isPathHidden(path)) continue;
      if (shown.length === MAX_FILES) return `${shown.join("\n")}\n[More files match. Narrow the pattern]`;
      shown.push(path);
    }
    return shown.join("\n") || "No files found.";
  },
});

async function findFiles(cwd: string, pattern: string, parent: AbortSignal): Promise<string[]> {
  if (/(^|[/{,(|])\.\.($|[/},)|])|[{,]\//.test(pattern)) {
    throw new Error("A pattern cannot leave its directory after a wildcard. Give the directory as path");
  }
  const { glob } = await import("tinyglobby");
  const ignore = [".git", "node_modules"].filter((name) => !`/${pattern}/`.includes(`/${name}/`));
  const options = { cwd, absolute: true, dot: true, followSymbolicLinks: false, expandDirectories: false };
  return runWithTimeout(TIMEOUT_MS, parent, (signal) =>
    glob(pattern, { ...options, signal, ignore: ignore.map((name) => `**/${name}/**`) }),
  );
}

const lines = z.int().nonnegative().optional();
const grepInput = z.strictObject({
  pattern: z.string().min(1).describe("A regular expression, in ripgrep's syntax"),
  path: z.string().optional().describe("A file or directory. Default: the working directory"),
  glob: z.string().optional().describe('Only files that match, such as "*.{ts,tsx}"'),
  type: z.string().optional().describe('Only files of a ripgrep type, such as "py"'),
  output_mode: z.enum(["content", "files_with_matches", "count"]).optional().describe("Default: files_with_matches"),
  "-A": lines.describe("Lines after each match"),
  "-B": lines.describe("Lines before each match"),
  "-C": lines.describe("Lines before and after"),
  "-i": z.boolean().optional().describe("Ignore case"),
  "-n": z.boolean().optional().describe("Show line numbers. Default: true"),
  head_limit: lines.describe(`The most entries to show. Default: ${DEFAULT_ENTRIES}`),
  offset: lines.describe("Entries to skip"),
  multiline: z.boolean().optional().describe("Let a match span lines"),
});

type GrepInput = z.infer<typeof grepInput>;

export const grepTool = defineTool({
  name: "Grep",
  description: "Searches the contents of files, leaving out those that .gitignore names.",
  concurrent: true,
  input: grepInput,
  access: ({ path = "." }, { run }) => ({ kind: "read", path: run.workspace.resolve(path) }),
  async run(input, { agent, signal }) {
    const { offset = 0, head_limit = DEFAULT_ENTRIES, output_mode } = input;
    const end = offset + Math.min(head_limit || MAX_ENTRIES, MAX_ENTRIES);
    // Lines arrive in order, so that search can stop early. Files are searched in parallel and sorted afterwards.
    const maxEntries = output_mode === "content" ? end + 1 : Number.POSITIVE_INFINITY;
    const entries = await runWithTimeout(TIMEOUT_MS, signal, (deadline) =>
      runRipgrep(input, maxEntries, agent, deadline),
    );
    if (output_mode !== "content") entries.sort();
    const more = entries.length > end ? `\n[More follows, from offset ${end}]` : "";
    return truncateMiddle(entries.slice(offset, end).join("\n")) + more || "No matches.";
  },
});

function buildRipgrepArguments(input: GrepInput): string[] {
  const context = (["-C", "-A", "-B"] as const).flatMap((flag) => (input[flag] ? [`${flag}${input[flag]}`] : []));
  const modes = {
    content: [
      "--sort=path",
      "--max-columns=500",
      "--max-columns-preview",
      input["-n"] === false ? "-N" : "-n",
      ...context,
    ],
    count: ["--count"],
    files_with_matches: ["--count", "--max-count=1"],
  };
  return [
    ...["--no-config", "--hidden", "--null", "--with-filename", "--no-heading", "--no-require-git", "--crlf"],
    ...modes[input.output_mode ?? "files_with_matches"],
    ...(input["-i"] ? ["--ignore-case"] : []),
    ...(input.multiline ? ["--multiline", "--multiline-dotall"] : []),
    ...(input.type ? [`--type=${input.type}`] : []),
    ...(input.glob ? [`--glob=${input.glob}`] : []),
    ...["--glob=!.git", `--regexp=${input.pattern}`],
  ];
}

async function runRipgrep(input: GrepInput, maxEntries: number, agent: Agent, signal: AbortSignal): Promise<string[]> {
  const { workspace, processes } = agent.run;
  const target = workspace.resolve(input.path ?? ".");
  const stats = statSync(target, { throwIfNoEntry: false });
  if (!stats?.isFile() && !stats?.isDirectory()) throw new Error(`${target} is not a file or a directory`);
  const { rgPath } = await import("@vscode/ripgrep");
  const cwd = existsSync(workspace.cwd) ? workspace.cwd : undefined;
  const child = processes.spawn(rgPath, [...buildRipgrepArguments(input), "--", target], { cwd, stdio: "pipe" });
  await once(child, "spawn");
  const closed = new Promise((resolve) => child.once("close", resolve));
  const errors = new TruncatedText(2000);
  child.stderr?.setEncoding("utf8").on("data", (text) => errors.add(text));

  const entries: string[] = [];
  const format = createEntryFormatter(input, agent);
  try {
    for await (const line of child.stdout
      ? createInterface({ input: child.stdout, signal, crlfDelay: Infinity })
      : []) {
      const entry = format(line);
      if (entry !== undefined && entries.push(entry) >= maxEntries) return entries;
    }
    signal.throwIfAborted();
    await closed;
  } finally {
    await processes.kill(child);
  }
  if (child.exitCode === 2 && entries.length === 0) throw new Error(errors.toString().trim());
  return entries;
}

/** Turns ripgrep's `path NUL rest` into an entry, and drops those of files that the agent may not read. */
function createEntryFormatter({ output_mode }: GrepInput, { policy }: Agent): (line: string) => string | undefined {
  let last = { path: "", hidden: true };
  return (line) => {
    const end = line.indexOf("\0");
    if (end < 0) return line === "--" && !last.hidden ? line : undefined;
    const path = line.slice(0, end);
    if (path !== last.path) last = { path, hidden: policy.isPathHidden(path) };
    if (last.hidden) return undefined;
    return output_mode === "content" || output_mode === "count" ? `${path}:${line.slice(end + 1)}` : path;
  };
}
