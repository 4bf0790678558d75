import { join } from "node:path";
import type { Message } from "../content.ts";
import { AgentError } from "../errors.ts";
import type { Options } from "../options.ts";
import { findSessionPath, listSessionFiles, readSession, requireSessionPath } from "./files.ts";
import {
  createHeader,
  filterForkableEntries,
  getCurrentChain,
  getProjectDirectory,
  type ModelEntry,
  Transcript,
} from "./transcript.ts";

export interface Session {
  id: string;
  messages: Message[];
  model?: ModelEntry;
  transcript?: Transcript;
}

/** Starts, resumes or forks a session, as the options ask. */
export async function openSession(options: Options, cwd: string, newId: string): Promise<Session> {
  const source = await findSourceSession(options, cwd);
  const { entries, isTruncated } = source ? await readSession(source.path) : { entries: [], isTruncated: false };
  const chain = source ? getCurrentChain(source.path, entries, options.resumeSessionAt) : [];
  const messages = chain.map((entry) => entry.message);
  const parent = chain.at(-1)?.uuid ?? null;
  const resumed = options.forkSession ? undefined : source;
  const id = resumed?.id ?? newId;
  if (options.sessionId !== undefined && (await findSessionPath(id))) {
    throw new AgentError(
      "configuration",
      `options.sessionId: session "${id}" already exists; use resume to continue it`,
    );
  }
  const session = { id, messages, model: entries.findLast((entry) => entry.type === "model") };
  if (options.persistSession === false) return session;
  if (resumed) return { ...session, transcript: new Transcript(resumed.path, parent, [], isTruncated) };
  const path = join(getProjectDirectory(cwd), `${id}.jsonl`);
  return {
    ...session,
    transcript: new Transcript(path, parent, [createHeader(cwd, source?.id), ...filterForkableEntries(entries)]),
  };
}

async function findSourceSession(options: Options, cwd: string): Promise<{ id: string; path: string } | undefined> {
  const id = options.resume;
  // An id is unique, so a session is still found after its project has moved.
  if (id !== undefined) return { id, path: (await findSessionPath(id, cwd)) ?? (await requireSessionPath(id)) };
  return options.continue ? (await listSessionFiles(cwd))[0] : undefined;
}
