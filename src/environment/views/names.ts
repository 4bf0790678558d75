import type { ResponseOf } from "../../protocol/routes.ts";
import type { RowReference } from "../../protocol/views.ts";
import type { Table } from "../../service-kit/tables.ts";
import { quoteName } from "../change-log/ddl.ts";
import type { EnvironmentStorage } from "../storage.ts";

const MAX_NAME_LENGTH = 200;

/** Returns the table and the label of the row that each of `references` identifies, or null. */
export function findNames(storage: EnvironmentStorage, references: RowReference[]): ResponseOf<"findNames"> {
  const tables = storage.database.schema.tables.filter(
    ({ internal, primaryKey }) => !internal && primaryKey.length === 1,
  );
  const findRows = (
    { physicalName, name, primaryKey, label }: Table,
    id: string,
  ): { table: string; name: string | null }[] => {
    const labelSql = label ? `substr(${quoteName(label)}, 1, ${MAX_NAME_LENGTH})` : "NULL";
    const sql = `SELECT ${labelSql} AS name FROM ${quoteName(physicalName)} WHERE ${quoteName(primaryKey[0] as string)} = ?`;
    return storage.store.query<{ name: string | null }>(sql, id).map((row) => ({ table: name, name: row.name }));
  };
  const rows = references.map(({ service, table: declaredName, isUser, id }) => {
    const tableName = isUser ? storage.services.find(({ name }) => name === service)?.usersTable : declaredName;
    const isCandidate = ({ name, label }: Table): boolean => (tableName ? name === tableName : label !== undefined);
    const found = tables
      .filter((table) => table.service === service && isCandidate(table))
      .flatMap((table) => findRows(table, id));
    return (found.length === 1 && found[0]) || null;
  });
  return { rows };
}
