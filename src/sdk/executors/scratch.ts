import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const directories = new Set<string>();

process.once("exit", () => directories.forEach(removeScratchDirectory));

/** Creates a private temporary directory, which is removed at the latest when this process exits. */
export function createScratchDirectory(): string {
  const directory = mkdtempSync(join(realpathSync(tmpdir()), "agent-diff-"));
  directories.add(directory);
  return directory;
}

export function removeScratchDirectory(directory: string): void {
  directories.delete(directory);
  try {
    rmSync(directory, { recursive: true, force: true });
  } catch {
    // Code can leave files that cannot be removed. That is no reason to lose its result.
  }
}
