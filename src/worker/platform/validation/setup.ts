import { hash } from "node:crypto";
import { LRUCache } from "lru-cache";
import type { FileReference } from "../../../catalogue/files.ts";
import type { ValidatedTemplate } from "../../../catalogue/template-drafts.ts";
import type { TemplateRecord } from "../../../catalogue/templates.ts";
import type { ResolvedSetup } from "../../../environment/lifecycle/setup.ts";
import type { StoredFile } from "../../../protocol/files.ts";
import { HttpError, withErrorContext } from "../../../protocol/http-error.ts";
import { suggestName } from "../../../protocol/suggest.ts";
import type { Test } from "../../../protocol/suites.ts";
import { computeSetupWrites } from "../../../service-kit/seed-setup.ts";
import type { Seed, Service } from "../../../service-kit/service.ts";
import type { ImportContext } from "./templates.ts";

export interface SetupContext extends ImportContext {
  /** Templates that will be stored along with the tests. */
  unsaved?: ValidatedTemplate[];
}

type Setup = NonNullable<Test["setup"]>;

/** By template ids and `setup`. A test stores only `setup`, because a template's name follows its new versions. */
const setupCache = new LRUCache<string, ResolvedSetup>({
  maxSize: 16_000_000,
  sizeCalculation: ({ writes }, key) => key.length + JSON.stringify(writes).length,
});

/**
 * Returns the writes that add a test's `setup` rows to `templates`, and stages the rows' inline files.
 * @throws HttpError that names the service, table, row and column of each invalid value.
 */
export async function resolveSetup(
  context: SetupContext,
  templates: TemplateRecord[],
  setup: Setup,
): Promise<ResolvedSetup> {
  const cacheKey = JSON.stringify([templates.map(({ id }) => id), setup]);
  const cached = setupCache.get(cacheKey);
  if (cached) return cached;

  const services = await Promise.all(templates.map(({ service }) => context.services.load(service)));
  const entries = Object.entries(setup).map(([name, rows]) => ({ ...resolveTable(name, services), rows }));
  const resolved: ResolvedSetup = { writes: [], files: [] };
  for (const [service, tables] of Map.groupBy(entries, ({ service }) => service)) {
    const seed: Record<string, unknown[]> = {};
    for (const { table, rows } of tables) seed[table] = [...(seed[table] ?? []), ...rows];
    const template = templates[services.indexOf(service)] as TemplateRecord;
    const { writes, files } = await withErrorContext(`setup of ${service.name}`, () =>
      resolveServiceSetup(context, service, template, seed),
    );
    resolved.writes.push(...writes);
    resolved.files.push(...files);
  }
  // A staged file expires, and belongs to one key.
  if (resolved.files.length === 0) setupCache.set(cacheKey, resolved);
  return resolved;
}

/** @param name A table as a spec names it: `messages` or `slack.messages`. */
function resolveTable(name: string, services: Service[]): { service: Service; table: string } {
  const tables = services.flatMap((service) =>
    service.tables.map(({ name: table }) => ({ service, table, qualifiedName: `${service.name}.${table}` })),
  );
  const [match, ...others] = tables.filter(({ table, qualifiedName }) => name === table || name === qualifiedName);
  if (!match) {
    const names = tables.map(({ table, qualifiedName }) => (name.includes(".") ? qualifiedName : table));
    throw new HttpError(400, `setup: unknown table "${name}"${suggestName(name, names)}`);
  }
  if (others.length === 0) return match;
  const choices = [match, ...others].map(({ qualifiedName }) => `"${qualifiedName}"`);
  throw new HttpError(400, `setup: several services have a table "${name}"; write ${choices.join(" or ")}`);
}

async function resolveServiceSetup(
  { catalogue, owner, unsaved }: SetupContext,
  service: Service,
  { id, hasFiles }: TemplateRecord,
  setup: Record<string, unknown[]>,
): Promise<ResolvedSetup> {
  const draft = unsaved?.find(({ record }) => record.id === id);
  const seed: Seed = draft
    ? JSON.parse(new TextDecoder().decode(draft.document)).tables
    : await catalogue.templates.getSeed(id);
  const findTemplateFile = async (sha256: string): Promise<StoredFile | undefined> => {
    if (draft) return draft.fileHashes.includes(sha256) ? catalogue.files.findStaged(owner, sha256) : undefined;
    return hasFiles ? (await catalogue.templates.getFiles(id)).get(sha256) : undefined;
  };
  const inlineFiles = new Map<string, FileReference>();
  const writes = await computeSetupWrites(service, seed, setup, async (source) => {
    if ("sha256" in source) {
      const file = await findTemplateFile(source.sha256);
      if (file) return file;
      throw new HttpError(400, `the template has no file with the sha256 ${source.sha256}; use {text} or {base64}`);
    }
    const bytes = "text" in source ? Buffer.from(source.text) : Buffer.from(source.base64, "base64");
    const sha256 = hash("sha256", bytes);
    if (!inlineFiles.has(sha256)) inlineFiles.set(sha256, await catalogue.files.stage(owner, sha256, [bytes]));
    return inlineFiles.get(sha256);
  });
  return { writes, files: [...inlineFiles.values()] };
}
