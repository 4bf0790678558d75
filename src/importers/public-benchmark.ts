// Facts that the public benchmark's files assume: https://github.com/agent-diff-bench/agent-diff
import type { ServiceName } from "../protocol/services.ts";
import type { SuiteFile } from "../protocol/suites.ts";
import type { TemplateFile } from "../protocol/templates.ts";

type TestItem = SuiteFile["tests"][number];

export const CLONE = {
  /** A directory that contains this path is a clone. */
  suiteDirectory: "backend/seeds/testsuites",
  /** The seeds under `examples/` are copies, and a clone has many unrelated JSON files. */
  patterns: ["backend/seeds/*/*.json", "datasets/**/*.jsonl"],
  /** A `local_path` starts with the directory of the copy, which may contain only Git LFS pointers. */
  contentPrefix: /^examples\/\w+\/seeds\//,
  /** Captures the service of a seed from its absolute path. */
  seedPath: /[\\/]backend[\\/]seeds[\\/](?!testsuites)([^\\/]+)[\\/][^\\/]+$/,
};

const SLACK_AGENT = { defaultUser: "U01AGENBOT9" };
const LINEAR_AGENT = { defaultUser: "2790a7ee-fde0-4537-9588-e233aa5a68d1" };

const TEMPLATE_SETTINGS = new Map<string, { defaultUser: string; clock?: string }>([
  ["slack_default", SLACK_AGENT],
  ["slack_bench_default", SLACK_AGENT],
  ["slack_bench_v2", SLACK_AGENT],
  ["linear_default", LINEAR_AGENT],
  ["linear_expanded", LINEAR_AGENT],
  ["box_default", { defaultUser: "27512847635" }],
  ["github_default", { defaultUser: "10000001" }],
  // The tasks assume that it is midnight in Los Angeles on Sunday 17 June 2018.
  ["calendar_default", { defaultUser: "user_agent", clock: "2018-06-17T07:00:00Z" }],
]);

interface PublicSuite {
  name: string;
  service: ServiceName;
  /** The number in the `test_id` of its first task. */
  firstTaskNumber: number;
  /** The number of its tasks in the paper's dataset. */
  paperTaskCount: number;
  /** The suite file's ids are `test_<firstFileId>` and up, without `skippedFileId`. */
  firstFileId: number;
  skippedFileId?: number;
}

const PUBLIC_SUITES: PublicSuite[] = [
  {
    name: "Linear Bench",
    service: "linear",
    firstTaskNumber: 0,
    paperTaskCount: 57,
    firstFileId: 0,
    skippedFileId: 38,
  },
  { name: "Slack Bench v2 (Combined)", service: "slack", firstTaskNumber: 57, paperTaskCount: 59, firstFileId: 1 },
  { name: "Box Bench v2", service: "box", firstTaskNumber: 116, paperTaskCount: 48, firstFileId: 1 },
  {
    name: "Calendar Bench",
    service: "calendar",
    firstTaskNumber: 164,
    paperTaskCount: 60,
    firstFileId: 1,
    skippedFileId: 48,
  },
  { name: "GitHub Bench", service: "github", firstTaskNumber: 0, paperTaskCount: 0, firstFileId: 0 },
];

/** The dataset's label columns. A task that was added after the paper has them in its `metadata`. */
const LABELS = ["task_horizon", "operation_type", "entity_scope", "information_availability", "prompt_ambiguity"];

/** Returns the default user and clock of a public seed, and nothing for another seed of the same name. */
export function getPublicTemplateSettings(name: string, tables: unknown): Partial<TemplateFile> {
  const settings = TEMPLATE_SETTINGS.get(name);
  return settings && JSON.stringify(tables).includes(`"${settings.defaultUser}"`) ? settings : {};
}

export function isPublicSuite(suite: SuiteFile): boolean {
  return findPublicSuite(suite) !== undefined;
}

/**
 * Sets the `test_id` and the `subset` tag of each test of a public suite. Both derive from the test's `id`, so they
 * stay the same when other tests are inserted or removed upstream.
 */
export function identifyPublicTests(suite: SuiteFile): void {
  const publicSuite = findPublicSuite(suite);
  if (!publicSuite) return;
  const paperTestIds = getPaperTestIds(publicSuite);
  for (const test of suite.tests) {
    test.assertions &&= test.assertions.map(respellAssertion);
    if (test.test_id !== undefined || test.id === undefined) continue;
    const paperTestId = paperTestIds.get(test.id);
    test.test_id = paperTestId ?? `${publicSuite.service}_new_${test.id.replace(/^test_/, "")}`;
    test.tags = { ...(paperTestId ? { subset: "paper" } : { ...getLabels(test), subset: "added" }), ...test.tags };
  }
}

/**
 * Converts the `updated` and `changes` of three GitHub tasks, which no server accepts. An assertion on `merged` also
 * ignores the other columns that every merge writes, or no solution could pass it.
 */
function respellAssertion(assertion: unknown): unknown {
  const { changes, ...fields } = Object(assertion);
  if (fields.diff_type !== "updated") return assertion;
  const ignore = ["merge_commit_sha", "merged_by_id", "state_reason"];
  return { ...fields, diff_type: "changed", expected_changes: changes, ...("merged" in Object(changes) && { ignore }) };
}

/** Rebuilds each public suite whose paper tasks are all in `tests`, with the name and ids of its suite file. */
export function rebuildPublicSuites(tests: TestItem[]): SuiteFile[] {
  const testsByTestId = new Map(tests.map((test) => [test.test_id, test]));
  return PUBLIC_SUITES.flatMap((publicSuite) => {
    const { name, service, paperTaskCount } = publicSuite;
    const found = [...getPaperTestIds(publicSuite)].flatMap(([id, testId]) => {
      const test = testsByTestId.get(testId);
      return test ? [{ ...test, id, tags: { ...test.tags, subset: "paper" } }] : [];
    });
    return found.length > 0 && found.length === paperTaskCount ? [{ name, service, tests: found }] : [];
  });
}

function findPublicSuite(suite: SuiteFile): PublicSuite | undefined {
  return PUBLIC_SUITES.find(({ name, service }) => name === suite.name && service === suite.service);
}

/** Maps the `id` of each paper task in the suite file to its `test_id` in the dataset. */
function getPaperTestIds(suite: PublicSuite): Map<string, string> {
  const { service, firstTaskNumber, paperTaskCount, firstFileId, skippedFileId = Infinity } = suite;
  return new Map(
    Array.from({ length: paperTaskCount }, (_, index) => {
      const fileId = firstFileId + index;
      return [`test_${fileId < skippedFileId ? fileId : fileId + 1}`, `${service}_${firstTaskNumber + index}`];
    }),
  );
}

function getLabels({ metadata }: TestItem): TestItem["tags"] {
  const entries = LABELS.map((label) => [label, Object(metadata)[label]]);
  return Object.fromEntries(entries.filter(([, value]) => ["string", "number"].includes(typeof value)));
}
