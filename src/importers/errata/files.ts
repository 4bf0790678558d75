// Reads `seeds/errata/<service>/`. docs/benchmark.md describes the format.
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { z } from "zod";
import { jsonObject } from "../../protocol/fields.ts";
import { step } from "../../protocol/steps.ts";
import { nearMiss, testItem } from "../../protocol/suites.ts";
import { parseYaml } from "../../protocol/yaml.ts";
import { parseWithSchema } from "../validate.ts";

const ERRATA_DIRECTORY = new URL("../../../seeds/errata/", import.meta.url);

const reason = z.string().min(1);
const specEntries = z.array(jsonObject).default([]);
const header = { format: z.literal(1), shared: z.unknown().optional().describe("YAML anchors") };

/** Nested lists are flattened, so that a YAML alias can stand for several items. */
function createFlattenedListSchema<Item extends z.ZodType>(item: Item) {
  return z.preprocess((value) => (Array.isArray(value) ? value.flat(Infinity) : value), z.array(item));
}

/** Entries of `where` and `expected_changes` replace those of the same name, and `ignore` extends the list. */
const amendment = z.looseObject({
  where: jsonObject.optional(),
  expected_changes: jsonObject.optional(),
  ignore: z.array(z.string()).default([]),
  unset: z.array(z.string()).default([]).describe("Entries of `where`, `expected_changes` or `ignore` to remove"),
});

/** Published assertions are numbered from 1, as in results. */
const patch = z.strictObject({
  reason,
  prompt: z.strictObject({ replace: z.string(), with: z.string() }).optional(),
  amend: z.record(z.string().regex(/^\d+(-\d+)?$/), amendment).default({}),
  drop: z.array(z.int().min(1)).default([]),
  add: createFlattenedListSchema(jsonObject).default([]),
  allow: createFlattenedListSchema(jsonObject).default([]),
  metadata: jsonObject.optional().describe("Merged into the task's `metadata`, such as `check.accept`"),
  spec: jsonObject.default({}).describe("Further keys of the spec, such as `answer`"),
});

const repairsFile = z.strictObject({
  ...header,
  instants: z.strictObject({ reason, zone: z.string() }).optional(),
  live: z
    .strictObject({ reason, tests: z.record(z.string(), jsonObject) })
    .optional()
    .describe("By table: the tests that an added row must pass, unless its assertion tests that column"),
  echo: z
    .strictObject({ reason, columns: z.record(z.string(), z.string()) })
    .optional()
    .describe("By table: the column that must not contain a copy of the prompt"),
  quotations: z
    .strictObject({ reason, margins: z.record(z.string(), z.record(z.string(), z.int().min(0))) })
    .optional()
    .describe("By table and column: how many characters a text may have beyond the prompt's quotation"),
  allow: specEntries.describe("Allowances for every task"),
  tasks: z.record(z.string(), patch),
});

const steps = createFlattenedListSchema(step);

const solutionsFile = z.strictObject({
  ...header,
  tasks: z.record(
    z.string(),
    z.strictObject({
      solution: steps.optional(),
      answer: testItem.shape.answer,
      near_misses: z.array(nearMiss.extend({ steps })).optional(),
    }),
  ),
});

/** By `test_id`: the digest of each version of the task that the repairs apply to. */
const digestsFile = z.strictObject({ ...header, tasks: z.record(z.string(), z.array(z.string())) });

export type Repairs = z.output<typeof repairsFile>;
export type Patch = z.output<typeof patch>;
export type Amendment = z.output<typeof amendment>;

export interface Errata {
  digests: z.output<typeof digestsFile>["tasks"];
  repairs: Repairs;
  solutions: z.output<typeof solutionsFile>["tasks"];
}

const errataCache = new Map<string, Promise<Errata>>();

/** Returns the errata of the service that prefixes `testId`, or undefined if there are none. */
export async function findErrata(testId: string | undefined): Promise<Errata | undefined> {
  const service = /^[a-z]+(?=_)/.exec(testId ?? "")?.[0];
  if (!service || !existsSync(new URL(service, ERRATA_DIRECTORY))) return undefined;
  return errataCache.getOrInsertComputed(service, readErrata);
}

export async function readErrata(service: string): Promise<Errata> {
  return {
    digests: (await readErrataFile(`${service}/digests.yaml`, digestsFile)).tasks,
    repairs: await readErrataFile(`${service}/repairs.yaml`, repairsFile),
    solutions: (await readErrataFile(`${service}/solutions.yaml`, solutionsFile)).tasks,
  };
}

async function readErrataFile<Content>(path: string, schema: z.ZodType<Content>): Promise<Content> {
  const text = await readFile(new URL(path, ERRATA_DIRECTORY), "utf8");
  return parseWithSchema(schema, parseYaml(text), `seeds/errata/${path}`);
}
