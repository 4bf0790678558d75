import { isDeepStrictEqual } from "node:util";
import { InputError } from "../protocol/input-error.ts";
import type { RequestOf } from "../protocol/routes.ts";
import type { SuiteFile } from "../protocol/suites.ts";
import type { TemplateFile } from "../protocol/templates.ts";
import type { AgentDiff } from "../sdk/client.ts";
import { convertAutomationBench } from "./automation-bench/index.ts";
import { groupTasksIntoSuites, mergeTasks, readDatasetTasks } from "./dataset.ts";
import { repairSuite } from "./errata/repair.ts";
import { identifyPublicTests, isPublicSuite } from "./public-benchmark.ts";
import { convertSeedToTemplate, type SeedOptions, splitTemplate } from "./seeds.ts";
import { omitUnsupportedServices, type ServiceShapes } from "./services.ts";
import type { NoticeHandler, Source } from "./sources.ts";
import { parseSuite, parseTemplate } from "./validate.ts";

export interface TemplateEntry {
  source: Source;
  template: TemplateFile;
}

export interface SuiteEntry {
  source: Source;
  suite: SuiteFile;
}

export interface Bundle {
  templates: TemplateEntry[];
  suites: SuiteEntry[];
}

/** Converts parsed files to the templates and suites to store. Data for a service not in `services` is skipped. */
export async function buildBundle(
  sources: Source[],
  services: ServiceShapes,
  onNotice: NoticeHandler,
  options: SeedOptions = {},
): Promise<Bundle> {
  const converted = sources.flatMap(splitTemplate).map((source) => convertSeedToTemplate(source, services, options));
  const byKind = Object.groupBy(omitUnsupportedServices(converted, services, onNotice), ({ kind }) => kind);

  const templates = deduplicate(
    (byKind.template ?? []).map((source) => ({ source, template: parseTemplate(source, onNotice) })),
    ({ template }) => [`${template.service} template "${template.name}"`, template],
    onNotice,
  );
  const parsedSuites = (byKind.suite ?? []).map((source) => ({ source, suite: parseSuite(source, onNotice) }));
  for (const source of byKind["automation-bench"] ?? []) {
    parsedSuites.push({ source, suite: convertAutomationBench(source, onNotice, options.name) });
  }
  const suites = deduplicate(
    omitSupersededSuites(parsedSuites, onNotice),
    ({ suite }) => [`suite "${suite.name}"`, { ...suite, tests: suite.tests.map(({ metadata: _, ...test }) => test) }],
    onNotice,
  );
  const suiteFiles = suites.map(({ suite }) => suite);
  suiteFiles.forEach(identifyPublicTests);
  const unmatchedTasks = mergeTasks(suiteFiles, readDatasetTasks(byKind.rows ?? []));
  suites.push(...(await groupTasksIntoSuites(unmatchedTasks, options.name)));
  // Suites are listed in this order, and clients take the first match of a name such as "Slack Bench".
  return { templates, suites: suites.sort((a, b) => Number(isPublicSuite(b.suite)) - Number(isPublicSuite(a.suite))) };
}

/** Copies stored tags to the public suites in `bundle`, so that an import without the dataset does not remove them. */
export async function copyStoredTags(client: AgentDiff, bundle: Bundle): Promise<void> {
  for (const { suite } of bundle.suites.filter(({ suite }) => isPublicSuite(suite))) {
    const { testSuites } = await client.listTestSuites({ name: suite.name });
    const storedSuite = testSuites.find(({ name }) => name === suite.name);
    const storedTests = storedSuite ? (await client.getTestSuite(storedSuite.id, { expand: true })).tests : [];
    for (const test of suite.tests) {
      const tags = { ...storedTests.find(({ test_id }) => test_id === test.test_id)?.tags, ...test.tags };
      // Sorted, because the server compares suites by their JSON text.
      test.tags = Object.fromEntries(Object.entries(tags).sort(([a], [b]) => (a < b ? -1 : 1)));
    }
  }
}

/** Returns `bundle` with the repaired form of each suite of public tasks after that suite. */
export async function addRepairedSuites(bundle: Bundle, onNotice: NoticeHandler): Promise<Bundle> {
  const suites: SuiteEntry[] = [];
  for (const { source, suite } of bundle.suites) {
    suites.push({ source, suite });
    const repairedSuite = await repairSuite(suite, onNotice);
    if (repairedSuite) suites.push({ source, suite: repairedSuite });
  }
  return { ...bundle, suites };
}

export function toImportRequest({ templates, suites }: Bundle): RequestOf<"importBundle"> {
  return {
    templates: templates.map(({ source, template }) => ({ ...template, source: source.path })),
    suites: suites.map(({ source, suite }) => ({ ...suite, source: source.path })),
  };
}

/** The public repository keeps older, shorter versions of a suite under the same suite name. */
function omitSupersededSuites(entries: SuiteEntry[], onNotice: NoticeHandler): SuiteEntry[] {
  return entries.filter(({ source, suite }) => {
    if (!isPublicSuite(suite)) return true;
    const larger = entries.find(
      (other) => other.suite.name === suite.name && other.suite.tests.length > suite.tests.length,
    );
    if (larger) onNotice(`Skipped ${source.path}: ${larger.source.path} has more tests of the suite "${suite.name}"`);
    return !larger;
  });
}

/**
 * Keeps the first of the entries that have the same name and content.
 * @throws InputError if two entries have the same name and different content.
 */
function deduplicate<Entry extends { source: Source }>(
  entries: Entry[],
  getIdentity: (entry: Entry) => [name: string, content: unknown],
  onNotice: NoticeHandler,
): Entry[] {
  const entriesByName = new Map<string, Entry>();
  for (const entry of entries) {
    const [name, content] = getIdentity(entry);
    const first = entriesByName.getOrInsert(name, entry);
    if (first === entry) continue;
    if (!isDeepStrictEqual(getIdentity(first)[1], content)) {
      throw new InputError(`${first.source.path} and ${entry.source.path} both define the ${name}, differently`);
    }
    onNotice(`Skipped ${entry.source.path}: it duplicates ${first.source.path}`);
  }
  return [...entriesByName.values()];
}
