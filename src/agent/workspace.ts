import { mkdtempSync, readlinkSync, realpathSync, rmSync, statSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { basename, dirname, isAbsolute, join, resolve, sep } from "node:path";
import { AgentError } from "./errors.ts";
import type { Options } from "./options.ts";

const MAX_SYMLINK_DEPTH = 40;

/** The directories that an agent works in. */
export class Workspace {
  readonly cwd: string;
  readonly warnings: string[] = [];
  /** When each file that the agent has read or written was last modified, by real path. */
  readonly modificationTimes = new Map<string, number>();
  readonly #roots: string[];
  #scratch?: string;

  constructor({ cwd = process.cwd(), additionalDirectories = [] }: Options) {
    this.cwd = resolve(expandHome(cwd));
    const found = statSync(this.cwd, { throwIfNoEntry: false });
    if (found?.isDirectory() === false) throw new AgentError("configuration", `options.cwd: ${cwd} is not a directory`);
    if (!found) this.warnings.push(`The working directory ${this.cwd} does not exist yet`);
    this.#roots = [this.cwd, ...additionalDirectories].map((path) => resolveRealPath(this.resolve(path)));
  }

  resolve(path: string): string {
    return resolve(this.cwd, expandHome(path));
  }

  /** Whether the path, with its symbolic links followed, is in one of the directories. */
  contains(path: string): boolean {
    const real = resolveRealPath(path);
    return this.#roots.some((root) => isWithin(root, real));
  }

  /** A private directory that the agent may read, and that lasts as long as the query. */
  getScratchDirectory(): string {
    if (!this.#scratch) {
      this.#scratch = resolveRealPath(mkdtempSync(join(tmpdir(), "agent-diff-")));
      this.#roots.push(this.#scratch);
    }
    return this.#scratch;
  }

  close(): void {
    if (this.#scratch) rmSync(this.#scratch, { recursive: true, force: true });
  }
}

export function expandHome(path: string): string {
  return path.replace(/^~(?=$|\/)/, () => homedir());
}

export function isWithin(directory: string, path: string): boolean {
  return path === directory || path.startsWith(directory.endsWith(sep) ? directory : directory + sep);
}

/** Resolves the symbolic links of an absolute path, even if its last component or a link's target does not exist. */
export function resolveRealPath(path: string, links: number = 0): string {
  try {
    return realpathSync.native(path);
  } catch {
    if (dirname(path) === path) return path;
    const directory = resolveRealPath(dirname(path), links);
    const target = readLinkTarget(join(directory, basename(path)));
    if (target === undefined) return join(directory, basename(path));
    if (links >= MAX_SYMLINK_DEPTH) throw new Error(`${path} is a loop of symbolic links`);
    return resolveRealPath(joinWithoutNormalizing(directory, target), links + 1);
  }
}

/** Unlike `resolve`, leaves `..` for the file system, where `link/..` is the parent of the link's target. */
export function joinWithoutNormalizing(directory: string, path: string): string {
  return isAbsolute(path) ? path : directory + sep + path;
}

function readLinkTarget(path: string): string | undefined {
  try {
    return readlinkSync(path);
  } catch {
    return undefined;
  }
}
