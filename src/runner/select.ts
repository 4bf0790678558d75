import { createHash } from "node:crypto";
import type { AgentDiff } from "../sdk/client.ts";
import type { Test, TestSuiteSummary } from "../sdk/types.ts";
import { RunnerError } from "./errors.ts";
import { formatList, TestFilter } from "./test-filter.ts";
import type { PlannedTest, Selection } from "./types.ts";

/** Lists the tests to run, without the fields that only the server's evaluator and `check` read. */
export function selectTests(client: AgentDiff, selection: Selection): Promise<PlannedTest[]> {
  return Array.fromAsync(iterateSelectedTests(client, selection), (planned) => ({
    ...planned,
    test: {
      ...planned.test,
      expected_output: {},
      near_misses: [],
      setup: undefined,
      actors: undefined,
      metadata: undefined,
    },
  }));
}

/** Yields the selected tests, a page in memory at a time. A filter that matches nothing is an error at the end. */
export async function* iterateSelectedTests(
  client: AgentDiff,
  { suites, tests = [], tags = {}, limit, shard = { index: 1, count: 1 } }: Selection,
): AsyncGenerator<PlannedTest> {
  if (limit !== undefined && !(Number.isInteger(limit) && limit >= 1)) {
    throw new RunnerError(`limit must be an integer of at least 1, and is ${limit}`);
  }
  const { index, count } = shard;
  if (![index, count].every(Number.isInteger) || index < 1 || index > count) {
    throw new RunnerError(`shard must have integers with 1 <= index <= count, and is ${JSON.stringify(shard)}`);
  }
  const { testSuites } = await client.listTestSuites();
  if (!suites?.length)
    throw new RunnerError(`name a suite to run; the server has ${formatList(listSuiteNames(testSuites))}`);
  const filter = new TestFilter(tests, tags);
  let matchCount = 0;
  for (const suite of new Set(suites.map((expected) => findSuite(testSuites, expected)))) {
    const uses = new Map<string, number>();
    for await (const test of client.iterateTests(suite.id)) {
      const name = test.test_id ?? test.name;
      const use = (uses.get(name) ?? 0) + 1;
      uses.set(name, use);
      const label = use === 1 ? name : `${name} #${use}`;
      if (!filter.matches(test, label) || matchCount === limit) continue;
      if (matchCount++ % count === index - 1) yield { suite: suite.name, label, hash: hashTest(test), test };
      if (matchCount === limit && filter.isFullyUsed) return checkShard(shard, matchCount);
    }
  }
  filter.checkFullyUsed();
  if (matchCount === 0)
    throw new RunnerError(filter.isEmpty ? "the suite has no tests" : "no test passes all the filters");
  checkShard(shard, matchCount);
}

function checkShard({ index, count }: NonNullable<Selection["shard"]>, matchCount: number): void {
  if (index > matchCount) throw new RunnerError(`shard ${index}/${count} is empty: ${matchCount} tests are selected`);
}

function findSuite(suites: TestSuiteSummary[], expected: string): TestSuiteSummary {
  const text = expected.trim().toLowerCase();
  const partial = suites.filter(({ name, shadowed }) => !shadowed && name.toLowerCase().includes(text));
  const exact = [
    suites.filter(({ id }) => id === text),
    partial.filter(({ name }) => name === expected.trim()),
    partial.filter(({ name }) => name.toLowerCase() === text),
  ].find((matches) => matches.length > 0);
  // "Box Bench" means "Box Bench v2", and not its variant "Box Bench v2 (repaired)".
  const originals = partial.filter(({ name }) => !partial.some((other) => name.startsWith(`${other.name} (`)));
  const [suite, ...others] = exact ?? originals;
  if (!suite) {
    const hint = "`agent-diff import` adds others";
    throw new RunnerError(
      `there is no suite "${expected}"; the server has ${formatList(listSuiteNames(suites))}, and ${hint}`,
    );
  }
  if (others.length === 0) return suite;
  const choices = [suite, ...others].map(({ id, name }) => `"${name}" (${id})`);
  throw new RunnerError(`"${expected}" could be ${formatList(choices)}; give the whole name or the id`);
}

function hashTest({ prompt, expected_output, templates, setup, clock, system_prompt, actors, user }: Test): string {
  // A test without these keeps the hash that stored results have.
  const optionalFields = setup || clock || system_prompt ? [setup, clock, system_prompt] : [];
  return createHash("sha256")
    .update(
      JSON.stringify([
        prompt,
        expected_output,
        templates,
        ...optionalFields,
        ...(actors ?? []),
        ...(user ? [user] : []),
      ]),
    )
    .digest("hex")
    .slice(0, 16);
}

function listSuiteNames(suites: TestSuiteSummary[]): string[] {
  return [...new Set(suites.map(({ name }) => `"${name}"`))].sort();
}
