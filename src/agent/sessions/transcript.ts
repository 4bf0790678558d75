// A session's file: JSON lines, only ever appended to.
import { createHash } from "node:crypto";
import { appendFileSync, mkdirSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import type { Message } from "../content.ts";
import { AgentError } from "../errors.ts";
import type { ProviderName } from "../model/providers.ts";
import { expandHome, resolveRealPath } from "../workspace.ts";

export const FORMAT_VERSION = 1;

export interface Header {
  type: "session";
  version: number;
  cwd: string;
  createdAt: number;
  forkedFrom?: string;
}

/**
 * Each message names the one before it. The conversation is the chain that ends in the file's last message, so a
 * summary starts a new chain, and two processes that resume one session do not mix their turns.
 */
export interface MessageEntry {
  type: "message";
  uuid: string;
  parent: string | null;
  time: number;
  message: Message;
}

/** The model that later messages came from. */
export interface ModelEntry {
  type: "model";
  provider?: ProviderName;
  model?: string;
  /** What the caller passed that is not stored. A URL may hold a credential. */
  needs?: "baseUrl" | "model object";
}

export type Entry =
  Header | MessageEntry | ModelEntry | { type: "title"; title: string } | { type: "tag"; tag: string | null };

export function getSessionsRoot(): string {
  return join(resolve(process.env.AGENT_DIFF_HOME || join(homedir(), ".agent-diff")), "sessions");
}

export function getProjectDirectory(directory: string): string {
  const real = resolveRealPath(resolve(expandHome(directory)));
  const label = basename(real)
    .replace(/[^\w-]/g, "-")
    .slice(0, 40);
  return join(getSessionsRoot(), `${label}-${createHash("sha256").update(real).digest("hex").slice(0, 16)}`);
}

export function createHeader(cwd: string, forkedFrom?: string): Header {
  return { type: "session", version: FORMAT_VERSION, cwd, createdAt: Date.now(), forkedFrom };
}

/** If `isTruncated`, the file's last line has no newline, so one is written first. */
export function appendEntries(path: string, entries: Entry[], isTruncated: boolean): void {
  const lines = entries.map((entry) => `${JSON.stringify(entry)}\n`).join("");
  appendFileSync(path, isTruncated ? `\n${lines}` : lines, { mode: 0o600 });
}

/** The entries that a fork copies. The title and the tag are excluded. */
export function filterForkableEntries(entries: Entry[]): Entry[] {
  return entries.filter((entry) => entry.type === "message" || entry.type === "model");
}

/** Skips an incomplete line. `getCurrentChain` throws if the conversation needs it. */
export function parseEntries(lines: string[]): Entry[] {
  return lines.flatMap((line): Entry[] => {
    try {
      const entry = JSON.parse(line.trim());
      return typeof entry?.type === "string" ? [entry] : [];
    } catch {
      return [];
    }
  });
}

/** The messages that lead to the one whose uuid is `lastId`, by default the last in the file. */
export function getCurrentChain(path: string, entries: Entry[], lastId?: string): MessageEntry[] {
  const messages = entries.filter((entry) => entry.type === "message");
  const byId = new Map(messages.map((entry) => [entry.uuid, entry]));
  if (lastId !== undefined && !byId.has(lastId)) {
    throw new AgentError("configuration", `options.resumeSessionAt: ${path} has no message with uuid "${lastId}"`);
  }
  const chain: MessageEntry[] = [];
  for (let id = lastId ?? messages.at(-1)?.uuid ?? null; id !== null;) {
    const entry = byId.get(id);
    if (!entry?.message?.content) throw new AgentError("configuration", `${path} is damaged: message ${id} is missing`);
    byId.delete(id);
    chain.push(entry);
    id = entry.parent;
  }
  return chain.reverse();
}

/** Writes a running conversation. Nothing is written before its first message, so a failed start leaves no trace. */
export class Transcript {
  #started = false;
  readonly path: string;
  #parent: string | null;
  readonly #pending: Entry[];
  readonly #isTruncated: boolean;

  constructor(path: string, parent: string | null, pending: Entry[], isTruncated: boolean = false) {
    this.path = path;
    this.#parent = parent;
    this.#pending = pending;
    this.#isTruncated = isTruncated;
  }

  recordModel(entry: ModelEntry): void {
    this.#pending.push(entry);
  }

  append(uuid: string, message: Message): void {
    const entry: MessageEntry = {
      type: "message",
      uuid,
      parent: this.#parent,
      time: Date.now(),
      message,
    };
    try {
      if (!this.#started) mkdirSync(dirname(this.path), { recursive: true, mode: 0o700 });
      appendEntries(this.path, [...this.#pending, entry], this.#isTruncated && !this.#started);
    } catch (error) {
      const remedy = "Set AGENT_DIFF_HOME to a writable directory, or pass persistSession: false";
      throw new AgentError("internal", `The session could not be stored: ${(error as Error).message}. ${remedy}`);
    }
    this.#started = true;
    this.#pending.length = 0;
    this.#parent = entry.uuid;
  }

  restart(): void {
    this.#parent = null;
  }
}
