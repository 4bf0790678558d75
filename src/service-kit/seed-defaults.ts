// Lets a hand-written seed omit its ids, and refer to a row by its name.
import { hash } from "node:crypto";
import type { Row } from "../protocol/diff.ts";
import { HttpError } from "../protocol/http-error.ts";
import { LIMITS } from "../protocol/limits.ts";
import type { Seed } from "./service.ts";
import type { Table } from "./tables.ts";

export interface SeedDefaults {
  /** For each table whose rows may omit their id, formats 64 hexadecimal digits as one. */
  ids: Record<string, (digest: string) => string>;
  /** Fills in the columns that an id's format, or a reference by name, depends on. */
  prepare?(seed: Seed): void;
  /**
   * Fills in other columns, and adds implied rows. Values have not been validated yet.
   * @param newRows The rows that had no id. Only these may imply rows, so that a complete seed stays as it is.
   */
  complete?(seed: Seed, newRows: ReadonlySet<Row>): void;
}

/** Besides a table's label, these columns name a row. */
const NAME_COLUMNS = ["email", "login", "name", "real_name", "display_name", "key", "identifier"];

export function applySeedDefaults(seed: Seed, tables: Table[], defaults: SeedDefaults): void {
  defaults.prepare?.(seed);
  const newRows = new Set(addIds(seed, tables, defaults));
  resolveReferences(seed, tables);
  defaults.complete?.(seed, newRows);
  addIds(seed, tables, defaults);
  // `complete` may have resolved a name that is unique only in its context, such as a team's state.
  const [ambiguity] = resolveReferences(seed, tables);
  if (ambiguity) throw new HttpError(400, ambiguity);
}

/** Appends `row` to a table of `seed`, which may lack the table. */
export function addSeedRow(seed: Seed, table: string, row: Row): Row {
  seed[table] ??= [];
  // Implied rows, such as memberships, may be the product of two tables.
  if (seed[table].push(row) > LIMITS.templateRows)
    throw new HttpError(413, `the template implies over ${LIMITS.templateRows} rows of ${table}; list them instead`);
  return row;
}

/** Returns a decimal id of `length` digits. */
export function toDigits(digest: string, length: number): string {
  return `1${BigInt(`0x${digest}`)
    .toString()
    .slice(1 - length)}`;
}

/** An id depends on its row's values and not on its position, so other edits of the file leave it unchanged. */
function addIds(seed: Seed, tables: Table[], { ids }: SeedDefaults): Row[] {
  return tables.flatMap(({ name, primaryKey: [column = ""] }) => {
    const formatId = ids[name];
    if (!formatId) return [];
    const counts = new Map<string, number>();
    const rows = (seed[name] ?? []).filter((row) => row[column] === undefined);
    for (const row of rows) {
      const json = JSON.stringify([name, row]);
      counts.set(json, (counts.get(json) ?? 0) + 1);
      row[column] = formatId(hash("sha256", json + counts.get(json)));
    }
    return rows;
  });
}

/**
 * Replaces a name that only one row has by that row's id. An omitted reference to a table of one row is that row.
 * Returns an error message for each name that several rows have.
 */
function resolveReferences(seed: Seed, tables: Table[]): string[] {
  const ambiguities: string[] = [];
  for (const { name: tableName, columns } of tables) {
    for (const { name, references, nullable, default: defaultValue } of columns) {
      const [rows, targets] = [seed[tableName], references && seed[references.table]];
      if (!rows || !references || !targets) continue;
      const ids = new Set(targets.map((target) => String(target[references.column])));
      const label = tables.find((table) => table.name === references.table)?.label;
      let rowsByName: Map<string, Set<Row>> | undefined;
      for (const [index, row] of rows.entries()) {
        const value = row[name];
        if (value === undefined && !nullable && defaultValue === undefined && targets.length === 1) {
          row[name] = targets[0]?.[references.column];
        } else if (typeof value === "string" && !ids.has(value)) {
          rowsByName ??= indexByName(targets, label);
          const matches = rowsByName.get(normalizeName(value));
          if (matches?.size === 1) row[name] = [...matches][0]?.[references.column] ?? value;
          else if (matches) {
            const problem = `${matches.size} rows of ${references.table} are named "${value}"; give an id or a unique name`;
            ambiguities.push(`${tableName} row ${index + 1}, column ${name}: ${problem}`);
          }
        }
      }
    }
  }
  return ambiguities;
}

const normalizeName = (name: string): string => name.replace(/^[#@]/, "").toLowerCase();

function indexByName(rows: Row[], label: string | null | undefined): Map<string, Set<Row>> {
  const index = new Map<string, Set<Row>>();
  for (const row of rows) {
    for (const column of [label ?? "", ...NAME_COLUMNS]) {
      const value = row[column];
      if (typeof value === "string") index.getOrInsertComputed(normalizeName(value), () => new Set()).add(row);
    }
  }
  return index;
}

/** Returns the local part of an address for a person, such as `ada.byron`. */
export function toHandle(name: unknown): string {
  const words = String(name)
    .normalize("NFKD")
    .toLowerCase()
    .replace(/@.*|\p{M}/gu, "")
    .match(/[\p{L}\d_-]+/gu);
  return words?.join(".") ?? "user";
}

/** Gives each user who has only a name an address. */
export function addEmails(users: Row[] = [], nameColumn: string, emailColumn = "email"): void {
  for (const user of users) if (user[nameColumn]) user[emailColumn] ??= `${toHandle(user[nameColumn])}@example.com`;
}
