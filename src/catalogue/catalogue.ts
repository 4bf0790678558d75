import { randomBytes } from "node:crypto";
import { drizzle } from "drizzle-orm/d1";
import type { Bindings } from "./bindings.ts";
import type { Database } from "./database.ts";
import { Files } from "./files.ts";
import { GarbageCollector } from "./garbage.ts";
import { IdCodec } from "./id-codec.ts";
import { Keys } from "./keys.ts";
import { migrate } from "./migrate.ts";
import { ObjectStore } from "./object-store.ts";
import { Objects } from "./objects.ts";
import { Results } from "./results.ts";
import { createRetryingDatabase } from "./retry.ts";
import { Settings } from "./settings.ts";
import { Suites } from "./suites.ts";
import { Templates } from "./templates.ts";

/** Everything that is stored in D1 and R2. */
export interface Catalogue {
  /** Retries failed statements, so every write must be idempotent. */
  database: Database;
  store: ObjectStore;
  garbage: GarbageCollector;
  idCodec: IdCodec;
  settings: Settings;
  keys: Keys;
  files: Files;
  templates: Templates;
  suites: Suites;
  objects: Objects;
  results: Results;
}

let isolateCatalogue: Catalogue | undefined;

/**
 * The isolate's catalogue. The first call migrates it, so no deployment has a manual step.
 * Concurrent first requests each connect: a shared promise would never settle if its request were cancelled.
 */
export async function openCatalogue(bindings: Bindings): Promise<Catalogue> {
  if (isolateCatalogue) return isolateCatalogue;
  const catalogue = await connectCatalogue(bindings);
  isolateCatalogue ??= catalogue;
  return isolateCatalogue;
}

async function connectCatalogue(bindings: Bindings): Promise<Catalogue> {
  const d1 = createRetryingDatabase(bindings.CATALOGUE);
  await migrate(d1);
  const database = drizzle(d1);
  const store = new ObjectStore(bindings.FILES);
  const garbage = new GarbageCollector(database, store);
  const settings = new Settings(database);
  const files = new Files(database, store, garbage);
  return {
    database,
    store,
    garbage,
    settings,
    files,
    idCodec: new IdCodec(await settings.getOrInsert("addressSecret", randomBytes(32).toString("hex"))),
    keys: new Keys(database),
    templates: new Templates(database, store, garbage, files),
    suites: new Suites(database),
    objects: new Objects(database),
    results: new Results(database, store, garbage),
  };
}
