// Finds sessions' files.
import { existsSync } from "node:fs";
import { readdir, readFile, stat } from "node:fs/promises";
import { basename, join } from "node:path";
import { AgentError } from "../errors.ts";
import { type Entry, FORMAT_VERSION, getProjectDirectory, getSessionsRoot, parseEntries } from "./transcript.ts";

export interface SessionFile {
  id: string;
  path: string;
  lastModified: number;
  fileSize: number;
}

const SESSION_ID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i;

async function listDirectory(directory: string): Promise<string[]> {
  try {
    return (await readdir(directory)).map((name) => join(directory, name));
  } catch (error) {
    if (["ENOENT", "ENOTDIR"].includes((error as NodeJS.ErrnoException).code ?? "")) return [];
    throw error;
  }
}

async function listProjectDirectories(directory: string | undefined): Promise<string[]> {
  return directory === undefined ? listDirectory(getSessionsRoot()) : [getProjectDirectory(directory)];
}

/** The sessions of one directory, or of all, latest first. */
export async function listSessionFiles(directory?: string): Promise<SessionFile[]> {
  const paths = (await Promise.all((await listProjectDirectories(directory)).map(listDirectory))).flat();
  const files = paths.filter((path) => SESSION_ID.test(basename(path, ".jsonl"))).map(statSessionFile);
  return (await Promise.all(files)).sort((a, b) => b.lastModified - a.lastModified);
}

export async function findSessionPath(id: string, projectDirectory?: string): Promise<string | undefined> {
  const directories = SESSION_ID.test(id) ? await listProjectDirectories(projectDirectory) : [];
  return directories.map((directory) => join(directory, `${id}.jsonl`)).find(existsSync);
}

export async function requireSessionPath(id: string, directory?: string): Promise<string> {
  const path = await findSessionPath(id, directory);
  if (!path) throw new AgentError("configuration", `There is no session "${id}"${directory ? ` in ${directory}` : ""}`);
  return path;
}

export async function statSessionFile(path: string): Promise<SessionFile> {
  const { mtimeMs, size } = await stat(path);
  return { id: basename(path, ".jsonl"), path, lastModified: mtimeMs, fileSize: size };
}

export async function readSession(path: string): Promise<{ entries: Entry[]; isTruncated: boolean }> {
  const text = await readFile(path, "utf8");
  const entries = parseEntries(text.split("\n"));
  const version = entries.find((entry) => entry.type === "session")?.version ?? FORMAT_VERSION;
  if (version > FORMAT_VERSION) {
    throw new AgentError("configuration", `${path} has format ${version}, which needs a later release of agent-diff`);
  }
  return { entries, isTruncated: !text.endsWith("\n") };
}
