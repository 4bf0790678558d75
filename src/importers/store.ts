import { createHash, randomUUID } from "node:crypto";
import { InputError } from "../protocol/input-error.ts";
import { LIMITS } from "../protocol/limits.ts";
import type { RequestOf } from "../protocol/routes.ts";
import type { AgentDiff } from "../sdk/client.ts";
import { ApiError } from "../sdk/errors.ts";
import type { ResultOf } from "../sdk/results.ts";
import { type Bundle, type TemplateEntry, toImportRequest } from "./bundle.ts";
import { stageContent } from "./content.ts";
import type { NoticeHandler, Source } from "./sources.ts";
import { readSuiteStream, type SuitePart } from "./suite-stream.ts";

type Outcome = ResultOf<"importBundle">["suites"][number];

export interface ImportReport {
  templates: (Outcome & { service: string | undefined; rowCount: number })[];
  suites: (Outcome & { testCount: number })[];
}

interface StoreOptions {
  replace?: boolean;
  dryRun?: boolean;
  onNotice: NoticeHandler;
}

const TEMPLATES_PER_PART = 8;
const TESTS_PER_REQUEST = 5_000;
const TESTS_PER_NOTICE = 10_000;

/** Stores `bundle` and the `suite-stream` sources, all or none. */
export async function storeBundle(
  client: AgentDiff,
  bundle: Bundle,
  streams: Source[],
  options: StoreOptions,
): Promise<ImportReport> {
  const { replace, dryRun, onNotice } = options;
  await stageContent(client, bundle.templates, onNotice);
  const testCounts = bundle.suites.map(({ suite }) => suite.tests.length);
  const isLarge =
    bundle.templates.length > LIMITS.filesPerImportRequest || testCounts.some((count) => count > TESTS_PER_REQUEST);
  if (isLarge || streams.length > 0) {
    const importId = randomUUID();
    return storeInParts(client, importId, bundle, streams, options).catch(async (error) => {
      await Promise.allSettled([client.deleteImport(importId)]);
      throw error;
    });
  }
  const { templates, suites } = await client.importBundle({ ...toImportRequest(bundle), replace, dryRun });
  return { templates: addRowCounts(templates, bundle.templates), suites: addTestCounts(suites, testCounts) };
}

async function storeInParts(
  client: AgentDiff,
  importId: string,
  bundle: Bundle,
  streams: Source[],
  { replace, dryRun, onNotice }: StoreOptions,
): Promise<ImportReport> {
  const templates: ImportReport["templates"] = [];
  const stagePart = async (part: Bundle): Promise<void> => {
    const staged = await client.stageImport(importId, { ...toImportRequest(part), replace });
    templates.push(...addRowCounts(staged.templates, part.templates));
  };
  for (let start = 0; start < bundle.templates.length; start += TEMPLATES_PER_PART)
    await stagePart({ templates: bundle.templates.slice(start, start + TEMPLATES_PER_PART), suites: [] });

  const suites: NonNullable<RequestOf<"commitImport">["suites"]> = [];
  const testCounts: number[] = [];
  const readers = [
    ...bundle.suites.map(({ source, suite }) => ({ source, parts: splitSuite(suite) })),
    ...streams.map((source) => ({ source, parts: readSuiteStream(source, onNotice) })),
  ];
  for (const { source, parts } of readers) {
    const digest = createHash("sha256");
    let testCount = 0;
    let header: Omit<SuitePart["suite"], "tests"> = { name: "" };
    for await (const part of parts) {
      const { tests, ...fields } = part.suite;
      header = fields;
      if (suites.some(({ name }) => name === fields.name))
        throw new InputError(`${source.path}: the suite "${fields.name}" is given twice`);
      await stageContent(client, part.templates, onNotice);
      await stagePart({ templates: part.templates, suites: [{ source, suite: part.suite }] }).catch((error) => {
        throw locateError(error, part, testCount);
      });
      digest.update(JSON.stringify(part.suite));
      testCount += tests.length;
      if (testCount % TESTS_PER_NOTICE < tests.length) onNotice(`${source.path}: ${testCount} tests are valid`);
    }
    suites.push({ ...header, digest: digest.digest("hex") });
    testCounts.push(testCount);
  }
  const committed = await client.commitImport(importId, { suites, dryRun });
  return { templates, suites: addTestCounts(committed.suites, testCounts) };
}

/** Yields at least one part. */
function* splitSuite(suite: SuitePart["suite"]): Generator<SuitePart> {
  for (let start = 0; start === 0 || start < suite.tests.length; start += LIMITS.pageSize) {
    const tests = suite.tests.slice(start, start + LIMITS.pageSize);
    yield { templates: [], suite: { ...suite, tests }, lineNumbers: [] };
  }
}

/** The server indexes a part's tests from 0. This replaces each index by the test's position in the file. */
function locateError(error: unknown, { lineNumbers }: SuitePart, firstIndex: number): unknown {
  if (!(error instanceof ApiError && error.status === 400)) return error;
  const detail = error.detail.replace(/: tests\[(\d+)\]/g, (_, index) =>
    lineNumbers.length > 0 ? `: line ${lineNumbers[Number(index)]}` : `: tests[${firstIndex + Number(index)}]`,
  );
  return new InputError(detail, { cause: error });
}

function addRowCounts(outcomes: Outcome[], entries: TemplateEntry[]): ImportReport["templates"] {
  return outcomes.map((outcome, index) => ({
    ...outcome,
    service: entries[index]?.template.service,
    rowCount: Object.values(entries[index]?.template.tables ?? {}).flat().length,
  }));
}

function addTestCounts(outcomes: Outcome[], testCounts: number[]): ImportReport["suites"] {
  return outcomes.map((outcome, index) => ({ ...outcome, testCount: testCounts[index] ?? 0 }));
}
