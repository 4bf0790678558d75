import { InputError } from "../protocol/input-error.ts";
import type { RequestOf } from "../protocol/routes.ts";
import type { AgentDiff } from "../sdk/client.ts";
import { withServer } from "./connect.ts";
import { findKey } from "./keys.ts";
import type { ServerOptions } from "./options.ts";
import { formatCount } from "./output.ts";

interface PruneOptions extends ServerOptions {
  olderThan?: string;
  status?: RequestOf<"pruneRuns">["status"];
  key?: string;
  orphans?: boolean;
  dryRun?: boolean;
}

const UNIT_MS = { s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };

/** Deletes old runs, unreferenced objects, or both. It has no default, so it deletes only what the options select. */
export async function prune(options: PruneOptions): Promise<void> {
  const { olderThan, status, key, orphans, dryRun } = options;
  if (olderThan === undefined && (status || key)) throw new InputError("--status and --key need --older-than");
  if (olderThan === undefined && !orphans)
    throw new InputError("choose what to delete: --older-than, --orphans or both");
  const before = olderThan === undefined ? undefined : new Date(Date.now() - parseAge(olderThan)).toISOString();
  const verb = dryRun ? "Would delete" : "Deleted";

  await withServer({ ...options, readOnly: true }, async (client) => {
    if (before) {
      const keyId = key === undefined ? undefined : (await findKey(client, key, "revoked")).id;
      const runCount = await pruneRuns(client, { before, status, keyId, dryRun });
      console.log(`${verb} ${formatCount(runCount, "run")} that started before ${before}`);
    }
    if (orphans) {
      const { objectCount, byteCount } = await pruneOrphans(client, dryRun);
      console.log(`${verb} ${formatCount(objectCount, "unreferenced object")} (${formatCount(byteCount, "byte")})`);
    }
  });
}

/** Parses an age such as `30d`, and returns milliseconds. */
function parseAge(text: string): number {
  const [, amount, unit] = /^(\d{1,5})([smhd])$/.exec(text) ?? [];
  if (!unit) throw new InputError(`invalid --older-than "${text}": expected an integer and s, m, h or d, such as 30d`);
  return Number(amount) * UNIT_MS[unit as keyof typeof UNIT_MS];
}

async function pruneRuns(client: AgentDiff, request: RequestOf<"pruneRuns">): Promise<number> {
  let runCount = 0;
  let cursor: string | null = null;
  do {
    const page = await client.pruneRuns({ ...request, cursor });
    runCount += page.runCount;
    cursor = page.nextCursor;
  } while (cursor);
  return runCount;
}

async function pruneOrphans(client: AgentDiff, dryRun?: boolean): Promise<{ objectCount: number; byteCount: number }> {
  const total = { objectCount: 0, byteCount: 0 };
  let cursor: string | null = null;
  do {
    const page = await client.pruneOrphans({ dryRun, cursor });
    total.objectCount += page.objectCount;
    total.byteCount += page.byteCount;
    cursor = page.nextCursor;
  } while (cursor);
  return total;
}
