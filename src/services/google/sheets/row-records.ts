// Converts between the cells of a row and its records in `rows` and `row_formats`.
import { toCol } from "@borgar/fx";
import { type Cell, getDisplayedText, type Scalar } from "./cells.ts";
import type { IdRuns, JsonObject } from "./tables.ts";

/** A row's cells by column id. */
export type RowCells = Map<number, Cell>;

/** The keys that a diff uses for the columns, by column id and in grid order. */
export type ColumnNames = Map<number, string>;

export function encodeIds(ids: readonly number[]): IdRuns {
  const runs: IdRuns = [];
  for (const id of ids) {
    const lastRun = runs.at(-1);
    if (lastRun?.[1] === id - 1) lastRun[1] = id;
    else runs.push([id, id]);
  }
  return runs;
}

export function decodeIds(runs: IdRuns): number[] {
  const ids: number[] = [];
  for (const [firstId, lastId] of runs) for (let id = firstId; id <= lastId; id++) ids.push(id);
  return ids;
}

/** A column without a header is named by its letter, and a repeated name gets its letter too: `Total (D)`. */
export function getColumnNames(columnIds: readonly number[], headers: string[]): ColumnNames {
  const usedNames = new Set<string>();
  return new Map(
    columnIds.map((id, index) => {
      let name = headers[index] || toCol(index);
      while (usedNames.has(name)) name = `${name} (${toCol(index)})`;
      usedNames.add(name);
      return [id, name];
    }),
  );
}

/** Adds the cells of a `data` column to `cells`. */
export function decodeCells(data: JsonObject, cells: RowCells): void {
  for (const key in data) {
    const stored = data[key] as Cell | Scalar;
    const existing = cells.get(Number(key));
    const cell = typeof stored === "object" ? stored : { value: stored };
    cells.set(Number(key), existing ? { ...existing, ...cell } : cell);
  }
}

function collectFields<Value>(
  cells: [key: string | number, cell: Cell][],
  getField: (cell: Cell) => Value | undefined,
): Record<string, Value> | null {
  const entries = cells.map(([key, cell]) => [key, getField(cell)]).filter(([, field]) => field !== undefined);
  return entries.length > 0 ? Object.fromEntries(entries) : null;
}

/** Returns the JSON columns of `rows` and of `row_formats`. A record whose `data` is null must not exist. */
export function encodeCells(cells: RowCells, columnNames: ColumnNames) {
  const byId = [...cells].filter(([id]) => columnNames.has(id)).sort(([a], [b]) => a - b);
  const byName = byId.map(([id, cell]): [string, Cell] => [columnNames.get(id) as string, cell]);
  return {
    content: {
      cells: collectFields(byName, (cell) => getDisplayedText(cell) || undefined) ?? {},
      formulas: collectFields(byName, (cell) => cell.enteredFormula ?? cell.formula),
      notes: collectFields(byName, (cell) => cell.note),
      data: collectFields(byId, ({ value, formula, enteredFormula, inferredFormat, note }) =>
        formula || inferredFormat || note ? { value, formula, enteredFormula, inferredFormat, note } : value,
      ),
    },
    formatting: {
      formats: collectFields(byName, (cell) => cell.format),
      validations: collectFields(byName, (cell) => cell.validation),
      data: collectFields(byId, ({ format, validation }) =>
        format || validation ? { format, validation } : undefined,
      ),
    },
  };
}
