import { createHash } from "node:crypto";
import { v5 as uuidv5 } from "uuid";
import type { z } from "zod";
import { ADMIN, BUILT_IN, type Statement } from "../../catalogue/database.ts";
import type { SuiteRecord } from "../../catalogue/suites.ts";
import { getNextVersion, saveTemplates, type ValidatedTemplate, withVersion } from "../../catalogue/template-drafts.ts";
import type { TemplateRecord } from "../../catalogue/templates.ts";
import { HttpError, withErrorContext } from "../../protocol/http-error.ts";
import type { importRequest, importResponse, SuiteFile, Test } from "../../protocol/suites.ts";
import type { TemplateFile } from "../../protocol/templates.ts";
import { mapCollectingErrors } from "./validation/errors.ts";
import { createSuiteRecord, type TestItem, validateTests } from "./validation/suites.ts";
import { type ImportContext, validateTemplateFile } from "./validation/templates.ts";

type Bundle = z.output<typeof importRequest>;
type Report = z.output<typeof importResponse>;
type Outcome = Report["templates"][number];

interface SuitePlan {
  outcome: Outcome;
  statements: Statement[];
}

/** Validates templates and suites, and then stores them in one transaction. It is idempotent. */
export async function importBundle(context: ImportContext, bundle: Bundle): Promise<Report> {
  const { catalogue } = context;
  checkDistinct("template", bundle.templates, ({ service, name }) => `${service}:${name}`);
  checkDistinct("suite", bundle.suites, ({ name }) => name);
  catalogue.templates.invalidateCache();

  const templates = await mapCollectingErrors(bundle.templates, (file) =>
    withErrorContext(file.source, () => planTemplate(context, file, bundle.replace)),
  );
  const drafts = templates.flatMap(({ draft }) => draft ?? []);

  const suites = await mapCollectingErrors(bundle.suites, ({ source, ...file }) =>
    withErrorContext(source, () => planSuite(context, file, drafts)),
  );
  if (!bundle.dryRun) {
    // Lists are newest first, so the first in the bundle is stored last.
    await saveTemplates(
      catalogue,
      drafts.toReversed(),
      suites.toReversed().flatMap(({ statements }) => statements),
    );
    catalogue.suites.invalidateCache();
    await catalogue.files.releaseStaleUploads();
  }
  return { templates: templates.map(({ outcome }) => outcome), suites: suites.map(({ outcome }) => outcome) };
}

export function checkDistinct<Item extends { source?: string }>(
  kind: string,
  items: Item[],
  getName: (item: Item) => string,
): void {
  for (const [name, duplicates] of Map.groupBy(items, getName)) {
    if (duplicates.length === 1) continue;
    const sources = duplicates.flatMap(({ source }) => source ?? []).join(" and ");
    throw new HttpError(400, `the ${kind} "${name}" is given twice${sources && `, in ${sources}`}`);
  }
}

/** By default, the admin's imports and the built-ins are public, and other keys' imports are private. */
function withVisibility<File extends Pick<SuiteFile, "visibility">>(owner: string, file: File): File {
  return { ...file, visibility: file.visibility ?? (owner === ADMIN || owner === BUILT_IN ? "public" : "private") };
}

export async function planTemplate(
  context: ImportContext,
  file: TemplateFile,
  replace: boolean,
  importId: string | null = null,
): Promise<{ outcome: Outcome; draft?: ValidatedTemplate }> {
  const { catalogue, owner } = context;
  const { name } = file;
  const draft = await validateTemplateFile(context, withVisibility(owner, file));
  const sameNameTemplates = await catalogue.templates.listByName(owner, name, file.service);
  const ownVersions = sameNameTemplates.filter((template) => template.owner === owner);
  const builtIn = sameNameTemplates.find((template) => template.owner === BUILT_IN);
  if (builtIn && ownVersions.length === 0 && !replace) return { outcome: { id: builtIn.id, name, status: "kept" } };

  const current = file.version ? ownVersions.find(({ version }) => version === file.version) : ownVersions[0];
  if (current && hasSameContent(current, draft.record))
    return { outcome: { id: current.id, name, status: "unchanged" } };

  const record = withVersion({ ...draft.record, importId }, file.version ?? getNextVersion(ownVersions));
  return {
    outcome: { id: record.id, name, status: ownVersions.length > 0 ? "updated" : "created" },
    draft: { ...draft, record },
  };
}

function hasSameContent(a: TemplateRecord, b: TemplateRecord): boolean {
  const fields = ["digest", "description", "defaultUser", "clock", "visibility"] as const;
  return fields.every((field) => a[field] === b[field]);
}

/** A suite's id follows from its name. For the admin, these are the ids that the public benchmark has on every server. */
export function createImportedSuite(owner: string, file: Omit<SuiteFile, "tests">): SuiteRecord {
  const id = uuidv5(`suite:${owner}:${file.name.toWellFormed()}`, uuidv5.DNS);
  return createSuiteRecord(owner, id, withVisibility(owner, file));
}

export function createTestIdFactory({ owner, name }: SuiteRecord): (item: TestItem) => string {
  const scope = owner === ADMIN ? name : `${owner}:${name}`;
  return (item) => uuidv5(`test:${scope}:${item.id ?? item.name}`.toWellFormed(), uuidv5.DNS);
}

/** The statements that replace the stored suite, unless it has the same digest. */
export async function planReplacement(
  { catalogue: { suites } }: ImportContext,
  suite: SuiteRecord,
  tests: Test[],
): Promise<SuitePlan> {
  const { id, name } = suite;
  const current = await suites.find(id);
  if (current?.digest === suite.digest) return { outcome: { id, name, status: "unchanged" }, statements: [] };
  return {
    outcome: { id, name, status: current ? "updated" : "created" },
    statements: suites.buildReplaceStatements(suite, tests),
  };
}

async function planSuite(context: ImportContext, file: SuiteFile, unsaved: ValidatedTemplate[]): Promise<SuitePlan> {
  const digest = createHash("sha256").update(JSON.stringify(file)).digest("hex");
  const suite = { ...createImportedSuite(context.owner, file), digest };
  const tests = await validateTests(file.tests, {
    ...context,
    suite,
    unsaved,
    createTestId: createTestIdFactory(suite),
  });
  return planReplacement(context, suite, tests);
}
