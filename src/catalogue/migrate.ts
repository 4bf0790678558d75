import initial from "../../migrations/0000_initial.sql";
import garbage from "../../migrations/0001_garbage.sql";
import largeSuites from "../../migrations/0002_large_suites.sql";
import gymSessions from "../../migrations/0003_gym_sessions.sql";
import runTotals from "../../migrations/0004_run_totals.sql";
import { HttpError } from "../protocol/http-error.ts";

const MIGRATIONS = [
  { name: "0000_initial.sql", text: initial },
  { name: "0001_garbage.sql", text: garbage },
  { name: "0002_large_suites.sql", text: largeSuites },
  { name: "0003_gym_sessions.sql", text: gymSessions },
  { name: "0004_run_totals.sql", text: runTotals },
];

/** Wrangler's own table, so that `wrangler d1 migrations apply` and the Worker never repeat each other. */
const CREATE_MIGRATIONS_TABLE = `CREATE TABLE IF NOT EXISTS d1_migrations (
  id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT UNIQUE, applied_at TIMESTAMP DEFAULT CURRENT_TIMESTAMP NOT NULL
)`;

/** Applies the migrations that the catalogue lacks. An up-to-date catalogue costs one read. */
export async function migrate(database: D1Database): Promise<void> {
  const appliedNames = await listAppliedMigrations(database);
  const unknownName = appliedNames.find((name) => MIGRATIONS.every((migration) => migration.name !== name));
  if (unknownName) {
    throw new HttpError(409, `this data was written by a later release of Agent Diff (migration ${unknownName})`);
  }
  for (const { name, text } of MIGRATIONS.filter(({ name }) => !appliedNames.includes(name))) {
    const statements = [
      database.prepare(CREATE_MIGRATIONS_TABLE),
      database.prepare("INSERT INTO d1_migrations (name) VALUES (?)").bind(name),
      ...text.split("--> statement-breakpoint").map((statement) => database.prepare(statement)),
    ];
    await database.batch(statements).catch(async (error: unknown) => {
      // Another isolate, or an earlier attempt whose response was lost, may have applied it.
      if (!(await listAppliedMigrations(database)).includes(name)) throw error;
    });
  }
}

async function listAppliedMigrations(database: D1Database): Promise<string[]> {
  try {
    return (await database.prepare("SELECT name FROM d1_migrations").raw<[string]>()).flat();
  } catch (error) {
    if (String(error).includes("no such table: d1_migrations")) return [];
    throw error;
  }
}
