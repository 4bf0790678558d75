// Describes rows and values for people, with a name beside each id.
import { truncateText } from "../../protocol/text.ts";
import type { Change } from "../changes.ts";
import type { Run } from "../run.ts";
import type { Table } from "../tables.ts";
import { formatValue } from "../values.ts";
import { joinTruncated } from "./format.ts";

const MAX_LABEL_CHARACTERS = 40;

function formatLabel(table: Table, row: Record<string, unknown>): string {
  const label = row[table.shape?.label ?? ""];
  return typeof label === "string" && label !== ""
    ? ` [${truncateText(label.replace(/[\s"[\]]+/g, " ").trim(), MAX_LABEL_CHARACTERS)}]`
    : "";
}

/** Formats a value of `column`. An id is followed by the label of its row, as in `"C01" [general]`. */
export function formatColumnValue(table: Table, column: string, value: unknown, run: Run): string {
  const target = run.findReferencedRow(table, column, value);
  return formatValue(value) + (target ? formatLabel(target.table, target.row) : "");
}

/** Names a row by its key and label, as in `(id "42") [Login fails]`. */
export function formatRow({ table, row, key }: Change, run: Run): string {
  const parts = Object.entries(key).map(
    ([name, value]) =>
      `${name} ${table.findColumn(name)?.references ? formatColumnValue(table, name, value, run) : formatValue(value)}`,
  );
  return `(${parts.join(", ") || "no key"})${formatLabel(table, row)}`;
}

/** Says what happened to a row. For an update, lists `columns`: by default, those that are not bookkeeping. */
export function describeChange(change: Change, run: Run, columns?: string[]): string {
  if (change.kind !== "changed") return change.kind;
  const deliberate = change.columns.filter((name) => !change.table.bookkeepingColumns.has(name));
  return `changed (${describeEdits(change, columns ?? (deliberate.length > 0 ? deliberate : change.columns), run)})`;
}

export function describeEdits({ table, before, row }: Change, columns: string[], run: Run): string {
  return joinTruncated(
    columns,
    (name) =>
      `${name} from ${formatColumnValue(table, name, before?.[name], run)} to ${formatColumnValue(table, name, row[name], run)}`,
  );
}
