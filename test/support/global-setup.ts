import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { startServer } from "../../dist/server/index.js";
import { hasShared, sharedPath } from "./shared.ts";

/** Starts the one keyless server that test files share, with the public benchmark imported where it is present. */
export default async function setup(project) {
  const server = await startServer();
  if (hasShared) {
    const command = ["dist/cli/main.js", "import", sharedPath("agent-diff-bench-3bb9c40"), "--url", server.url];
    await promisify(execFile)(process.execPath, command).catch(async (error) => {
      await server.close();
      throw error;
    });
  } else {
    console.warn("../shared is absent: the tests of the public benchmark and its episodes are skipped.");
  }
  project.provide("serverUrl", server.url);
  return () => server.close();
}
