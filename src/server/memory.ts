import { existsSync, readFileSync } from "node:fs";
import { freemem, totalmem } from "node:os";

const MAX_RESERVE_BYTES = 1024 ** 3;
const CGROUP_STATISTICS = ["/sys/fs/cgroup/memory.stat", "/sys/fs/cgroup/memory/memory.stat"];

/** Returns true if less than a quarter of the machine's or container's memory is available, and less than 1 GB. */
export function isMemoryLow(): boolean {
  // macOS counts its file cache as used, so its figure is always low. It compresses and swaps memory instead.
  if (process.platform === "darwin") return false;
  const totalBytes = Math.min(totalmem(), process.constrainedMemory() || Infinity);
  const availableBytes = Math.min(freemem(), process.availableMemory() + readFileCacheBytes());
  return availableBytes < Math.min(totalBytes / 4, MAX_RESERVE_BYTES);
}

/** A cgroup counts its file cache as used, although the kernel reclaims it on demand. */
function readFileCacheBytes(): number {
  const path = CGROUP_STATISTICS.find((candidate) => existsSync(candidate));
  const counters = path ? readFileSync(path, "utf8").matchAll(/^(?:in)?active_file (\d+)$/gm) : [];
  return [...counters].reduce((sum, [, byteCount]) => sum + Number(byteCount), 0);
}
