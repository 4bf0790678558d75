import type { Row } from "../protocol/diff.ts";
import type { StoredFile } from "../protocol/files.ts";
import { HttpError } from "../protocol/http-error.ts";
import { formatBytes, LIMITS } from "../protocol/limits.ts";
import { findSimilarName, suggestName } from "../protocol/suggest.ts";
import { forEachRow } from "./seed-batches.ts";
import { applySeedDefaults } from "./seed-defaults.ts";
import { SeedErrors } from "./seed-errors.ts";
import { describeExpectedValue, type FileSource, parseSeedValue } from "./seed-values.ts";
import type { Seed, Service } from "./service.ts";
import { createNullRow } from "./sql.ts";
import type { Table } from "./tables.ts";

/** Finds or stores the bytes that a seed references. Undefined for a hash that the caller has not uploaded. */
export type FileResolver = (source: Exclude<FileSource, { missing: string }>) => Promise<StoredFile | undefined>;

/**
 * Validates a seed against its service's tables, and returns its rows as an environment will store them.
 * Throws one `HttpError` that lists the errors, one on each line.
 */
export async function checkSeed(
  service: Service,
  input: Record<string, unknown[]>,
  resolveFile: FileResolver,
): Promise<Seed> {
  const errors = new SeedErrors();
  const rawSeed = selectKnownTables(service, input, errors);
  if (service.seedDefaults) applySeedDefaults(rawSeed, service.tables, service.seedDefaults);
  service.normalizeSeed?.(rawSeed);
  const seed: Seed = {};
  for (const table of service.tables) seed[table.name] = await parseRows(table, rawSeed[table.name] ?? [], errors);
  for (const table of service.tables) {
    await checkUniqueKeys(table, seed[table.name] ?? [], errors);
    await checkForeignKeys(table, seed, errors);
  }
  // Resolving stores inline files, which an invalid seed must not do.
  errors.throwIfAny();
  const files = await resolveFiles(service, seed, resolveFile, errors);
  errors.throwIfAny();
  service.completeSeed?.(seed, (sha256) => files.get(sha256));
  return seed;
}

/** The hashes of the files that a seed's rows reference. */
export function listSeedFiles(service: Service, seed: Seed): string[] {
  return [...new Set(Array.from(iterateFileValues(service, seed), ({ row, column }) => row[column] as string))];
}

function selectKnownTables(service: Service, input: Record<string, unknown[]>, errors: SeedErrors): Seed {
  const rowCount = Object.values(input).reduce((sum, rows) => sum + rows.length, 0);
  if (rowCount > LIMITS.templateRows) {
    throw new HttpError(413, `the template has ${rowCount} rows, over the limit of ${LIMITS.templateRows}`);
  }
  const tableNames = service.tables.map((table) => table.name);
  const seed: Seed = {};
  // Seeds often list every table of the vendor, so an unknown table is an error only if it has rows.
  for (const [name, rows] of Object.entries(input).filter(([, rows]) => rows.length > 0)) {
    const invalidIndex = rows.findIndex((row) => typeof row !== "object" || row === null || Array.isArray(row));
    if (!tableNames.includes(name)) {
      errors.add(`${service.name} has no table "${name}"${suggestName(name, tableNames)}`);
      errors.markIncomplete(findSimilarName(name, tableNames) ?? name);
    } else if (invalidIndex >= 0) {
      errors.addRowError(name, invalidIndex, undefined, "expected an object from column names to values");
      errors.markIncomplete(name);
    } else seed[name] = rows as Row[];
  }
  return seed;
}

/** An invalid value becomes null, which the key checks skip. */
async function parseRows(table: Table, rawRows: Row[], errors: SeedErrors): Promise<Row[]> {
  const columnNames = table.columns.map(({ name }) => name);
  const inlineNames = table.columns.filter(({ type }) => type !== "file").map(({ name }) => name);
  const nullRow = createNullRow(columnNames);
  const unknownColumnErrors = new Map<string, string>();
  const rows: Row[] = [];
  await forEachRow(rawRows, (rawRow, index) => {
    const report = (column: string | undefined, problem: string): void => {
      errors.addRowError(table.name, index, column, problem);
      if (column && table.primaryKey.includes(column)) errors.markIncomplete(table.name);
    };
    for (const name of Object.keys(rawRow).filter((name) => !Object.hasOwn(nullRow, name))) {
      report(
        name,
        unknownColumnErrors.getOrInsertComputed(name, () => `no such column${suggestName(name, columnNames)}`),
      );
    }
    const row: Row = { ...nullRow };
    for (const column of table.columns) {
      const value = rawRow[column.name] === undefined ? (column.default ?? null) : rawRow[column.name];
      const parsed = value === null ? null : parseSeedValue(column, value);
      if (parsed === undefined) {
        report(column.name, `expected ${describeExpectedValue(column)}, found ${JSON.stringify(value).slice(0, 100)}`);
      }
      // The service fills in its internal columns afterwards.
      if (value === null && !column.nullable && !column.internal) report(column.name, "a value is required");
      row[column.name] = parsed ?? null;
    }
    if (Buffer.byteLength(JSON.stringify(inlineNames.map((name) => row[name]))) > LIMITS.rowBytes) {
      report(undefined, `over the limit of ${formatBytes(LIMITS.rowBytes)} a row`);
    }
    rows.push(row);
  });
  return rows;
}

async function checkUniqueKeys(table: Table, rows: Row[], errors: SeedErrors): Promise<void> {
  const uniqueKeys = [table.primaryKey, ...table.indexes.filter((index) => index.unique).map((index) => index.columns)];
  for (const columns of uniqueKeys) {
    const firstIndexes = new Map<string, number>();
    await forEachRow(rows, (row, index) => {
      const values = columns.map((column) => row[column]);
      if (values.includes(null)) return;
      const key = JSON.stringify(values).slice(1, -1);
      const firstIndex = firstIndexes.getOrInsert(key, index);
      if (firstIndex === index) return;
      errors.addRowError(table.name, index, columns.join(" and "), `row ${firstIndex + 1} has ${key} too`);
    });
  }
}

async function checkForeignKeys(table: Table, seed: Seed, errors: SeedErrors): Promise<void> {
  const rows = seed[table.name] ?? [];
  for (const { name, references } of table.columns) {
    if (!references || errors.isIncomplete(references.table) || rows.every((row) => row[name] === null)) continue;
    const targets = new Set(seed[references.table]?.map((row) => row[references.column]));
    await forEachRow(rows, (row, index) => {
      if (row[name] === null || targets.has(row[name])) return;
      const problem = `no row of ${references.table} has the ${references.column} ${JSON.stringify(row[name])}`;
      errors.addRowError(table.name, index, name, problem);
    });
  }
}

function* iterateFileValues(
  service: Service,
  seed: Seed,
): Generator<{ table: string; index: number; row: Row; column: string }> {
  for (const table of service.tables) {
    for (const { name: column } of table.columns.filter(({ type }) => type === "file")) {
      for (const [index, row] of (seed[table.name] ?? []).entries()) {
        if (row[column]) yield { table: table.name, index, row, column };
      }
    }
  }
}

async function resolveFiles(
  service: Service,
  seed: Seed,
  resolveFile: FileResolver,
  errors: SeedErrors,
): Promise<Map<string, StoredFile>> {
  const files = new Map<string, StoredFile>();
  for (const { table, index, row, column } of iterateFileValues(service, seed)) {
    const source = row[column] as FileSource;
    row[column] = null;
    if ("missing" in source) continue;
    const file = await resolveFile(source);
    if (file) {
      files.set(file.sha256, file);
      row[column] = file.sha256;
    } else errors.addRowError(table, index, column, "these bytes have not been uploaded with PUT /files/{sha256}");
  }
  return files;
}
