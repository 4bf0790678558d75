import { randomUUID } from "node:crypto";
import { statSync, utimesSync } from "node:fs";
import { readFile, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { extractText, type Message } from "../content.ts";
import {
  findSessionPath,
  listSessionFiles,
  readSession,
  requireSessionPath,
  type SessionFile,
  statSessionFile,
} from "./files.ts";
import {
  appendEntries,
  createHeader,
  type Entry,
  filterForkableEntries,
  getCurrentChain,
  parseEntries,
} from "./transcript.ts";

/** A project's directory, by either name. Without one, every project is searched. */
export interface SessionScope {
  directory?: string;
  dir?: string;
}

export interface SDKSessionInfo {
  sessionId: string;
  /** The title, else the first prompt. */
  summary: string;
  title?: string;
  customTitle?: string;
  tag?: string;
  firstPrompt: string;
  cwd?: string;
  /** Times are in milliseconds since the epoch. */
  createdAt?: number;
  lastModified: number;
  fileSize: number;
}

export interface SessionMessage {
  type: Message["role"];
  uuid: string;
  session_id: string;
  message: Message;
}

const MAX_PREVIEW_LENGTH = 200;

function getScopeDirectory(scope: string | SessionScope | undefined): string | undefined {
  return typeof scope === "string" ? scope : (scope?.directory ?? scope?.dir);
}

/** Lists stored sessions, latest first. */
export async function listSessions(
  options: SessionScope & { limit?: number; offset?: number } = {},
): Promise<SDKSessionInfo[]> {
  const { offset = 0, limit = Number.POSITIVE_INFINITY } = options;
  if (!(offset >= 0 && limit >= 0)) throw new RangeError("limit and offset must not be negative");
  const sessions: SDKSessionInfo[] = [];
  for (const file of (await listSessionFiles(getScopeDirectory(options))).slice(offset, offset + limit)) {
    sessions.push(await readSessionInfo(file));
  }
  return sessions;
}

/** Returns one session's entry of `listSessions`, or undefined if the session does not exist. */
export async function getSessionInfo(
  sessionId: string,
  scope?: string | SessionScope,
): Promise<SDKSessionInfo | undefined> {
  const path = await findSessionPath(sessionId, getScopeDirectory(scope));
  return path === undefined ? undefined : readSessionInfo(await statSessionFile(path));
}

/** Deletes a session's transcript. Throws if the session does not exist. */
export async function deleteSession(sessionId: string, scope?: string | SessionScope): Promise<void> {
  await rm(await requireSessionPath(sessionId, getScopeDirectory(scope)));
}

async function readSessionInfo({ id, path, lastModified, fileSize }: SessionFile): Promise<SDKSessionInfo> {
  // Messages are nearly all of a file, and only the first is needed.
  const lines = (await readFile(path, "utf8")).split("\n");
  const isMessage = (line: string): boolean => line.startsWith('{"type":"message"');
  const entries = parseEntries([lines.find(isMessage) ?? "", ...lines.filter((line) => !isMessage(line))]);
  const header = entries.find((entry) => entry.type === "session");
  const first = entries.find((entry) => entry.type === "message");
  const title = entries.findLast((entry) => entry.type === "title")?.title;
  const firstPrompt = extractText(first?.message?.content ?? "").slice(0, MAX_PREVIEW_LENGTH);
  return {
    sessionId: id,
    summary: title ?? firstPrompt,
    title,
    customTitle: title,
    tag: entries.findLast((entry) => entry.type === "tag")?.tag ?? undefined,
    firstPrompt,
    cwd: header?.cwd,
    createdAt: header?.createdAt,
    lastModified: Math.round(lastModified),
    fileSize,
  };
}

/** The conversation as the model would see it on resuming. */
export async function getSessionMessages(sessionId: string, scope?: string | SessionScope): Promise<SessionMessage[]> {
  const path = await requireSessionPath(sessionId, getScopeDirectory(scope));
  const chain = getCurrentChain(path, (await readSession(path)).entries);
  return chain.map(({ uuid, message }) => ({ type: message.role, uuid, session_id: sessionId, message }));
}

/** Sets the title that `listSessions` shows. */
export async function renameSession(sessionId: string, title: string, scope?: string | SessionScope): Promise<void> {
  await appendLabel(sessionId, scope, { type: "title", title: requireNonEmpty("title", title) });
}

/** Sets a session's tag, or clears it with null. */
export async function tagSession(sessionId: string, tag: string | null, scope?: string | SessionScope): Promise<void> {
  await appendLabel(sessionId, scope, { type: "tag", tag: tag === null ? null : requireNonEmpty("tag", tag) });
}

/** Copies a session's messages to a new one. */
export async function forkSession(sessionId: string, scope?: string | SessionScope): Promise<{ sessionId: string }> {
  const path = await requireSessionPath(sessionId, getScopeDirectory(scope));
  const { entries } = await readSession(path);
  const header = createHeader(entries.find((entry) => entry.type === "session")?.cwd ?? "", sessionId);
  const id = randomUUID();
  appendEntries(join(dirname(path), `${id}.jsonl`), [header, ...filterForkableEntries(entries)], false);
  return { sessionId: id };
}

async function appendLabel(sessionId: string, scope: string | SessionScope | undefined, entry: Entry): Promise<void> {
  const path = await requireSessionPath(sessionId, getScopeDirectory(scope));
  const { isTruncated: cut } = await readSession(path);
  // `continue` selects a session by modification time, which a label must not change.
  const { atimeMs, mtimeMs } = statSync(path);
  appendEntries(path, [entry], cut);
  utimesSync(path, atimeMs / 1000, mtimeMs / 1000);
}

function requireNonEmpty(name: string, text: string): string {
  if (typeof text !== "string" || !text.trim()) throw new TypeError(`A session's ${name} must be text, and not empty`);
  return text.trim();
}
