// Finds the changes to a bookkeeping table that the agent asked for, and that are thus graded.
import type { Change } from "../changes.ts";
import type { Write } from "../history.ts";
import type { Run } from "../run.ts";
import { isGrantToSelf, listSensitiveColumns } from "./marks.ts";

const writeIndexes = new WeakMap<Run, Map<string, Write[]>>();

/** Returns the run's writes to the row of `tableName` whose primary key is `id`. */
function listRowWrites(run: Run, service: string | undefined, tableName: string | undefined, id: unknown): Write[] {
  const index = writeIndexes.getOrInsertComputed(run, () => {
    const entries = run.listTimelines().map(([{ table, writes }]): [string, Write[]] => {
      const row = writes[0]?.after ?? writes[0]?.before;
      return [JSON.stringify([table.service, table.name, row?.[table.shape?.primaryKey[0] ?? ""]]), writes];
    });
    return new Map(entries);
  });
  return index.get(JSON.stringify([service, tableName, id])) ?? [];
}

/** Whether all of `change` is a consequence of another write. */
export function isBookkeeping(change: Change, run: Run): boolean {
  const { table, kind, row } = change;
  if (!table.shape?.bookkeeping || listSensitiveColumns(change, run).length > 0) return false;
  if (!table.shape.subscription) return true;
  const { user, parent, impliedBy } = table.shape.subscription;
  return (
    isGrantToSelf(user, row, run) ||
    listRowWrites(run, table.service, table.shape.parents?.[parent], row[parent]).some(({ after }) =>
      kind === "removed" ? !after : impliedBy.some((column) => after?.[column] === row[user]),
    )
  );
}
