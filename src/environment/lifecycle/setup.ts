import type { Catalogue } from "../../catalogue/catalogue.ts";
import { commit } from "../../catalogue/database.ts";
import type { FileReference } from "../../catalogue/files.ts";
import type { SetupWrites } from "../../service-kit/seed-setup.ts";
import { toSql } from "../../service-kit/values.ts";
import { quoteName } from "../change-log/ddl.ts";
import { insertTemplateRows } from "../change-log/rows.ts";
import { runTransaction } from "../requests/transactions.ts";
import type { EnvironmentStorage } from "../storage.ts";
import { readClock } from "./clock.ts";
import type { EnvironmentInstance } from "./instance.ts";

export interface ResolvedSetup {
  writes: SetupWrites[];
  /** The rows' inline files, which are staged for the environment's owner. */
  files: FileReference[];
}

/**
 * Adds a test's `setup` rows to a new environment. They go through the change log like any write, so forks replay
 * them, text search finds them, and deleting the environment undoes them.
 */
export function applySetup(storage: EnvironmentStorage, instance: EnvironmentInstance, setup: ResolvedSetup): void {
  const { database } = storage;
  const { clock } = instance;
  runTransaction(storage, instance, { actor: "platform", time: readClock(clock) }, () => {
    for (const { table: name, inserts, updates } of setup.writes) {
      const table = database.schema.getTable(database.schema.tableNumbers.get(name) as number);
      storage.store.beforeWrite?.();
      insertTemplateRows(database, table, name, inserts);
      for (const row of updates) {
        const columns = table.columns.filter((column) => column.name in row);
        const keyColumns = columns.filter((column) => table.primaryKey.includes(column.name));
        const [assignments, conditions] = [columns, keyColumns].map((list) =>
          list.map((column) => `${quoteName(column.name)} = ?`),
        );
        const values = [...columns, ...keyColumns].map((column) => toSql(column.type, row[column.name]));
        database.exec(`UPDATE ${quoteName(name)} SET ${assignments} WHERE ${conditions?.join(" AND ")}`, ...values);
      }
    }
  });
  // The environment starts at the time that was requested.
  instance.clock = clock;
  storage.jobs.invalidateCache();
  for (const file of setup.files) storage.files.uploads.put(file.sha256, file);
  instance.hasFileReferences = setup.files.length > 0;
}

/** Gives an environment its own references to the files of its setup, so that they outlive their staging. */
export async function copySetupFiles(
  { database, files }: Catalogue,
  setup: ResolvedSetup | undefined,
  owner: string,
  environmentId: string,
): Promise<void> {
  const hashes = setup?.files.map(({ sha256 }) => sha256) ?? [];
  if (hashes.length === 0) return;
  await commit(database, [files.buildCopyStatement(`staged:${owner}`, `environment:${environmentId}`, hashes)]);
}
