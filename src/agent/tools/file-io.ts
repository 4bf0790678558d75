// Synchronous on purpose: a read, a change and a write cannot be interleaved with a parallel subagent's.
import { isUtf8 } from "node:buffer";
import { mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { resolveRealPath, type Workspace } from "../workspace.ts";

const MAX_FILE_BYTES = 64 * 2 ** 20;

/** Undefined for a missing file. Throws for a pipe or a device, which could block indefinitely when opened. */
function getModificationTime(path: string): number | undefined {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (stats?.isDirectory()) throw new Error(`${path} is a directory`);
  if (stats && !stats.isFile()) throw new Error(`${path} is not a regular file`);
  return stats?.mtimeMs;
}

export function loadBytes(workspace: Workspace, path: string): Buffer {
  const modified = getModificationTime(path);
  if (modified === undefined) throw new Error(`${path} does not exist`);
  if (statSync(path).size > MAX_FILE_BYTES) throw new Error(`${path} is over 64 MiB: use Grep or Bash on it`);
  workspace.modificationTimes.set(resolveRealPath(path), modified);
  return readFileSync(path);
}

/** Text to be changed and saved again, which would corrupt any bytes that are not UTF-8. */
export function loadEditableText(workspace: Workspace, path: string): string {
  const bytes = loadBytes(workspace, path);
  if (!isUtf8(bytes)) throw new Error(`${path} is not UTF-8 text, so editing it would corrupt it`);
  return bytes.toString();
}

/** Returns whether the file is new. */
export function saveFile(workspace: Workspace, path: string, text: string): boolean {
  const modified = getModificationTime(path);
  const seen = workspace.modificationTimes.get(resolveRealPath(path));
  if (modified !== undefined && seen !== undefined && modified !== seen) {
    throw new Error(`${path} has changed since you read it. Read it again first`);
  }
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
  workspace.modificationTimes.set(resolveRealPath(path), statSync(path).mtimeMs);
  return modified === undefined;
}
