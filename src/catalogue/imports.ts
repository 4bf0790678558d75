// Imports that are staged in parts. Staged templates and tests are in their final tables, where no query finds them
// until the import is committed.
import { and, between, desc, eq, lt, notInArray, sql } from "drizzle-orm";
import { HttpError } from "../protocol/http-error.ts";
import type { Catalogue } from "./catalogue.ts";
import { commit, isInList, type Statement } from "./database.ts";
import { imports, suites, templateReferences, templates, tests } from "./schema.ts";
import type { TemplateRecord } from "./templates.ts";

/** An import that receives no part for this long is discarded when another one starts. */
const IDLE_TIMEOUT_MS = 3600 * 1000;

export function getTestSetId(importId: string, suiteId: string): string {
  return `${importId}:${suiteId}`;
}

/** Starts an import, or restarts its idle timeout. */
export async function touchImport(catalogue: Catalogue, id: string): Promise<void> {
  const { database } = catalogue;
  const updatedAt = Date.now();
  await database
    .insert(imports)
    .values({ id, updatedAt })
    .onConflictDoUpdate({ target: imports.id, set: { updatedAt } });
  const stale = await database
    .select()
    .from(imports)
    .where(lt(imports.updatedAt, updatedAt - IDLE_TIMEOUT_MS));
  for (const { id: staleId } of stale) await deleteImport(catalogue, staleId);
}

export async function checkImportExists({ database }: Catalogue, id: string): Promise<void> {
  if ((await database.$count(imports, eq(imports.id, id))) === 0)
    throw new HttpError(404, "import not found: it has no staged part, or has been committed or discarded");
}

/** The staged templates that have one of `names`. */
export function listStagedTemplates({ database }: Catalogue, id: string, names: string[]): Promise<TemplateRecord[]> {
  return database
    .select()
    .from(templates)
    .where(and(eq(templates.importId, id), isInList(templates.name, names)))
    .orderBy(desc(templates.sequenceNumber));
}

/** Publishes the staged templates, and runs `suiteStatements` in the same transaction. */
export async function commitImport(catalogue: Catalogue, id: string, suiteStatements: Statement[]): Promise<void> {
  const publishTemplates = catalogue.database
    .update(templates)
    .set({ importId: null, identity: sql`substr(${templates.identity}, ${id.length + 1})` })
    .where(eq(templates.importId, id));
  try {
    await commit(catalogue.database, [publishTemplates, ...suiteStatements]);
  } catch (error) {
    if (!String(error).includes("SQLITE_CONSTRAINT")) throw error;
    throw new HttpError(409, "a version of one of the import's templates was stored after it was staged; import again");
  } finally {
    catalogue.templates.invalidateCache();
    catalogue.suites.invalidateCache();
  }
}

/** Deletes what an import has staged and not published. */
export function deleteImport({ database, garbage }: Catalogue, id: string): Promise<void> {
  const published = database.select({ id: suites.testSetId }).from(suites);
  return garbage.commitAndCollect([
    database.delete(templates).where(eq(templates.importId, id)),
    ...[tests, templateReferences].map((table) =>
      database
        .delete(table)
        .where(and(between(table.testSetId, `${id}:`, `${id};`), notInArray(table.testSetId, published))),
    ),
    database.delete(imports).where(eq(imports.id, id)),
  ]);
}

/** A second import under a committed id would append to the published suites. */
export async function checkImportIsOpen({ database }: Catalogue, id: string): Promise<void> {
  if ((await database.$count(suites, between(suites.testSetId, `${id}:`, `${id};`))) > 0)
    throw new HttpError(409, "this import has been committed; use a new id");
}
