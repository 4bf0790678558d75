import type { SerializedSeed } from "../protocol/files.ts";
import { HttpError } from "../protocol/http-error.ts";
import type { TemplateFile } from "../protocol/templates.ts";
import type { Catalogue } from "./catalogue.ts";
import { commit, FORMAT, type Statement } from "./database.ts";
import type { FileOwner } from "./files.ts";
import { templates } from "./schema.ts";
import { getSeedKey, type TemplateRecord } from "./templates.ts";

export type TemplateFields = Omit<TemplateFile, "tables"> & { schemaName?: string };

/** A template that has been validated and is not stored yet. */
export interface ValidatedTemplate {
  record: TemplateRecord;
  /** Its rows, as stored. */
  document: Uint8Array;
  fileHashes: string[];
  /** The owners of its files, whose references it copies when it is saved. */
  fileOwners: FileOwner[];
}

export function createTemplateDraft(
  owner: string,
  fields: TemplateFields,
  { document, digest, rowCounts, fileHashes }: SerializedSeed,
  fileOwners: FileOwner[],
): ValidatedTemplate {
  const record = {
    id: crypto.randomUUID(),
    format: FORMAT,
    owner,
    visibility: fields.visibility ?? "private",
    service: fields.service,
    name: fields.name,
    schemaName: fields.schemaName ?? fields.name,
    description: fields.description ?? null,
    defaultUser: fields.defaultUser ?? null,
    clock: fields.clock ? new Date(fields.clock).toISOString() : null,
    rowCounts,
    hasFiles: fileHashes.length > 0,
    digest,
    importId: null,
    createdAt: new Date().toISOString(),
  };
  return { record: withVersion(record, fields.version ?? "v1"), document, fileHashes, fileOwners };
}

export function withVersion(record: Omit<TemplateRecord, "version" | "identity">, version: string): TemplateRecord {
  const identity = JSON.stringify([record.owner, record.service, record.name, version]);
  return { ...record, version, identity: (record.importId ?? "") + identity };
}

export function getNextVersion(versions: TemplateRecord[]): string {
  const numbers = versions.map(({ version }) => Number(/^v(\d{1,9})$/.exec(version)?.[1] ?? 0));
  return `v${Math.max(0, ...numbers) + 1}`;
}

/** Stores templates, and `otherStatements` in the same transaction. */
export async function saveTemplates(
  catalogue: Catalogue,
  drafts: ValidatedTemplate[],
  otherStatements: Statement[] = [],
): Promise<void> {
  const { database, store, files } = catalogue;
  for (const { record } of drafts) await checkVersionIsUnused(catalogue, record);
  const statements = drafts.flatMap(({ record, fileHashes, fileOwners }) => [
    database.insert(templates).values(record).onConflictDoNothing({ target: templates.id }),
    ...fileOwners.map((fileOwner) => files.buildCopyStatement(fileOwner, `template:${record.id}`, fileHashes)),
  ]);
  // The rows are written first, so that no listed template lacks them.
  for (const { record, document } of drafts) await store.put(getSeedKey(record.id), document);
  try {
    await commit(database, [...statements, ...otherStatements]).finally(() => catalogue.templates.invalidateCache());
  } catch (error) {
    // After any other error the transaction may have been committed, so the rows must stay.
    if (!String(error).includes("SQLITE_CONSTRAINT")) throw error;
    for (const { record } of drafts) await store.delete([getSeedKey(record.id)]);
    // A concurrent request may have stored the same version.
    for (const { record } of drafts) await checkVersionIsUnused(catalogue, record);
    throw error;
  }
}

async function checkVersionIsUnused(
  catalogue: Catalogue,
  { owner, service, name, version, identity }: TemplateRecord,
): Promise<void> {
  const sameNameTemplates = await catalogue.templates.listByName(owner, name, service);
  if (sameNameTemplates.some((template) => template.identity === identity)) {
    throw new HttpError(409, `${service} template "${name}" already has a version "${version}"; give another version`);
  }
}
