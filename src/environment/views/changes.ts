import type { Row } from "../../protocol/diff.ts";
import type { Table } from "../../service-kit/tables.ts";
import { fromSql } from "../../service-kit/values.ts";
import { ChangeMarks, type MarkedChange } from "../../service-kit/views/change-marks.ts";
import { type Change, computeNetChanges, hasVisibleDifference, type RowValues } from "../change-log/row-versions.ts";
import type { EnvironmentStorage } from "../storage.ts";

/** Returns the marks for the net change since `startPosition` in the change log. */
export function createChangeMarks({ database, changeLog }: EnvironmentStorage, startPosition: number): ChangeMarks {
  const tables = computeNetChanges(database.schema, changeLog.readEntries(startPosition));
  return new ChangeMarks((physicalName) => {
    const found = tables.find(({ table }) => table.physicalName === physicalName);
    return found?.changes.flatMap((change) => markChange(found.table, change) ?? []) ?? [];
  });
}

function markChange(table: Table, change: Change): MarkedChange | undefined {
  if (change.before && change.after && !hasVisibleDifference(table, change.before, change.after, true))
    return undefined;
  const [before, after] = [change.before, change.after].map((values) => values && decodeValues(table, values));
  if (!before) return after && { mark: "added", after };
  return { mark: !after || (isLive(table, before) && !isLive(table, after)) ? "removed" : "changed", before, after };
}

function decodeValues({ columns }: Table, values: RowValues): Row {
  return Object.fromEntries(columns.map(({ name, type }, index) => [name, fromSql(type, values[index])]));
}

function isLive({ softDelete }: Table, row: Row): boolean {
  return Object.entries(softDelete?.liveValues ?? {}).every(([column, values]) => values.includes(row[column]));
}
