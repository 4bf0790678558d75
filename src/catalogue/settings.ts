import { eq } from "drizzle-orm";
import type { Database } from "./database.ts";
import { settings } from "./schema.ts";

type SettingName = "gymSecret" | "addressSecret" | "builtIns";

/** Values that belong to the whole installation. */
export class Settings {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  async get(name: SettingName): Promise<string | undefined> {
    return (await this.#database.select().from(settings).where(eq(settings.name, name)).get())?.value;
  }

  async set(name: SettingName, value: string): Promise<void> {
    await this.#database
      .insert(settings)
      .values({ name, value })
      .onConflictDoUpdate({ target: settings.name, set: { value } });
  }

  /** Concurrent callers all get the value that was stored first. */
  async getOrInsert(name: SettingName, value: string): Promise<string> {
    const stored = await this.get(name);
    if (stored !== undefined) return stored;
    await this.#database.insert(settings).values({ name, value }).onConflictDoNothing();
    return this.getOrInsert(name, value);
  }
}
