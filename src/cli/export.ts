import { createWriteStream } from "node:fs";
import { mkdir, rename, rm, stat } from "node:fs/promises";
import { dirname } from "node:path";
import { pipeline } from "node:stream/promises";
import { InputError } from "../protocol/input-error.ts";
import type { ToolSet } from "../protocol/tools.ts";
import { generateConversations } from "../runner/exports/conversations.ts";
import { generateNemoRows, generateOpenEnvRows } from "../runner/exports/task-rows.ts";
import { withServer } from "./connect.ts";
import type { ServerOptions } from "./options.ts";
import { formatCount, printNotice } from "./output.ts";
import { type SelectionFlags, toSelection } from "./selection.ts";

interface ExportFlags extends ServerOptions, SelectionFlags {
  format: "nemo-gym" | "openenv" | "openai-messages";
  out?: string;
  toolSet?: ToolSet;
  tools?: string;
  ttl?: number;
  minReward?: number;
  reasoning?: boolean;
}

export async function exportRows(paths: string[], flags: ExportFlags): Promise<void> {
  const { format, out } = flags;
  if (out === "") throw new InputError("--out is empty");
  const rowCount =
    format === "openai-messages" ? await exportConversations(paths, flags) : await exportTasks(paths, flags);
  printNotice(`Wrote ${formatCount(rowCount, "row")}${out ? ` to ${out}` : ""}`);
}

function exportTasks(paths: string[], flags: ExportFlags): Promise<number> {
  const { format, tools, toolSet = tools ? "operations" : "compact" } = flags;
  if (paths.length > 0 || flags.minReward !== undefined || flags.reasoning)
    throw new InputError(`--format ${format} takes --suite, and no directory, --min-reward or --reasoning`);
  if (tools && toolSet === "compact") throw new InputError("--tools can narrow only --tool-set operations");
  const options = { ...toSelection(flags), toolSet, tools: tools?.split(","), ttlSeconds: flags.ttl };
  const generateRows = format === "nemo-gym" ? generateNemoRows : generateOpenEnvRows;
  return withServer(flags, (client) => writeJsonLines(generateRows(client, options), flags.out));
}

async function exportConversations(paths: string[], flags: ExportFlags): Promise<number> {
  const { minReward = 1, reasoning, suite, test, tag, split, limit, shard, toolSet, tools, ttl } = flags;
  if (paths.length === 0 || [suite, test, tag, split, limit, shard, toolSet, tools, ttl].some(Boolean))
    throw new InputError(
      "--format openai-messages takes the output directories of runs, and no options for tests or tools",
    );
  let skippedCount = 0;
  function* generateRows(): Generator<object> {
    let isEmpty = true;
    for (const row of generateConversations(paths, { minReward, reasoning, onSkip: () => void skippedCount++ })) {
      isEmpty = false;
      yield row;
    }
    if (skippedCount > 0) printNotice(`Skipped ${formatCount(skippedCount, "trial")} whose agent recorded no messages`);
    if (isEmpty) throw new InputError(`no trial has messages and a reward of at least ${minReward}`);
  }
  return writeJsonLines(generateRows(), flags.out);
}

/** Writes to `path`, else to standard output, and returns the row count. An error leaves an existing file unchanged. */
async function writeJsonLines(
  rows: Iterable<object> | AsyncIterable<object>,
  path: string | undefined,
): Promise<number> {
  let rowCount = 0;
  async function* generateLines(): AsyncGenerator<string> {
    for await (const row of rows) {
      rowCount += 1;
      yield `${JSON.stringify(row)}\n`;
    }
  }
  const stats = path ? await stat(path).catch(() => undefined) : undefined;
  if (stats?.isDirectory()) throw new InputError(`--out: ${path} is a directory`);
  // A device or a pipe must not be replaced by a file.
  if (!path || stats?.isFile() === false) {
    await pipeline(generateLines, path ? createWriteStream(path) : process.stdout);
    return rowCount;
  }
  const temporaryPath = `${path}.${process.pid}.tmp`;
  await mkdir(dirname(path), { recursive: true });
  try {
    await pipeline(generateLines, createWriteStream(temporaryPath));
    await rename(temporaryPath, path);
  } finally {
    await rm(temporaryPath, { force: true });
  }
  return rowCount;
}
