import { and, desc, eq, isNotNull, isNull, notExists, or, type SQL, sql } from "drizzle-orm";
import { LRUCache } from "lru-cache";
import type { Row } from "../protocol/diff.ts";
import { HttpError } from "../protocol/http-error.ts";
import type { ServiceName } from "../protocol/services.ts";
import type { Template } from "../protocol/templates.ts";
import { TtlCache, waitForCacheExpiry } from "./cache.ts";
import { ADMIN, BUILT_IN, type Database, isInList } from "./database.ts";
import type { FileReference, Files } from "./files.ts";
import type { GarbageCollector } from "./garbage.ts";
import { normalizeEnvironmentId, parseUuid } from "./id-codec.ts";
import type { ObjectStore } from "./object-store.ts";
import { objects, templates } from "./schema.ts";

export type TemplateRecord = Omit<typeof templates.$inferSelect, "sequenceNumber">;

/** Rows by table name. */
type Seed = Record<string, Row[]>;

const CACHE_BYTES = 8 * 1024 * 1024;

const QUALIFIED_NAME = /^(\w+):(.+)$/s;

export const getSeedKey = (templateId: string): string => `templates/${templateId}`;

/** Reads and deletes templates. `template-drafts.ts` creates them. */
export class Templates {
  readonly #cache = new TtlCache<TemplateRecord[]>();
  // A template never changes, so these need no expiry.
  readonly #seeds = new LRUCache<string, Seed>({ maxSize: CACHE_BYTES });
  readonly #fileCache = new LRUCache<string, Map<string, FileReference>>({ maxSize: CACHE_BYTES });
  readonly #database: Database;
  readonly #store: ObjectStore;
  readonly #garbage: GarbageCollector;
  readonly #files: Files;

  constructor(database: Database, store: ObjectStore, garbage: GarbageCollector, files: Files) {
    this.#database = database;
    this.#store = store;
    this.#garbage = garbage;
    this.#files = files;
  }

  async get(owner: string, id: string): Promise<TemplateRecord | undefined> {
    const uuid = parseUuid(id, "template");
    const [template] = await this.#selectCached(`id ${uuid}`, () => eq(templates.id, uuid));
    if (template) checkAccess(owner, template);
    return template;
  }

  /** The templates named `name` that `owner` can see, in order of precedence. */
  async listByName(owner: string, name: string, service?: ServiceName): Promise<TemplateRecord[]> {
    const found = await this.#selectCached(`name ${owner} ${name}`, () =>
      and(eq(templates.name, name), buildVisibilityFilter(owner)),
    );
    return sortByPrecedence(owner, found).filter((template) => !service || template.service === service);
  }

  async findBySchemaName(owner: string, schemaName: string): Promise<TemplateRecord | undefined> {
    const where = (): SQL | undefined => and(eq(templates.schemaName, schemaName), buildVisibilityFilter(owner));
    return sortByPrecedence(owner, await this.#selectCached(`schema ${owner} ${schemaName}`, where))[0];
  }

  /**
   * Resolves a template's id, `name` or `service:name` to its parts, one for each service. A reference that names a
   * service, or comes with `defaultService`, selects only that part. The templates in `unsaved` take precedence.
   */
  async resolveParts(
    owner: string,
    reference: string,
    defaultService?: ServiceName,
    unsaved: TemplateRecord[] = [],
  ): Promise<TemplateRecord[]> {
    if (normalizeEnvironmentId(reference)) {
      const template = await this.get(owner, reference);
      if (!template) return [];
      return template.service === defaultService ? [template] : this.listParts(owner, template);
    }
    const [, prefix, name] = QUALIFIED_NAME.exec(reference) ?? [];
    const qualified = name === undefined ? [] : await this.#findByName(owner, name, prefix, unsaved);
    return qualified.length > 0 ? qualified : this.#findByName(owner, reference, defaultService, unsaved);
  }

  /** Like `resolveParts`, for the first part. */
  async resolve(owner: string, reference: string, service?: ServiceName): Promise<TemplateRecord | undefined> {
    return (await this.resolveParts(owner, reference, service))[0];
  }

  /** Returns `template` and its other parts: those of the same version, else the newest. */
  async listParts(owner: string, template: TemplateRecord): Promise<TemplateRecord[]> {
    const candidates = await this.listByName(owner, template.name);
    return selectParts(template, [...candidates.filter(({ version }) => version === template.version), ...candidates]);
  }

  async #findByName(
    owner: string,
    name: string,
    service: ServiceName | undefined,
    unsaved: TemplateRecord[],
  ): Promise<TemplateRecord[]> {
    const found = [...unsaved, ...(await this.listByName(owner, name))].filter(
      (template) => template.name === name && (!service || template.service === service),
    );
    return found[0] ? selectParts(found[0], found) : [];
  }

  /** Newest first. Unless `versions` is `all`, only the template that each name resolves to. */
  async list(owner: string, versions: "newest" | "all" = "newest"): Promise<TemplateRecord[]> {
    const all = await this.#select(buildVisibilityFilter(owner));
    if (versions === "all") return all;
    const byName = Map.groupBy(sortByPrecedence(owner, all), ({ service, name }) => `${service}:${name}`);
    return all.filter((template) => byName.get(`${template.service}:${template.name}`)?.[0] === template);
  }

  async getSeed(id: string): Promise<Seed> {
    const cached = this.#seeds.get(id);
    if (cached) return cached;
    const object = await this.#store.get(getSeedKey(id));
    if (!object) throw new HttpError(400, `template not found: ${id}`);
    const { tables } = await object.json<{ tables: Seed }>();
    this.#seeds.set(id, tables, { size: object.size });
    return tables;
  }

  async getFiles(id: string): Promise<Map<string, FileReference>> {
    const cached = this.#fileCache.get(id);
    if (cached) return cached;
    const files = await this.#files.listByOwner(`template:${id}`);
    this.#fileCache.set(id, files, {
      size: files.values().reduce((sum, file) => sum + 300 + (file.text?.length ?? 0), 1),
    });
    return files;
  }

  async delete(ids: string[]): Promise<void> {
    await this.#database.update(templates).set({ identity: null }).where(isInList(templates.id, ids));
    this.invalidateCache();
    await waitForCacheExpiry();
    await this.purge();
  }

  /** Removes the rows and files of deleted templates that no Durable Object uses. */
  async purge(): Promise<void> {
    const dependentObjects = this.#database
      .select({ objectNumber: objects.objectNumber })
      .from(objects)
      .where(sql`instr(${objects.poolKey}, ${templates.id})`);
    const isUnused = and(isNull(templates.identity), notExists(dependentObjects));
    await this.#garbage.commitAndCollect([this.#database.delete(templates).where(isUnused)]);
  }

  /** Call after any write. */
  invalidateCache(): void {
    this.#cache.clear();
  }

  async #selectCached(key: string, where: () => SQL | undefined): Promise<TemplateRecord[]> {
    const load = async (): Promise<TemplateRecord[] | undefined> => {
      const found = await this.#select(where());
      return found.length > 0 ? found : undefined;
    };
    return (await this.#cache.getOrLoad(key, load)) ?? [];
  }

  #select(where: SQL | undefined): Promise<TemplateRecord[]> {
    return this.#database
      .select()
      .from(templates)
      .where(and(where, isNotNull(templates.identity), isNull(templates.importId)))
      .orderBy(desc(templates.sequenceNumber));
  }
}

export function serializeTemplate(record: TemplateRecord): Template {
  const { id, service, name, description, version, schemaName, owner, visibility } = record;
  const { defaultUser, clock, rowCounts, createdAt } = record;
  const builtIn = owner === BUILT_IN;
  return {
    id,
    service,
    name,
    description,
    version,
    schemaName,
    owner,
    visibility,
    builtIn,
    defaultUser,
    clock,
    rowCounts,
    createdAt,
  };
}

export function isVisibleTo(owner: string, resource: { owner: string; visibility: string }): boolean {
  return resource.visibility === "public" || resource.owner === owner;
}

export function checkAccess(owner: string, resource: { owner: string; visibility: string }): void {
  if (!isVisibleTo(owner, resource)) throw new HttpError(403, "unauthorized");
}

export function checkOwner(owner: string, resource: { owner: string }): void {
  if (resource.owner === BUILT_IN)
    throw new HttpError(403, "unauthorized: built-in templates and suites cannot be changed");
  if (resource.owner !== owner) throw new HttpError(403, "unauthorized");
}

/** The parts of one template share an owner, a name and a schema name. Returns the first of each service. */
function selectParts(first: TemplateRecord, sameName: TemplateRecord[]): TemplateRecord[] {
  const parts = sameName.filter(({ owner, schemaName }) => owner === first.owner && schemaName === first.schemaName);
  return Array.from(
    Map.groupBy([first, ...parts], ({ service }) => service).values(),
    ([part]) => part as TemplateRecord,
  );
}

function buildVisibilityFilter(owner: string): SQL | undefined {
  return or(eq(templates.owner, owner), eq(templates.visibility, "public"));
}

/** The caller's, the admin's, the built-in, then other keys' resources, so that no key can shadow a name for others. */
export function getPrecedenceRank(owner: string, resource: { owner: string }): number {
  return [owner, ADMIN, BUILT_IN, resource.owner].indexOf(resource.owner);
}

export function sortByPrecedence<Resource extends { owner: string }>(
  owner: string,
  newestFirst: Resource[],
): Resource[] {
  return newestFirst.toSorted((a, b) => getPrecedenceRank(owner, a) - getPrecedenceRank(owner, b));
}
