// The lock is an open SQLite transaction, and so an operating-system file lock. It has no timeout: it lasts while its
// process is suspended, ends with the process however that exits, and applies across containers that share a volume.
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";

const SQLITE_BUSY = 5;
/** Covers the moment for which another process's `findOwner` or failed `tryAcquire` locks the file. */
const BUSY_TIMEOUT_MS = 100;

/**
 * An exclusive lock on a directory, with a JSON description of its owner for other processes to read.
 * The owning process must not open `<name>.lock` itself: on POSIX, closing any descriptor of it releases the lock.
 */
export class DirectoryLock<Owner> {
  readonly #directory: string;
  readonly #lockPath: string;
  readonly #ownerPath: string;
  #connection?: DatabaseSync;

  /** @param name The base name of the lock's two files, `<name>.lock` and `<name>.owner.json`. */
  constructor(directory: string, name: string) {
    this.#directory = directory;
    this.#lockPath = join(directory, `${name}.lock`);
    this.#ownerPath = join(directory, `${name}.owner.json`);
  }

  /** Creates the directory and locks it. Returns false if it is locked already, even by this process. */
  tryAcquire(owner: Owner): boolean {
    mkdirSync(this.#directory, { recursive: true });
    const connection = this.#tryExecute("PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE", BUSY_TIMEOUT_MS);
    if (!connection) return false;
    this.#connection = connection;
    this.setOwner(owner);
    return true;
  }

  setOwner(owner: Owner): void {
    writeFileSync(this.#ownerPath, JSON.stringify(owner));
  }

  /** The current owner. Undefined if the directory is not locked, or its owner is still writing its description. */
  findOwner(): Owner | undefined {
    if (!existsSync(this.#lockPath)) return undefined;
    const connection = this.#tryExecute("PRAGMA schema_version", 0);
    connection?.close();
    if (connection) return undefined;
    try {
      return JSON.parse(readFileSync(this.#ownerPath, "utf8"));
    } catch {
      return undefined;
    }
  }

  /** The empty lock file stays: deleting it would let two processes lock two different files. */
  release(): void {
    if (!this.#connection) return;
    rmSync(this.#ownerPath, { force: true });
    this.#connection.close();
    this.#connection = undefined;
  }

  /** Returns the open connection, or undefined if the file is locked. */
  #tryExecute(sql: string, timeout: number): DatabaseSync | undefined {
    const connection = new DatabaseSync(this.#lockPath, { timeout });
    try {
      connection.exec(sql);
      return connection;
    } catch (error) {
      connection.close();
      if ((error as { errcode?: number }).errcode === SQLITE_BUSY) return undefined;
      throw error;
    }
  }
}
