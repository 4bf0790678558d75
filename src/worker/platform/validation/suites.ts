import type { z } from "zod";
import { compileSpec } from "../../../assertions/index.ts";
import { FORMAT } from "../../../catalogue/database.ts";
import { normalizeEnvironmentId } from "../../../catalogue/id-codec.ts";
import type { SuiteDefaults } from "../../../catalogue/schema.ts";
import type { SuiteRecord } from "../../../catalogue/suites.ts";
import type { TemplateRecord } from "../../../catalogue/templates.ts";
import { checkRequester } from "../../../environment/requester/script.ts";
import { checkActorScripts } from "../../../environment/scripts/triggers.ts";
import { createTooLargeError } from "../../../protocol/body.ts";
import { HttpError, withErrorContext } from "../../../protocol/http-error.ts";
import { LIMITS } from "../../../protocol/limits.ts";
import type { SuiteFile, Test, testItem } from "../../../protocol/suites.ts";
import { mapCollectingErrors } from "./errors.ts";
import { resolveSetup, type SetupContext } from "./setup.ts";

export type TestItem = z.output<typeof testItem>;

export interface TestValidationContext extends SetupContext {
  suite: SuiteRecord;
  /** Templates that earlier parts of the same import have staged. */
  staged?: TemplateRecord[];
  createTestId?(item: TestItem): string;
}

type ResolveTemplate = (reference: string, service: string | undefined) => Promise<TemplateRecord[]>;

export function createSuiteRecord(owner: string, id: string, file: Omit<SuiteFile, "tests">): SuiteRecord {
  const now = new Date().toISOString();
  return {
    id,
    format: FORMAT,
    owner,
    visibility: file.visibility ?? "private",
    name: file.name,
    description: file.description ?? "",
    defaults: {
      template: file.templateName,
      service: file.templateService ?? file.service,
      user: file.impersonateUserId,
      ignoreFields: file.ignore_fields,
      closedWorld: file.closedWorld,
    },
    digest: null,
    testSetId: crypto.randomUUID(),
    testCount: 0,
    createdAt: now,
    updatedAt: now,
  };
}

/** Validates tests against their templates' tables, and fills in what they inherit. */
export async function validateTests(items: TestItem[], context: TestValidationContext): Promise<Test[]> {
  if (context.suite.testCount + items.length > LIMITS.testsPerSuite) {
    throw new HttpError(413, `a suite has at most ${LIMITS.testsPerSuite} tests`);
  }
  const { catalogue, suite, unsaved = [], staged = [] } = context;
  const unpublished = [...unsaved.map(({ record }) => record), ...staged];
  const lookups = new Map<string, ReturnType<ResolveTemplate>>();
  const resolveTemplate: ResolveTemplate = (reference, service) =>
    lookups.getOrInsertComputed(`${service} ${reference}`, () =>
      catalogue.templates.resolveParts(suite.owner, reference, service, unpublished),
    );
  const testIds = new Set<string>();
  return mapCollectingErrors(items, async (item, index) => {
    const [errorPath, label] = [`tests[${index}]`, item.id ?? item.name];
    const test = await withErrorContext(
      errorPath,
      () => validateTest(item, context, resolveTemplate),
      ` (in "${label}")`,
    );
    if (testIds.has(test.id)) throw new HttpError(400, `${errorPath}: an earlier test is "${label}" too`);
    testIds.add(test.id);
    return test;
  });
}

async function validateTest(
  item: TestItem,
  context: TestValidationContext,
  resolveTemplate: ResolveTemplate,
): Promise<Test> {
  const { suite, createTestId } = context;
  const resolved = await resolveTemplates(item, suite.defaults, resolveTemplate);
  const spec = buildSpec(item, suite.defaults);
  const specContext = await context.services.loadSpecContext(resolved.map(({ service }) => service));
  await withErrorContext("invalid DSL", () => compileSpec(spec, ...specContext));
  if (item.actors)
    await checkActorScripts(item.actors, await context.services.loadAll(resolved.map(({ service }) => service)));
  if (item.user) await checkRequester(item.user);
  const now = new Date().toISOString();
  const test: Test = {
    id: createTestId?.(item) ?? crypto.randomUUID(),
    suite_id: suite.id,
    test_id: item.test_id ?? item.id ?? null,
    name: item.name,
    prompt: item.prompt ?? item.description ?? item.name,
    type: item.type ?? "actionEval",
    seed_template: resolved[0]?.record.name ?? "",
    impersonate_user_id: resolved[0]?.user ?? null,
    templates: resolved.map(({ record: _, ...template }) => template),
    setup: item.setup,
    actors: item.actors,
    clock: item.clock && new Date(item.clock).toISOString(),
    user: item.user,
    system_prompt: item.system_prompt,
    expected_output: spec,
    tags: item.tags ?? {},
    metadata: item.metadata,
    solution: item.solution ?? (item.answer === undefined ? null : []),
    answer: item.answer,
    near_misses: item.near_misses ?? [],
    created_at: now,
    updated_at: now,
  };
  if (Buffer.byteLength(JSON.stringify(test)) > LIMITS.testBytes)
    throw createTooLargeError("the test", LIMITS.testBytes);
  const templates = resolved.map(({ record }) => record);
  if (test.setup) await resolveSetup(context, templates, test.setup);
  return test;
}

type ResolvedTemplate = Test["templates"][number] & { record: TemplateRecord };

export function listRequestedTemplates(item: TestItem, defaults: SuiteDefaults): NonNullable<TestItem["templates"]> {
  const reference = item.environmentTemplate || item.seed_template || defaults.template;
  const user = item.impersonateUserId ?? item.impersonate_user_id ?? defaults.user;
  return item.templates ?? (reference ? [{ template: reference, user }] : []);
}

/** An id pins a version. A name is looked up again for each environment, so it follows new versions. */
async function resolveTemplates(
  item: TestItem,
  defaults: SuiteDefaults,
  resolveTemplate: ResolveTemplate,
): Promise<ResolvedTemplate[]> {
  const requested = listRequestedTemplates(item, defaults);
  if (requested.length === 0) throw new HttpError(400, "environmentTemplate missing");

  const resolved: ResolvedTemplate[] = [];
  for (const { template, user } of requested) {
    const parts = await resolveTemplate(template, item.templates ? undefined : defaults.service);
    if (parts.length === 0) throw new HttpError(400, `template not found: "${template}"`);
    const isId = normalizeEnvironmentId(template);
    // In a list, an id is that of one part.
    for (const [index, record] of parts.slice(0, isId && item.templates ? 1 : undefined).entries()) {
      const { service, name, id } = record;
      if (resolved.some((other) => other.service === service))
        throw new HttpError(400, `templates: more than one is for the service ${service}`);
      resolved.push({ service, record, template: isId ? id : name, user: (index === 0 && user) || null });
    }
  }
  return resolved;
}

function buildSpec(item: TestItem, { ignoreFields, closedWorld }: SuiteDefaults): Record<string, unknown> {
  const candidates = [item.expected_output, item.expectedOutput, item.assertions && { assertions: item.assertions }];
  const [testValue, duplicate] = candidates.filter((spec) => spec !== undefined);
  if (!testValue) throw new HttpError(400, "expected_output missing");
  if (duplicate) throw new HttpError(400, "give only one of expected_output, expectedOutput and assertions");

  const spec: Record<string, unknown> = { ...testValue };
  if (closedWorld !== undefined) spec.closedWorld ??= closedWorld;
  if (ignoreFields) spec.ignore_fields = mergeIgnoredFields(spec.ignore_fields ?? {}, ignoreFields);
  return spec;
}

/** A malformed value is returned unchanged, so that the spec's validation reports it. */
function mergeIgnoredFields(testValue: unknown, inherited: Record<string, string[]>): unknown {
  if (typeof testValue !== "object" || Array.isArray(testValue)) return testValue;
  const merged: Record<string, unknown> = { ...testValue };
  for (const [table, columns] of Object.entries(inherited)) {
    const list = merged[table] ?? [];
    if (Array.isArray(list)) merged[table] = [...new Set([...list, ...columns])];
  }
  return merged;
}
