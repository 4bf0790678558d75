import { existsSync } from "node:fs";
import { stat } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { glob } from "tinyglobby";
import { InputError } from "../protocol/input-error.ts";
import { listContentPaths } from "./content.ts";
import { EXTENSIONS, parseFile } from "./parse.ts";
import { CLONE } from "./public-benchmark.ts";

export type Fields = Record<string, unknown>;

/** Receives progress messages and warnings. */
export type NoticeHandler = (message: string) => void;

/** A parsed file to import. */
export interface Source {
  path: string;
  /** The imported directory. A `local_path` must resolve inside it. */
  root: string;
  /** A `seed` is rows by table name. A `template` adds a service and a name. `rows` is a dataset.
   * A `suite-stream` has no `document`: `readSuiteStream` reads it in parts. */
  kind: "template" | "seed" | "suite" | "suite-stream" | "rows" | "automation-bench";
  document: unknown;
}

/** Keys that are accepted without a notice, such as comments and YAML anchors. The public suites have `id` and `metadata`. */
export const ANNOTATION_KEY = /^(id$|metadata$|x-|[_$.])/;

const SUITE_STREAM_NAME = /(^|[./\\])suite\.jsonl$/i;

const EXPECTED_FORMATS =
  "expected a template (`service`, `name`, `tables`), a seed (lists of rows by table name), " +
  "a suite (`name`, `tests`), dataset rows (`question`, `answer`) or AutomationBench tasks (`prompt`, `info`)";

export async function readSources(paths: string[], onNotice: NoticeHandler): Promise<Source[]> {
  const sources: Source[] = [];
  for (const path of paths) {
    if (!existsSync(path)) throw new InputError(`${path}: no such file or directory`);
    sources.push(
      ...((await stat(path)).isDirectory() ? await readDirectory(path, onNotice) : [await readSingleFile(path)]),
    );
  }
  return sources;
}

async function readSingleFile(path: string): Promise<Source> {
  if (SUITE_STREAM_NAME.test(path)) return { path, root: dirname(path), kind: "suite-stream", document: undefined };
  const document = await parseFile(path);
  const kind = detectKind(document);
  if (!kind) throw new InputError(`${path}: ${EXPECTED_FORMATS}`);
  return { path, root: dirname(path), kind, document };
}

export function isClone(directory: string): boolean {
  return existsSync(join(directory, CLONE.suiteDirectory));
}

async function readDirectory(root: string, onNotice: NoticeHandler): Promise<Source[]> {
  const patterns = isClone(root) ? CLONE.patterns : [`**/*.{${EXTENSIONS.join()}}`];
  const options = { cwd: root, ignore: ["**/node_modules"], caseSensitiveMatch: false };
  const sources: Source[] = [];
  const unrecognized: { path: string; error?: unknown }[] = [];
  for (const name of (await glob(patterns, options)).sort()) {
    const path = join(root, name);
    if (SUITE_STREAM_NAME.test(name)) {
      sources.push({ path, root, kind: "suite-stream", document: undefined });
      continue;
    }
    try {
      const document = await parseFile(path);
      const kind = detectKind(document);
      if (kind) sources.push({ path, root, kind, document });
      else unrecognized.push({ path });
    } catch (error) {
      unrecognized.push({ path, error });
    }
  }

  // A file that a `local_path` references is content, even if it parses as a seed or suite.
  const contentPaths = new Set(sources.flatMap(listContentPaths));
  const isNotContent = ({ path }: { path: string }): boolean => !contentPaths.has(resolve(path));
  for (const { path, error } of unrecognized.filter(isNotContent)) {
    if (error) throw error;
    onNotice(`Skipped ${path}: it is not a template, seed, suite or dataset`);
  }
  if (sources.length === 0) throw new InputError(`${root} contains nothing to import; ${EXPECTED_FORMATS}`);
  return sources.filter(isNotContent);
}

function detectKind(document: unknown): Source["kind"] | undefined {
  const first = Array.isArray(document) ? document[0] : document;
  if (!isFields(first)) return undefined;
  if ("info" in first && (Array.isArray(first.prompt) || "responses_create_params" in first)) return "automation-bench";
  if ("question" in first || "answer" in first) return "rows";
  if (Array.isArray(document)) return undefined;
  if ("tests" in first) return "suite";
  if ("tables" in first || "service" in first || isFields(first.services)) return "template";
  // Not every value must be a list: a seed with one invalid table must be rejected, not skipped.
  const values = Object.values(getSeedTables(first)).filter((value) => value !== null);
  const lists = values.filter(Array.isArray).filter((rows) => rows.length === 0 || isFields(rows[0]));
  return lists.length > 0 && lists.length >= values.length / 2 ? "seed" : undefined;
}

/** Returns `seed` without its annotation keys. */
export function getSeedTables(seed: Fields): Fields {
  return Object.fromEntries(Object.entries(seed).filter(([key]) => !ANNOTATION_KEY.test(key)));
}

export function isFields(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
