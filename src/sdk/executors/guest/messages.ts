import type { StreamName } from "../output.ts";

/** What a waiting thread is sent, once. */
export interface ThreadInput {
  script: string;
  cwd: string;
  env: NodeJS.ProcessEnv;
  packagesFrom: string;
  maxOutputBytes: number;
  /** The `directory` of the `WatchedGroups` to which each child process adds itself. */
  childrenDirectory: string;
}

export type ThreadMessage = { stream: StreamName; chunk: Uint8Array } | { error: string };
