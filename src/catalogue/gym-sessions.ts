// Sessions that a trainer addresses by a name of its own choice, and not only by their cookie.
import { and, eq, gt, lte } from "drizzle-orm";
import { commit, type Database } from "./database.ts";
import { gymSessions } from "./schema.ts";

export type NamedSession = typeof gymSessions.$inferSelect;

const PRIMARY_KEY = [gymSessions.owner, gymSessions.name];

export function findNamedSession(
  database: Database,
  owner: string,
  key: { name: string } | { episodeKey: string },
): Promise<NamedSession | undefined> {
  const matchesKey = "name" in key ? eq(gymSessions.name, key.name) : eq(gymSessions.episodeKey, key.episodeKey);
  const isLive = gt(gymSessions.expiresAt, Date.now());
  return database
    .select()
    .from(gymSessions)
    .where(and(eq(gymSessions.owner, owner), matchesKey, isLive))
    .get();
}

/** Stores `session` unless its name is in use, and returns the session that has the name. Expired ones are deleted. */
export async function insertNamedSession(database: Database, session: NamedSession): Promise<NamedSession> {
  const [, [stored]] = await database.batch([
    database.delete(gymSessions).where(lte(gymSessions.expiresAt, Date.now())),
    database
      .insert(gymSessions)
      .values(session)
      .onConflictDoUpdate({ target: PRIMARY_KEY, set: { name: session.name } })
      .returning(),
  ]);
  return stored as NamedSession;
}

export function replaceNamedSession(database: Database, session: NamedSession): Promise<void> {
  return commit(database, [
    database.delete(gymSessions).where(lte(gymSessions.expiresAt, Date.now())),
    database.insert(gymSessions).values(session).onConflictDoUpdate({ target: PRIMARY_KEY, set: session }),
  ]);
}
