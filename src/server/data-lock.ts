import { setTimeout as sleep } from "node:timers/promises";
import { DirectoryLock } from "./directory-lock.ts";
import { DataFolderInUseError, type LockOwner, ServerError } from "./errors.ts";

const POLL_INTERVAL_MS = 50;
/** A server whose parent has just exited needs a moment to notice. */
const GRACE_PERIOD_MS = 500;
/** How long to wait for a server that is starting or stopping. */
const TRANSITION_TIMEOUT_MS = 60_000;

const createDataLock = (directory: string): DirectoryLock<LockOwner> => new DirectoryLock(directory, "server");

/** The server that is ready on a data directory, if there is one. */
export function findLockOwner(directory: string): LockOwner | undefined {
  const owner = createDataLock(directory).findOwner();
  return owner?.url ? owner : undefined;
}

/** Locks a data directory, or throws a `DataFolderInUseError` if another server is ready on it. */
export async function lockDataDirectory(directory: string, owner: LockOwner): Promise<DirectoryLock<LockOwner>> {
  const lock = createDataLock(directory);
  const startTime = performance.now();
  while (!lock.tryAcquire(owner)) {
    const elapsedMs = performance.now() - startTime;
    const currentOwner = lock.findOwner();
    if (currentOwner?.url && elapsedMs > GRACE_PERIOD_MS) throw new DataFolderInUseError(directory, currentOwner);
    if (elapsedMs > TRANSITION_TIMEOUT_MS) {
      throw new ServerError(`${directory} is locked by process ${currentOwner?.pid}, which is not serving; stop it`);
    }
    await sleep(POLL_INTERVAL_MS);
  }
  return lock;
}
