import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startServer } from "../../../dist/server/index.js";
import { bundleWorker } from "../../../scripts/bundle-worker.ts";

/** Starts a server whose only service is Notes. */
export async function startNotesServer() {
  const directory = await mkdtemp(join(tmpdir(), "agent-diff-notes-"));
  try {
    const worker = join(directory, "worker.js");
    await bundleWorker(join(import.meta.dirname, "worker.ts"), worker);
    return await startServer({ worker });
  } finally {
    await rm(directory, { recursive: true });
  }
}
