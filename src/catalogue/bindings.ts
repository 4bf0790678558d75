import { env } from "cloudflare:workers";
import { LIMITS } from "../protocol/limits.ts";

/** What `wrangler.toml` binds. */
export interface Bindings {
  ENVIRONMENTS: DurableObjectNamespace;
  CATALOGUE: D1Database;
  FILES: R2Bucket;
  /** Set by the local server. Responds with the `availableBytes` on the disk of its data directory. */
  DISK?: Fetcher;
  /** Set by the embedded server. Responds with `isLow`, which is true if the machine is short of memory. */
  MEMORY?: Fetcher;
  /** A secret. Without it, the platform API accepts requests only on loopback. */
  ADMIN_KEY?: string;
  MAX_ENVIRONMENTS_PER_KEY?: string | number | null;
  /** The size of a template, and of what an environment writes. Each must fit in memory several times over. */
  MAX_MEGABYTES?: string | number | null;
  /** Set by the embedded server, where one process and one isolate hold every object. */
  EMBEDDED?: boolean;
  /** How many files that process may have open, where there is a limit. */
  OPEN_FILES?: number | null;
}

const { MAX_ENVIRONMENTS_PER_KEY, MAX_MEGABYTES, EMBEDDED = false, OPEN_FILES } = env as Partial<Bindings>;

/** What differs from one deployment to another. */
export const CONFIGURED = {
  environmentsPerKey: Number(MAX_ENVIRONMENTS_PER_KEY) || LIMITS.environmentsPerKey,
  maxDataBytes: Number(MAX_MEGABYTES) * 1024 * 1024 || LIMITS.maxDataBytes,
  isEmbedded: EMBEDDED,
  openFiles: OPEN_FILES ?? Number.POSITIVE_INFINITY,
};
