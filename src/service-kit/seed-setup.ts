// Turns a test's `setup` rows into the writes that add them to a template.
import { isDeepStrictEqual } from "node:util";
import type { Row } from "../protocol/diff.ts";
import { checkSeed, type FileResolver } from "./seed.ts";
import type { Seed, Service } from "./service.ts";

/** The writes to one table. Internal tables and columns are included. */
export interface SetupWrites {
  /** The table's physical name. */
  table: string;
  inserts: Row[];
  /** The primary key and the new values of each template row that derives from the added rows, such as a counter. */
  updates: Row[];
}

/**
 * Validates and completes `setup` as if the template had those rows too.
 *
 * @param template The template's stored rows. They are not modified.
 * @throws HttpError that lists the invalid rows, numbered as in `setup`.
 */
export async function computeSetupWrites(
  service: Service,
  template: Seed,
  setup: Record<string, unknown[]>,
  resolveFile: FileResolver,
): Promise<SetupWrites[]> {
  const templateRows = toSeedInput(service, template);
  const complete = (...parts: Record<string, unknown[]>[]): Promise<Seed> => {
    const names = [...new Set(parts.flatMap(Object.keys))];
    const tables = names.map((name) => [name, parts.flatMap((part) => (Object.hasOwn(part, name) ? part[name] : []))]);
    return checkSeed(service, structuredClone(Object.fromEntries(tables)), resolveFile);
  };
  const merged = await complete(templateRows, setup).catch(async (error) => {
    // In this order, the row numbers in the message are those of `setup`.
    await complete(setup, templateRows);
    throw error;
  });
  // Completing stored rows again may alter them. Comparing two completions leaves only the effect of `setup`.
  const baseline = await complete(templateRows);

  return service.tables.flatMap(({ name, physicalName, primaryKey }) => {
    const getKey = (row: Row): string => JSON.stringify(primaryKey.map((column) => row[column]));
    const baselineRows = new Map(baseline[name]?.map((row) => [getKey(row), row]));
    const writes: SetupWrites = { table: physicalName, inserts: [], updates: [] };
    for (const row of merged[name] ?? []) {
      const before = baselineRows.get(getKey(row));
      if (!before) writes.inserts.push(row);
      else if (!isDeepStrictEqual(before, row)) {
        const isWritten = ([column, value]: [string, unknown]): boolean =>
          primaryKey.includes(column) || !isDeepStrictEqual(value, before[column]);
        writes.updates.push(Object.fromEntries(Object.entries(row).filter(isWritten)));
      }
    }
    return writes.inserts.length + writes.updates.length > 0 ? [writes] : [];
  });
}

/** A stored file column is a hash, and a template file spells it `{sha256}`. */
function toSeedInput({ tables }: Service, seed: Seed): Seed {
  const input = { ...seed };
  for (const { name, columns } of tables) {
    for (const { name: column } of columns.filter(({ type }) => type === "file")) {
      input[name] = (input[name] ?? []).map((row) =>
        row[column] ? { ...row, [column]: { sha256: row[column] } } : row,
      );
    }
  }
  return input;
}
