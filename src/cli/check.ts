import { addRepairedSuites, buildBundle, type SuiteEntry } from "../importers/bundle.ts";
import { stageContent } from "../importers/content.ts";
import { type NoticeHandler, readSources, type Source } from "../importers/sources.ts";
import { readSuiteStream, type SuitePart } from "../importers/suite-stream.ts";
import { InputError } from "../protocol/input-error.ts";
import { suggestName } from "../protocol/suggest.ts";
import { checkSuite, type NamedTestReport } from "../tasks/check/suite.ts";
import { ScratchTemplates } from "../tasks/check/templates.ts";
import { withServer } from "./connect.ts";
import { abortOnInterrupt } from "./interrupt.ts";
import type { ServerOptions } from "./options.ts";
import { formatCount, printNotice } from "./output.ts";

export interface CheckOptions extends ServerOptions {
  /** Makes warnings fail the command. */
  strict?: boolean;
  /** The `test_id`s to check. By default all. */
  test?: string[];
}

type Parts = Iterable<SuitePart> | AsyncIterable<SuitePart>;

interface SuiteReport {
  name: string;
  testCount: number;
  solutionCount: number;
  nearMissCount: number;
  /** The tests that have a fault or a warning. */
  findings: NamedTestReport[];
}

const MAX_SUGGESTION_CANDIDATES = 5_000;

export async function checkPaths(
  paths: string[],
  { strict = false, test: selected, ...options }: CheckOptions,
): Promise<void> {
  const sources = await readSources(paths, printNotice);
  await withServer({ ...options, readOnly: true }, async (client) => {
    const bundle = await buildBundle(sources, (await client.listServices()).services, printNotice);
    const { templates, suites: allSuites } = await addRepairedSuites(bundle, printNotice);
    // A published suite has known faults and no solutions, so only its repaired form is checked.
    const suites = allSuites.filter(
      ({ suite }, index) => allSuites[index + 1]?.suite.name !== `${suite.name} (repaired)`,
    );
    const readSuites = (onNotice: NoticeHandler): { source: Source; parts: Parts }[] => [
      ...suites.map(({ source, suite }) => ({ source, parts: [{ templates: [], suite, lineNumbers: [] }] })),
      ...sources
        .filter(({ kind }) => kind === "suite-stream")
        .map((source) => ({ source, parts: readSuiteStream(source, onNotice) })),
    ];
    if (selected)
      await checkTestIds(
        selected,
        readSuites(() => {}),
      );
    await stageContent(client, templates, printNotice);
    const signal = abortOnInterrupt();
    await using scratch = new ScratchTemplates(client);
    await scratch.add(templates);
    for (const { source, template } of templates) console.log(`${source.path}: template "${template.name}" is valid`);
    for (const { source, parts } of readSuites(printNotice)) {
      const report: SuiteReport = { name: "", testCount: 0, solutionCount: 0, nearMissCount: 0, findings: [] };
      const seenKeys = new Set<string>();
      for await (const { templates: partTemplates, suite } of parts) {
        await stageContent(client, partTemplates, printNotice);
        await scratch.add(partTemplates);
        const tests = suite.tests.filter((test) => selected?.includes(getTestId(test)) ?? true);
        if (selected && tests.length === 0) continue;
        const part = scratch.replaceReferences({ ...suite, tests });
        const reports = await checkSuite(client, part, signal, undefined, seenKeys);
        report.name = suite.name;
        report.testCount += tests.length;
        report.solutionCount += tests.filter((test) => test.solution).length;
        report.nearMissCount += tests.flatMap((test) => test.near_misses ?? []).length;
        report.findings.push(...reports.filter(({ faults, warnings }) => faults.length + warnings.length > 0));
      }
      if (selected && report.testCount === 0) continue;
      printReport(source, report);
      if (report.findings.some(({ faults }) => strict || faults.length > 0)) process.exitCode = 1;
    }
  });
}

async function checkTestIds(selected: string[], suites: { parts: Parts }[]): Promise<void> {
  const missing = new Set(selected);
  const candidates: string[] = [];
  for (const { parts } of suites) {
    for await (const { suite } of parts) {
      for (const id of suite.tests.map(getTestId)) {
        missing.delete(id);
        if (candidates.length < MAX_SUGGESTION_CANDIDATES) candidates.push(id);
      }
    }
  }
  for (const id of missing) throw new InputError(`--test: no test is named "${id}"${suggestName(id, candidates)}`);
}

function getTestId({ test_id, id, name }: SuiteEntry["suite"]["tests"][number]): string {
  return test_id ?? id ?? name;
}

function printReport(source: Source, { name, findings: reports, ...totals }: SuiteReport): void {
  const counts = [
    formatCount(totals.testCount, "test"),
    formatCount(totals.solutionCount, "solution"),
    formatCount(totals.nearMissCount, "near miss"),
  ];
  const faults = reports.flatMap(({ test, faults }) => faults.map((fault) => `  ${test}: ${fault}`));
  const warnings = reports.flatMap(({ test, warnings }) => warnings.map((warning) => `  ${test}: warning ${warning}`));
  const outcome = faults.length === 0 ? "no faults" : formatCount(faults.length, "fault");
  const warningCount = warnings.length === 0 ? "" : ` and ${formatCount(warnings.length, "warning")}`;
  console.log(`${source.path}: suite "${name}" has ${outcome} (${counts.join(", ")})${warningCount}`);
  for (const line of [...faults, ...warnings]) console.log(line);
}
