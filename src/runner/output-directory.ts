import { hash } from "node:crypto";
import {
  appendFileSync,
  existsSync,
  mkdirSync,
  readFileSync,
  renameSync,
  statSync,
  truncateSync,
  writeFileSync,
} from "node:fs";
import { basename, join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { z } from "zod";
import { DirectoryLock } from "../server/directory-lock.ts";
import { RunnerError } from "./errors.ts";
import * as formats from "./formats.ts";
import { FORMAT, getTestKey, getTrialKey, type Manifest, type Transcript, type TrialResult } from "./formats.ts";
import type { TrialOutput } from "./trial.ts";

const RESULTS = "results.jsonl";
const MANIFEST = "run.json";
const NEWLINE = 0x0a;

/** Settings that a `run.json` without `requestedSettings` cannot have had. Its agent's name covers the others. */
const ENVIRONMENT_SETTINGS = ["seed", "clock", "faults", "instructions"];

/** A run's output directory, locked by one run at a time. */
export class OutputDirectory implements Disposable {
  readonly path: string;
  /** The latest result of each trial when the directory was opened. */
  readonly previous: TrialResult[];
  /** The manifest of the run that is resumed. */
  readonly previousManifest: Manifest | undefined;
  readonly #lock: DirectoryLock<{ pid: number }>;

  /** Throws a `RunnerError` if the directory is locked, or has results of a run with another `manifest`. */
  constructor(path: string, manifest: Manifest) {
    this.path = path;
    this.#lock = new DirectoryLock(path, "output");
    if (!this.#lock.tryAcquire({ pid: process.pid })) {
      throw new RunnerError(`the output directory ${path} is in use by process ${this.#lock.findOwner()?.pid}`);
    }
    try {
      const file = join(path, RESULTS);
      this.previous = existsSync(file) ? readResults(file) : [];
      if (this.previous.some(({ status }) => status !== "error")) this.previousManifest = checkManifest(path, manifest);
      if (existsSync(file)) repairLastLine(file);
      mkdirSync(join(path, "transcripts"), { recursive: true });
    } catch (error) {
      this.#lock.release();
      throw error;
    }
  }

  /** Replaces `run.json` atomically. */
  writeManifest(manifest: Manifest): void {
    const file = join(this.path, MANIFEST);
    writeFileSync(`${file}.tmp`, `${JSON.stringify(manifest, null, 2)}\n`);
    renameSync(`${file}.tmp`, file);
  }

  /** Stores the transcript first, so that a line never names a missing file. */
  append({ result, transcript }: TrialOutput): TrialResult {
    const slug = result.test.replace(/[^\w-]+/g, "-").slice(0, 60);
    const digest = hash("sha256", getTestKey(result) + result.testHash).slice(0, 10);
    const stored = { ...result, transcript: `transcripts/${slug}.${digest}.${result.trial}.json` };
    writeFileSync(join(this.path, stored.transcript), JSON.stringify(transcript));
    appendFileSync(join(this.path, RESULTS), `${JSON.stringify(stored)}\n`);
    return stored;
  }

  readTranscript(result: TrialResult): Transcript | undefined {
    return readTranscript(this.path, result);
  }

  [Symbol.dispose](): void {
    this.#lock.release();
  }
}

/** Returns undefined if the user has deleted the transcript. */
export function readTranscript(directory: string, { transcript }: TrialResult): Transcript | undefined {
  const file = transcript && join(directory, "transcripts", basename(transcript));
  return file && existsSync(file) ? parseRecord(formats.transcript, readText(file), file) : undefined;
}

/** Reads the latest result of each trial from a run's directory, or from its `results.jsonl`. */
export function readResults(path: string): TrialResult[] {
  const file = statSync(path, { throwIfNoEntry: false })?.isDirectory() ? join(path, RESULTS) : path;
  if (!existsSync(file)) throw new RunnerError(`there are no results at ${file}`);
  const lines = readText(file).split("\n");
  if (isIncompleteLine(lines.at(-1) ?? "")) lines.pop();
  const latest = new Map<string, TrialResult>();
  for (const [index, line] of lines.entries()) {
    if (!line.trim()) continue;
    const result = parseRecord(formats.trialResult, line, `line ${index + 1} of ${file}`);
    latest.set(getTrialKey(result), result);
  }
  // Where a test was edited between runs, only results of its last version count.
  const results = [...latest.values()];
  const byAge = results.toSorted((a, b) => a.startedAt.localeCompare(b.startedAt));
  const hashes = new Map(byAge.map((result) => [getTestKey(result), result.testHash]));
  return results.filter((result) => hashes.get(getTestKey(result)) === result.testHash);
}

function checkManifest(directory: string, expected: Manifest): Manifest {
  const file = join(directory, MANIFEST);
  if (!existsSync(file)) throw new RunnerError(`${file} is missing, so the results beside it cannot be resumed`);
  const found = parseRecord(formats.manifest, readText(file), file);
  const { requestedSettings = {} } = expected;
  const settingNames = found.requestedSettings
    ? Object.keys({ ...found.requestedSettings, ...requestedSettings })
    : ENVIRONMENT_SETTINGS;
  const comparisons = [
    ...(["agent", "maxTurns", "timeoutSeconds"] as const).map((name) => [name, found[name], expected[name]]),
    ...settingNames.map((name) => [name, found.requestedSettings?.[name], requestedSettings[name]]),
  ];
  const [name, ...values] = comparisons.find(([, stored, current]) => !isDeepStrictEqual(stored, current)) ?? [];
  if (!name) return found;
  const [stored, current] = values.map((value) => JSON.stringify(value) ?? "unset");
  throw new RunnerError(
    `${directory} has results with ${name} ${stored}, and this run has ${current}; choose another output directory`,
  );
}

/** A killed run may leave an incomplete last line, and an editor a last line without a newline. */
function repairLastLine(file: string): void {
  const bytes = readFileSync(file);
  const start = bytes.lastIndexOf(NEWLINE) + 1;
  if (isIncompleteLine(bytes.toString("utf8", start))) truncateSync(file, start);
  else if (start < bytes.length) appendFileSync(file, "\n");
}

function isIncompleteLine(lastLine: string): boolean {
  return lastLine.startsWith("{") && parseJson(lastLine) === undefined;
}

function parseRecord<Schema extends z.ZodType>(schema: Schema, text: string, location: string): z.output<Schema> {
  const value = parseJson(text) as { format?: number } | null | undefined;
  if (value === undefined) throw new RunnerError(`${location} is not JSON`);
  if (Number(value?.format) > FORMAT)
    throw new RunnerError(`${location} has format ${value?.format}; upgrade agent-diff to read it`);
  const { data, error } = schema.safeParse(value);
  if (!error) return data;
  throw new RunnerError(
    `${location} is not valid runner output (${error.issues[0]?.path.join(".")}: ${error.issues[0]?.message})`,
  );
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function readText(file: string): string {
  return new TextDecoder().decode(readFileSync(file));
}
