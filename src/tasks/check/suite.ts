import { randomUUID } from "node:crypto";
import pLimit from "p-limit";
import type { SuiteFile } from "../../protocol/suites.ts";
import type { AgentDiff } from "../../sdk/client.ts";
import { ApiError } from "../../sdk/errors.ts";
import type { Test } from "../../sdk/types.ts";
import { checkTest, type TestReport } from "./check-test.ts";

export interface NamedTestReport extends TestReport {
  test: string;
}

const TEST_CONCURRENCY = 4;

/**
 * Checks each test. The tests are stored one by one in a private suite that is deleted afterwards, so that the server
 * fills in what they inherit, and one invalid test does not hide the others.
 *
 * @param onReport Called as each test is done, with its index in `suite.tests`.
 * @param seenKeys The ids of the tests in earlier parts of the same suite. This part's are added.
 */
export async function checkSuite(
  client: AgentDiff,
  suite: SuiteFile,
  signal: AbortSignal,
  onReport?: (report: NamedTestReport, index: number) => void,
  seenKeys = new Set<string>(),
): Promise<NamedTestReport[]> {
  const { services } = await client.listServices();
  const scratch = await client.createTestSuite({
    ...suite,
    name: `check-${randomUUID()}`,
    visibility: "private",
    templateService: suite.templateService ?? suite.service,
    tests: [],
  });
  const limit = pLimit(TEST_CONCURRENCY);
  const reports = suite.tests.map((item, index) => {
    const key = item.id ?? item.name;
    const duplicateFaults = seenKeys.has(key) ? ["an earlier test has the same id"] : [];
    seenKeys.add(key);
    return limit(async () => {
      signal.throwIfAborted();
      const { faults, warnings } = await client
        .createTests(scratch.id, { tests: [item] })
        .then(({ tests }) => checkTest(client, tests[0] as Test, services, signal))
        .catch(reportInvalidTest);
      const report = { test: item.test_id ?? key, faults: [...faults, ...duplicateFaults], warnings };
      onReport?.(report, index);
      return report;
    });
  });
  // Every environment must have been deleted before its templates are.
  await Promise.allSettled(reports);
  await client.deleteTestSuite(scratch.id);
  return Promise.all(reports);
}

function reportInvalidTest(error: unknown): TestReport {
  if (!(error instanceof ApiError && [400, 413].includes(error.status))) throw error;
  return { faults: [error.detail.replace(/^tests\[0\]: /, "").replace(/ \(in ".*"\)$/, "")], warnings: [] };
}
