import { z } from "zod";
import { actorScripts } from "./actor-scripts.ts";
import {
  description,
  id,
  instant,
  jsonObject,
  name,
  nextCursor,
  optional,
  pageQuery,
  service,
  userId,
  visibility,
} from "./fields.ts";
import { LIMITS } from "./limits.ts";
import { requester } from "./requester.ts";
import { scalar, step } from "./steps.ts";
import { seed, templateFile } from "./templates.ts";

export const testType = z.enum(["actionEval", "retriEval", "compositeEval"]);

const tags = z.record(z.string(), scalar);

/** An agent's final text. YAML reads `answer: 1250` as a number. */
const answer = z.union([z.string(), z.number().transform(String)], { error: "expected the text of an answer" });

export const nearMiss = z.strictObject({
  reason: z.string(),
  steps: z.array(step).default([]),
  answer: answer.optional(),
});

/** One service of a test's environment. `template` is a template's id, `name` or `service:name`. */
const testTemplate = z.object({ template: name, user: optional(userId) });

/** A test as requests and suite files give it. Where two spellings are in use, both are accepted. */
export const testItem = z.object({
  id: optional(userId).describe("In a suite file: a short key, from which the test's UUID is derived"),
  test_id: optional(id).describe("The name that reports and filters use; by default `id`"),
  name,
  prompt: optional(z.string()),
  description: optional(z.string()).describe("Serves as the prompt where there is none"),
  type: optional(testType),
  expected_output: optional(jsonObject),
  expectedOutput: optional(jsonObject),
  assertions: optional(z.array(z.unknown())).describe("Short for `expected_output: {assertions}`"),
  environmentTemplate: optional(id),
  seed_template: optional(id),
  impersonateUserId: optional(userId),
  impersonate_user_id: optional(userId),
  templates: optional(z.array(testTemplate).min(1)).describe("For an environment of several services"),
  setup: optional(seed).describe("Rows to add to the templates, by table name: `messages` or `slack.messages`"),
  actors: optional(actorScripts),
  user: optional(requester),
  clock: optional(instant).describe("The initial time of the environment's clock; by default, the templates'"),
  system_prompt: optional(z.string()).describe("Instructions that the runner adds to the agent's system prompt"),
  tags: optional(tags),
  metadata: z.unknown().optional().describe("Any JSON value; stored and returned unchanged"),
  solution: optional(z.array(step)),
  answer: optional(answer).describe("The solution's final text"),
  near_misses: optional(z.array(nearMiss)),
});

const testItems = z.array(testItem).max(LIMITS.testsPerSuite, `a suite has at most ${LIMITS.testsPerSuite} tests`);

/** What a suite's tests inherit. */
const suiteDefaults = {
  templateService: optional(service),
  templateName: optional(name),
  impersonateUserId: optional(userId),
  ignore_fields: optional(z.record(z.string(), z.array(z.string()))),
  closedWorld: optional(z.boolean()),
};

export const createTestSuiteRequest = z.object({
  name,
  description: optional(description),
  visibility: optional(visibility),
  ...suiteDefaults,
  tests: optional(testItems),
});

/** A suite in a file. */
export const suiteFile = createTestSuiteRequest.extend({
  format: optional(z.literal(1)),
  service: optional(service),
  tests: testItems,
});

export const createTestsRequest = z.object({ tests: testItems, defaultEnvironmentTemplate: optional(id) });

export const test = z.object({
  id: z.string(),
  suite_id: z.string(),
  test_id: z.string().nullable(),
  name: z.string(),
  prompt: z.string(),
  type: testType,
  seed_template: z.string(),
  impersonate_user_id: z.string().nullable(),
  templates: z.array(z.object({ service, template: z.string(), user: z.string().nullable() })),
  setup: seed.optional(),
  actors: actorScripts.optional(),
  user: requester.optional(),
  clock: z.string().optional(),
  system_prompt: z.string().optional(),
  expected_output: jsonObject,
  tags,
  metadata: z.unknown().optional(),
  solution: z.array(step).nullable(),
  answer: z.string().optional().describe("The solution's final text"),
  near_misses: z.array(nearMiss),
  created_at: z.string(),
  updated_at: z.string(),
});

export const suite = z.object({
  id: z.string(),
  suiteId: z.string().describe("The same as `id`"),
  name: z.string(),
  description: z.string(),
  owner: z.string(),
  visibility,
  builtIn: z.boolean(),
  shadowed: z.literal(true).optional().describe("In a list: its name resolves to another owner's suite"),
  testCount: z.int(),
  created_at: z.string(),
  updated_at: z.string(),
});

export const listTestSuitesQuery = z.object({
  name: z.string().max(300).optional().describe("Part of the name, in any case; `%` and `_` are wildcards"),
  id: z.string().optional(),
  visibility: z.string().optional(),
});

export const suiteList = z.object({ testSuites: z.array(suite) });
export const testList = z.object({ tests: z.array(test) });
export const listTestsQuery = pageQuery.extend({
  service: service.optional(),
  search: z.string().max(300).optional().describe("Words of the `test_id`, name or prompt; A to Z in any case"),
});
export const testPage = testList.extend({ nextCursor });
export const expandedSuite = suite.extend(testList.shape);
export const suitePrompts = z.object({ tests: z.array(test.pick({ id: true, prompt: true })) });

const source = z.string().max(2000).optional().describe("The file it came from, for error messages");

const importedFiles = {
  templates: z.array(templateFile.extend({ source })).max(LIMITS.filesPerImportRequest).default([]),
  suites: z.array(suiteFile.extend({ source })).max(LIMITS.filesPerImportRequest).default([]),
  replace: z.boolean().default(false).describe("Let a template replace a built-in of the same name"),
};

/** A part of an import. Its suites' tests are appended to those that earlier parts gave under the same suite name. */
export const stageImportRequest = z.object(importedFiles);

export const commitImportRequest = z.object({
  suites: z
    .array(suiteFile.omit({ tests: true }).extend({ digest: id.describe("Identifies the suite's content") }))
    .max(LIMITS.filesPerImportRequest)
    .default([]),
  dryRun: z.boolean().default(false).describe("Report each suite's status and store nothing"),
});

/** Templates and suites that are stored together or not at all. Suites are later listed in this order. */
export const importRequest = z.object({
  ...importedFiles,
  dryRun: z.boolean().default(false).describe("Check everything and store nothing"),
});

const imported = z.object({
  id: z.string(),
  name: z.string(),
  status: z.enum(["created", "updated", "unchanged", "kept"]).describe("`kept`: the built-in was not replaced"),
});

export const importResponse = z.object({ templates: z.array(imported), suites: z.array(imported) });

export type Test = z.infer<typeof test>;
export type Suite = z.infer<typeof suite>;
export type SuiteFile = z.output<typeof suiteFile>;
