import type { Statement } from "../../catalogue/database.ts";
import { parseUuid } from "../../catalogue/id-codec.ts";
import * as imports from "../../catalogue/imports.ts";
import { saveTemplates, type ValidatedTemplate } from "../../catalogue/template-drafts.ts";
import { HttpError, withErrorContext } from "../../protocol/http-error.ts";
import type { SuiteFile } from "../../protocol/suites.ts";
import type { Handlers, Platform } from "./handlers.ts";
import { checkDistinct, createImportedSuite, createTestIdFactory, planReplacement, planTemplate } from "./import.ts";
import { mapCollectingErrors } from "./validation/errors.ts";
import { listRequestedTemplates, validateTests } from "./validation/suites.ts";

/** The id includes the owner, so that no key can reach another's import. */
function getImportId({ owner }: Platform, uuid: string): string {
  return `${owner}:${parseUuid(uuid, "import")}`;
}

/** Validates a part of a suite, and returns the statements that append it to the staged tests. */
async function planTests(
  platform: Platform,
  importId: string,
  file: SuiteFile,
  unsaved: ValidatedTemplate[],
): Promise<Statement[]> {
  const { catalogue } = platform;
  const record = createImportedSuite(platform.owner, file);
  const testSetId = imports.getTestSetId(importId, record.id);
  const suite = { ...record, testCount: await catalogue.suites.countTests(testSetId) };
  const names = file.tests
    .flatMap((item) => listRequestedTemplates(item, suite.defaults))
    .flatMap(({ template }) => [template, template.slice(template.indexOf(":") + 1)]);
  const staged = await imports.listStagedTemplates(catalogue, importId, [...new Set(names)]);
  const createTestId = createTestIdFactory(suite);
  const tests = await validateTests(file.tests, { ...platform, suite, unsaved, staged, createTestId });
  const duplicateId = await catalogue.suites.findDuplicateId(
    testSetId,
    tests.map(({ id }) => id),
  );
  const index = tests.findIndex(({ id }) => id === duplicateId);
  const duplicate = file.tests[index];
  if (duplicate)
    throw new HttpError(400, `tests[${index}]: an earlier test is "${duplicate.id ?? duplicate.name}" too`);
  return catalogue.suites.buildInsertStatements(testSetId, tests);
}

export const stagedImportHandlers = {
  async stageImport(platform, { params, body }) {
    const { catalogue } = platform;
    const importId = getImportId(platform, params.id);
    await imports.checkImportIsOpen(catalogue, importId);
    await imports.touchImport(catalogue, importId);
    const staged = await imports.listStagedTemplates(
      catalogue,
      importId,
      body.templates.map(({ name }) => name),
    );
    const allTemplates: { service: string; name: string; source?: string }[] = [...staged, ...body.templates];
    checkDistinct("template", allTemplates, ({ service, name }) => `${service}:${name}`);
    checkDistinct("suite", body.suites, ({ name }) => name);
    const templates = await mapCollectingErrors(body.templates, (file) =>
      withErrorContext(file.source, () => planTemplate(platform, file, body.replace, importId)),
    );
    const drafts = templates.flatMap(({ draft }) => draft ?? []);
    const statements = await mapCollectingErrors(body.suites, ({ source, ...file }) =>
      withErrorContext(source, () => planTests(platform, importId, file, drafts)),
    );
    await saveTemplates(catalogue, drafts, statements.flat());
    return { templates: templates.map(({ outcome }) => outcome) };
  },

  async commitImport(platform, { params, body }) {
    const { catalogue, owner } = platform;
    const importId = getImportId(platform, params.id);
    await imports.checkImportExists(catalogue, importId);
    checkDistinct(
      "suite",
      body.suites.map(({ name }) => ({ name, source: undefined })),
      ({ name }) => name,
    );
    const plans = await mapCollectingErrors(body.suites, ({ digest, ...file }) => {
      const suite = createImportedSuite(owner, file);
      return planReplacement(platform, { ...suite, digest, testSetId: imports.getTestSetId(importId, suite.id) }, []);
    });
    // Lists are newest first, so the first suite is stored last.
    const statements = plans.toReversed().flatMap((plan) => plan.statements);
    if (!body.dryRun) await imports.commitImport(catalogue, importId, statements);
    await imports.deleteImport(catalogue, importId);
    await catalogue.files.releaseStaleUploads();
    return { suites: plans.map(({ outcome }) => outcome) };
  },

  async deleteImport(platform, { params }) {
    await imports.deleteImport(platform.catalogue, getImportId(platform, params.id));
    return { id: parseUuid(params.id, "import"), status: "deleted" };
  },
} satisfies Partial<Handlers>;
