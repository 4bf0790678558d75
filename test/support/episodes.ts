import { execFile } from "node:child_process";
import { readdirSync } from "node:fs";
import { serverUrl } from "./server.ts";
import { sharedPath } from "./shared.ts";

/** Replays all of a service's recorded episodes. Returns each mismatch's id and its problems. */
export function replayEpisodes(service) {
  return replayFiles(readdirSync(sharedPath("episodes", service)).map((file) => sharedPath("episodes", service, file)));
}

/** Like `replayEpisodes`, for the episodes in `files`. */
export function replayFiles(files) {
  const command = [sharedPath("tools/replay.mjs"), "--url", serverUrl, ...files];
  return new Promise((resolve, reject) => {
    execFile(process.execPath, command, { maxBuffer: 1 << 26 }, (_, stdout, stderr) => {
      if (!/\d+ of [1-9]\d* episodes match/.test(stdout)) return reject(new Error(stdout + stderr));
      const mismatches = Array.from(stdout.matchAll(/^FAIL (\S+)\n((?: {2}.*\n)+)/gm), ([, id, why]) => [id, why]);
      resolve(Object.fromEntries(mismatches));
    });
  });
}
