/** The server that has locked a data directory. */
export interface LockOwner {
  /** The process that supervises workerd. */
  pid: number;
  /** The process that called `startServer`. */
  ownerPid: number;
  exclusive?: boolean;
  /** Absent while the server is starting or stopping. */
  url?: string;
}

/** The local server could not start, or stopped by itself. */
export class ServerError extends Error {
  override readonly name: string = "ServerError";
}

/** Another server has locked the data directory. */
export class DataFolderInUseError extends ServerError {
  override readonly name = "DataFolderInUseError";
  readonly directory: string;
  readonly owner: LockOwner;

  constructor(directory: string, owner: LockOwner) {
    const server = `the server at ${owner.url} (process ${owner.ownerPid})`;
    super(`${directory} is in use by ${server}; stop it, or choose another data directory`);
    this.directory = directory;
    this.owner = owner;
  }
}
