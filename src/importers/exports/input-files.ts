// Gives the files of a directory and of a zip archive one interface.
import { isUtf8 } from "node:buffer";
import { createReadStream } from "node:fs";
import { readFile, stat } from "node:fs/promises";
import { basename, join } from "node:path";
import { Readable } from "node:stream";
import { unzipSync } from "fflate";
import { glob } from "tinyglobby";
import { InputError } from "../../protocol/input-error.ts";
import { formatBytes, LIMITS } from "../../protocol/limits.ts";
import { decodeUtf8 } from "../parse.ts";

export interface InputFile {
  /** For messages. */
  path: string;
  /** Relative to the directory or archive, with `/` as the separator. */
  name: string;
  size: number;
  /** Undefined in an archive. */
  modifiedAt?: Date;
  read(): Promise<Uint8Array>;
  createStream(start: number): Readable;
}

/** An archive is extracted in memory. */
const MAX_ARCHIVE_BYTES = 1024 * 1024 * 1024;
const MAX_TEXT_BYTES = 4 * LIMITS.maxDataBytes;

/** Hidden files, and those that operating systems and office programs add. */
const IGNORED_NAME = /(^|\/)(\.|~\$|__MACOSX\/|(Thumbs\.db|desktop\.ini)$)/i;

export async function openFile(path: string, name = basename(path)): Promise<InputFile> {
  const { size, mtime } = await stat(path);
  const createStream = (start: number): Readable => createReadStream(path, { start });
  return { path, name: name.normalize(), size, modifiedAt: mtime, read: () => readFile(path), createStream };
}

/** Lists the regular files below `root` by name. Symbolic links are not followed. */
export async function listDirectory(root: string): Promise<InputFile[]> {
  const names = await glob("**", { cwd: root, followSymbolicLinks: false });
  const files: InputFile[] = [];
  for (const name of names.sort()) if (!IGNORED_NAME.test(name)) files.push(await openFile(join(root, name), name));
  return files;
}

export async function listArchive(path: string): Promise<InputFile[]> {
  const limitMessage = `over the limit of ${formatBytes(MAX_ARCHIVE_BYTES)} for an archive; extract it first`;
  let byteCount = 0;
  const entries = await withPath(path, async () => {
    if ((await stat(path)).size > MAX_ARCHIVE_BYTES) throw new Error(limitMessage);
    return unzipSync(await readFile(path), {
      filter({ name, originalSize }) {
        byteCount += originalSize;
        if (byteCount > MAX_ARCHIVE_BYTES) throw new Error(limitMessage);
        return !name.endsWith("/") && !IGNORED_NAME.test(name);
      },
    });
  });
  return Object.entries(entries)
    .map(([name, bytes]) => ({
      path: `${path}/${name}`,
      name: decodeEntryName(name).replaceAll("\\", "/").normalize(),
      size: bytes.length,
      read: async () => bytes,
      createStream: (start: number) => Readable.from([Buffer.from(bytes.subarray(start))]),
    }))
    .sort((first, second) => (first.name < second.name ? -1 : 1));
}

/** Slack and macOS write UTF-8 names without the flag that says so, and fflate reads those as Latin-1. */
function decodeEntryName(name: string): string {
  const bytes = Buffer.from(name, "latin1");
  return bytes.toString("latin1") === name && isUtf8(bytes) ? bytes.toString() : name;
}

/** Runs `callback`, and turns its error into an `InputError` that starts with `path`. */
export async function withPath<Result>(path: string, callback: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await callback();
  } catch (error) {
    throw error instanceof InputError
      ? error
      : new InputError(`${path}: ${(error as Error).message}`, { cause: error });
  }
}

export async function readText(file: InputFile): Promise<string> {
  if (file.size > MAX_TEXT_BYTES) throw new Error(`over the limit of ${formatBytes(MAX_TEXT_BYTES)} a file`);
  return decodeUtf8(await file.read()).replace(/\r\n?/g, "\n");
}
