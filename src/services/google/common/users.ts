import type { SQLiteTable } from "drizzle-orm/sqlite-core";
import type { UserQuery } from "../../../service-kit/service.ts";
import type { Store } from "../../../service-kit/store.ts";

/**
 * Returns the `findUser` of a Google service's definition.
 *
 * @param table - The users table. It has the columns `id` and `email`; an email matches in any case.
 * @param defaultOrder - The `ORDER BY` terms that put the default user first.
 */
export function createUserFinder(table: SQLiteTable & { $inferSelect: { id: string } }, defaultOrder = "id") {
  return (store: Store, { id, email }: UserQuery): string | undefined => {
    const findId = (clauses: string, ...values: (string | null)[]): string | undefined =>
      store.select(table, `${clauses} LIMIT 1`, ...values)[0]?.id;
    if (id === undefined && email === undefined) return findId(`ORDER BY ${defaultOrder}`);
    return findId("WHERE id = ?", id ?? null) ?? findId("WHERE email = ? COLLATE NOCASE", email ?? null);
  };
}

export const isEmail = (value: string): boolean =>
  value.length <= 254 && /^[^\s@<>,;]+@[^\s@<>,;]+\.[^\s@<>,;.]+$/.test(value);

export const getEmailDomain = (email: string): string => email.slice(email.lastIndexOf("@") + 1).toLowerCase();
