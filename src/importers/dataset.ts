import { parse } from "node:path";
import { z } from "zod";
import { jsonObject, optional, service, userId } from "../protocol/fields.ts";
import { InputError } from "../protocol/input-error.ts";
import { type SuiteFile, testType } from "../protocol/suites.ts";
import { filterPublishedTasks } from "./errata/repair.ts";
import { isPublicSuite, rebuildPublicSuites } from "./public-benchmark.ts";
import type { Source } from "./sources.ts";
import { parseWithSchema } from "./validate.ts";

type TestItem = SuiteFile["tests"][number];

/** The dataset stores objects as JSON text. An export of it may contain them parsed. */
export function createEmbeddedJsonSchema<Schema extends z.ZodType>(schema: Schema) {
  return z.preprocess((value, context) => {
    try {
      return typeof value === "string" ? JSON.parse(value) : value;
    } catch (error) {
      context.addIssue({ code: "custom", message: `invalid JSON: ${(error as Error).message}` });
    }
  }, schema);
}

const datasetRow = z.looseObject({
  question: z.string(),
  answer: createEmbeddedJsonSchema(jsonObject),
  test_id: userId,
  test_name: optional(z.string()),
  service,
  info: createEmbeddedJsonSchema(
    z.object({ seed_template: z.string(), impersonate_user_id: optional(userId), eval_type: optional(testType) }),
  ),
});

/** A dataset row, converted to a test. */
export interface DatasetTask {
  source: Source;
  service: z.infer<typeof service>;
  test: TestItem;
}

/** Parses dataset files. Of a task that is in several files, the row in a split's file is used. */
export function readDatasetTasks(sources: Source[]): DatasetTask[] {
  const tasks = new Map<unknown, DatasetTask>();
  for (const source of sources.toSorted((a, b) => Number(!getSplit(a)) - Number(!getSplit(b)))) {
    for (const [index, row] of [source.document].flat().entries()) {
      const errorPath = `${source.path}: row ${index + 1}`;
      const task = parseDatasetRow(parseWithSchema(datasetRow, row, errorPath), source);
      const earlier = tasks.get(task.test.test_id);
      if (!earlier) tasks.set(task.test.test_id, task);
      else if (earlier.source === source || earlier.test.prompt !== task.test.prompt) {
        throw new InputError(
          `${errorPath}: the test_id "${task.test.test_id}" is already used in ${earlier.source.path}`,
        );
      }
    }
  }
  return [...tasks.values()];
}

function parseDatasetRow(row: z.output<typeof datasetRow>, source: Source): DatasetTask {
  const { question, answer, test_id, test_name, service, info, ...columns } = row;
  const tags = Object.entries({ split: getSplit(source), ...columns }).filter(([, value]) => isScalar(value));
  const test = {
    id: test_id,
    test_id,
    name: test_name?.trim() || test_id,
    prompt: question,
    type: info.eval_type,
    seed_template: info.seed_template,
    impersonate_user_id: info.impersonate_user_id,
    expected_output: answer,
    tags: Object.fromEntries(tags) as TestItem["tags"],
  };
  return { source, service, test };
}

function isScalar(value: unknown): boolean {
  return ["string", "number", "boolean"].includes(typeof value);
}

function getSplit({ path }: Source): string | undefined {
  return /^(train|test|validation)(?:$|-\d)/.exec(parse(path).name)?.[1];
}

/** Copies the `test_id` and tags of each of `tasks` to the matching test in `suites`. Returns the unmatched tasks. */
export function mergeTasks(suites: SuiteFile[], tasks: DatasetTask[]): DatasetTask[] {
  // A row does not have its test's `id`, and names are not unique.
  const getMatchKey = (test: TestItem): string => JSON.stringify([test.seed_template, test.name.trim(), test.prompt]);
  const tasksByMatchKey = Map.groupBy(tasks, ({ test }) => getMatchKey(test));
  const tasksByTestId = new Map(tasks.map((task) => [task.test.test_id, task]));
  const unmatched = new Set(tasks);
  for (const suite of suites) {
    for (const test of suite.tests) {
      // A public test matches by `test_id`, because its prompt may be edited upstream while its row is not.
      const task = isPublicSuite(suite)
        ? tasksByTestId.get(test.test_id)
        : tasksByMatchKey.get(getMatchKey(test))?.shift();
      if (!task || !unmatched.delete(task)) continue;
      Object.assign(test, { test_id: task.test.test_id, tags: { ...task.test.tags, ...test.tags } });
    }
  }
  return [...unmatched];
}

/** Rebuilds the complete public suites in `tasks`, unless `name` is given, and groups the rest by file and service. */
export async function groupTasksIntoSuites(
  tasks: DatasetTask[],
  name: string | undefined,
): Promise<{ source: Source; suite: SuiteFile }[]> {
  const suites = new Map<string, { source: Source; suite: SuiteFile }>();
  const ungrouped = new Map(tasks.map((task) => [task.test.test_id, task]));
  // An edited copy of the dataset, such as a translation, must not replace the public suite.
  const published = name === undefined ? await filterPublishedTasks(tasks.map(({ test }) => test)) : [];
  for (const suite of rebuildPublicSuites(published)) {
    suites.set(suite.name, { source: (ungrouped.get(suite.tests[0]?.test_id) as DatasetTask).source, suite });
    for (const { test_id } of suite.tests) ungrouped.delete(test_id);
  }
  for (const { source, service, test } of ungrouped.values()) {
    const title = `${name ?? parse(source.path).name} (${service})`;
    const entry = suites.get(title) ?? { source, suite: { name: title, service, tests: [] } };
    entry.suite.tests.push(test);
    suites.set(title, entry);
  }
  return [...suites.values()];
}
