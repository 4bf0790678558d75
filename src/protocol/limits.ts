const KB = 1024;
const MB = 1024 * KB;

/** The platform's limits. `docs/limits.md` lists them, and each error names the one that it enforces. */
export const LIMITS = {
  platformBodyBytes: 8 * MB,
  /** A template or an import, and all that one environment writes. */
  maxDataBytes: 64 * MB,
  serviceBodyBytes: 1.5 * MB,
  jsonDepth: 64,
  /** Rows read by one request to a replica, or by one part of a batch. */
  requestWorkUnits: 1_000_000,
  templateRows: 250_000,
  rowBytes: 1.5 * MB,
  testBytes: 512 * KB,
  testsPerSuite: 1_000_000,
  fileBytes: 95 * MB,
  uploadedBytesPerEnvironment: 1024 * MB,
  stagedBytesPerKey: 4096 * MB,
  environmentsPerKey: 10_000,
  ttlSeconds: 7 * 24 * 3600,
  runsPerEnvironment: 10_000,
  checkpointsPerEnvironment: 10_000,
  actorsPerEnvironment: 100,
  actorScripts: 20,
  actorScriptSteps: 20,
  actorScriptRepeats: 20,
  /** The JSON of a list of scripts. The state that holds it is saved with every write. */
  actorScriptBytes: 64 * KB,
  /** Longer values of a triggering row are truncated. */
  triggerValueCharacters: 1_000,
  /** A question to the requester, or a reply. */
  questionCharacters: 10_000,
  /** The JSON of a test's `user`. */
  requesterBytes: 64 * KB,
  pendingQuestions: 16,
  /** How long a relayed question waits for its reply. */
  replySeconds: 120,
  eventWaitSeconds: 60,
  /** A page of events ends with the one that exceeds it. */
  eventPageCharacters: 4 * MB,
  socketsPerReplica: 10,
  /** The episodes of one `playEpisodes` request, plus their steps. */
  playedSteps: 20_000,
  forksPerCall: 64,
  faultRules: 50,
  faultDelayMs: 60_000,
  loggedRequests: 1_000,
  loggedBodyCharacters: 4 * KB,
  loggedChanges: 200,
  pageSize: 1_000,
  /** A page of tests ends with the test that reaches this size. */
  testPageBytes: 2 * MB,
  /** Of templates, and of suites. A larger import is staged in parts. */
  filesPerImportRequest: 100,
} as const;

export const DEFAULT_TTL_SECONDS = 1800;

/** Formats a byte limit, such as "1.5 MB". */
export function formatBytes(bytes: number): string {
  return bytes >= MB ? `${bytes / MB} MB` : `${bytes / KB} KB`;
}
