import { getTableName } from "drizzle-orm";
import type { SQLiteTable } from "drizzle-orm/sqlite-core";
import { HttpError } from "../protocol/http-error.ts";
import type { Seed } from "./service.ts";

/** Returns a seed's rows of `table`. `Service.completeSeed` may change them, or add to them, in place. */
export function getSeedRows<Source extends SQLiteTable>(seed: Seed, table: Source): Source["$inferSelect"][] {
  const name = getPublicName(table);
  seed[name] ??= [];
  return seed[name];
}

export function setSeedRows<Source extends SQLiteTable>(
  seed: Seed,
  table: Source,
  rows: Source["$inferSelect"][],
): void {
  seed[getPublicName(table)] = rows;
}

/** @param rowId The row's primary key. */
export function createSeedRowError(table: SQLiteTable, rowId: string, problem: string): HttpError {
  return new HttpError(400, `${getPublicName(table)} row ${JSON.stringify(rowId)}: ${problem}`);
}

function getPublicName(table: SQLiteTable): string {
  return getTableName(table).replace(/^[^_]+_/, "");
}
