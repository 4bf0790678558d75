import { randomBytes } from "node:crypto";
import { existsSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { InputError } from "../protocol/input-error.ts";
import { AgentDiff } from "../sdk/client.ts";
import { findLockOwner } from "../server/data-lock.ts";
import { DataFolderInUseError, startServer } from "../server/index.ts";
import type { ServerOptions } from "./options.ts";
import { printNotice } from "./output.ts";

const POLL_INTERVAL_MS = 200;

interface ConnectOptions extends ServerOptions {
  /** For a command that stores nothing: where the data directory does not exist, a temporary one is used. */
  readOnly?: boolean;
}

interface Connection {
  client: AgentDiff;
  close?(): Promise<void>;
}

/**
 * Calls `callback` with a client of the server at `--url`, else at `AGENT_DIFF_BASE_URL`, else the one that has locked the data
 * directory, else an embedded one on that directory. The embedded one has a key that only this client knows.
 */
export async function withServer<Result>(
  options: ConnectOptions,
  callback: (client: AgentDiff) => Promise<Result>,
): Promise<Result> {
  const { client, close } = await connect(options);
  try {
    return await callback(client);
  } finally {
    await close?.();
  }
}

async function connect({ url, data, readOnly }: ConnectOptions): Promise<Connection> {
  // An unset shell variable must not send the data to some other server.
  if (url === "") throw new InputError("--url is empty");
  if (url) return connectToServer(url, "");
  if (process.env.AGENT_DIFF_BASE_URL)
    return connectToServer(process.env.AGENT_DIFF_BASE_URL, ", from AGENT_DIFF_BASE_URL");
  if (readOnly && !existsSync(data)) return startEmbeddedServer(undefined);

  for (let isWaiting = false; ; await sleep(POLL_INTERVAL_MS)) {
    const owner = findLockOwner(data);
    if (owner?.url && !owner.exclusive) return connectToServer(owner.url, `, which holds ${data}`);
    if (owner) {
      if (!isWaiting) printNotice(`Waiting for process ${owner.ownerPid} to finish with ${data}`);
      isWaiting = true;
      continue;
    }
    try {
      return await startEmbeddedServer(data);
    } catch (error) {
      if (!(error instanceof DataFolderInUseError)) throw error;
    }
  }
}

function connectToServer(baseUrl: string, reason: string): Connection {
  const client = new AgentDiff({ baseUrl, apiKey: process.env.AGENT_DIFF_API_KEY || process.env.AGENT_DIFF_ADMIN_KEY });
  printNotice(`Using the server at ${client.getBaseUrl()}${reason}`);
  return { client };
}

async function startEmbeddedServer(data: string | undefined): Promise<Connection> {
  const adminKey = randomBytes(32).toString("hex");
  const { url, close } = await startServer({ data, adminKey, exclusive: true });
  printNotice(`Using an embedded server on ${data ?? "a temporary directory"}`);
  return { client: new AgentDiff({ baseUrl: url, apiKey: adminKey }), close };
}
