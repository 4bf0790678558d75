import { type SQL, sql } from "drizzle-orm";
import { index, integer, primaryKey, sqliteTable, text, uniqueIndex } from "drizzle-orm/sqlite-core";
import type { EnvironmentInfo } from "../protocol/environments.ts";
import type { RunSummary } from "../protocol/runs.ts";
import type { ServiceName } from "../protocol/services.ts";
import type { Test } from "../protocol/suites.ts";

// After a change here, `npx drizzle-kit generate` writes the migration; list it in `migrate.ts`.

const createVisibilityColumn = () => text({ enum: ["public", "private"] }).notNull();

/** The version of the document that the row contains or references. */
const createFormatColumn = () => integer().notNull();

export const settings = sqliteTable("settings", { name: text().primaryKey(), value: text().notNull() });

export const keys = sqliteTable("keys", {
  id: text().primaryKey(),
  name: text().notNull(),
  hash: text().notNull().unique(),
  createdAt: text().notNull(),
  revokedAt: text(),
});

/** A template's rows are in R2. */
export const templates = sqliteTable(
  "templates",
  {
    sequenceNumber: integer("serial").primaryKey({ autoIncrement: true }),
    id: text().notNull().unique(),
    format: createFormatColumn(),
    owner: text().notNull(),
    visibility: createVisibilityColumn(),
    service: text().$type<ServiceName>().notNull(),
    name: text().notNull(),
    version: text().notNull(),
    /** Owner, service, name and version, which no two templates share. Null once deleted. */
    identity: text().unique(),
    schemaName: text().notNull(),
    description: text(),
    defaultUser: text(),
    clock: text(),
    rowCounts: text({ mode: "json" }).$type<Record<string, number>>().notNull(),
    hasFiles: integer({ mode: "boolean" }).notNull(),
    digest: text().notNull(),
    createdAt: text().notNull(),
    /** Set while the template is staged. Its `identity` then has this as a prefix. */
    importId: text(),
  },
  (table) => [
    index("templates_name").on(table.name),
    index("templates_schema_name").on(table.schemaName),
    index("templates_import").on(table.importId, table.name).where(sql`importId IS NOT NULL`),
  ],
);

/** What a suite's tests inherit. */
export interface SuiteDefaults {
  template?: string;
  service?: ServiceName;
  user?: string;
  ignoreFields?: Record<string, string[]>;
  closedWorld?: boolean;
}

export const suites = sqliteTable(
  "suites",
  {
    sequenceNumber: integer("serial").primaryKey({ autoIncrement: true }),
    id: text().notNull().unique(),
    format: createFormatColumn(),
    owner: text().notNull(),
    visibility: createVisibilityColumn(),
    name: text().notNull(),
    description: text().notNull(),
    defaults: text({ mode: "json" }).$type<SuiteDefaults>().notNull(),
    /** The hash of the file that it was imported from. Null once it is changed through the API. */
    digest: text(),
    /** Its tests are those with this `testSetId`, so one write replaces any number of them. */
    testSetId: text().notNull().default(""),
    createdAt: text().notNull(),
    updatedAt: text().notNull(),
  },
  (table) => [index("suites_test_set").on(table.testSetId)],
);

export const tests = sqliteTable(
  "tests",
  {
    sequenceNumber: integer("serial").primaryKey(),
    id: text().notNull(),
    format: createFormatColumn(),
    testSetId: text("suiteId").notNull(),
    document: text({ mode: "json" }).$type<Test>().notNull(),
  },
  (table) => [index("tests_suite").on(table.testSetId), uniqueIndex("tests_id").on(table.id, table.testSetId)],
);

/** The templates that a set's tests use, so that finding a template's suites reads no test. */
export const templateReferences = sqliteTable(
  "templateReferences",
  {
    testSetId: text().notNull(),
    /** A template's id or name. */
    template: text().notNull(),
    service: text().$type<ServiceName>().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.testSetId, table.template, table.service] }),
    index("template_references_template").on(table.template),
  ],
);

/** The imports that have staged parts. An id starts with its owner, and is a prefix of the import's `testSetId`s. */
export const imports = sqliteTable("imports", { id: text().primaryKey(), updatedAt: integer().notNull() });

export const gymSessions = sqliteTable(
  "gymSessions",
  {
    owner: text().notNull(),
    name: text().notNull(),
    /** The trainer's id of the episode. */
    episodeKey: text(),
    /** Null once the session is closed. */
    token: text(),
    expiresAt: integer().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.owner, table.name] }),
    index("gym_sessions_episode").on(table.owner, table.episodeKey),
    index("gym_sessions_expiry").on(table.expiresAt),
  ],
);

/** One row for each Durable Object in use. Numbers are never reused, so a deleted object is never addressed again. */
export const objects = sqliteTable(
  "objects",
  {
    objectNumber: integer("slot").primaryKey({ autoIncrement: true }),
    owner: text().notNull(),
    /** The ids of its templates. */
    poolKey: text("pool").notNull(),
    /** True if it may have updates that have not been flushed to the catalogue. */
    pending: integer({ mode: "boolean" }).notNull(),
    allocatedAt: integer().notNull(),
    /** Null while the object is idle. */
    environment: text({ mode: "json" }).$type<EnvironmentInfo>(),
    /** The sort key of its environment, from `encodePosition`. */
    position: text(),
    /** Makes the insert of this row idempotent. */
    allocationId: text().unique(),
  },
  (table) => [
    index("objects_pending").on(table.owner, table.pending),
    index("objects_position").on(table.owner, table.position, table.poolKey),
  ],
);

/** The number of rows in `objects` for each owner. The triggers of `0001_garbage.sql` maintain it. */
export const objectCounts = sqliteTable("objectCounts", { owner: text().primaryKey(), count: integer().notNull() });

/** An environment that has ended and is not listed here was deleted. */
export const expiredEnvironments = sqliteTable("expiredEnvironments", { id: text().primaryKey() });

/** A field of a run's summary. SQLite uses an index on it only where a query has this same expression. */
export const getSummaryField = (name: keyof RunSummary): SQL => sql.raw(`(summary ->> '${name}')`);

/** A result is `length` bytes of JSON at `offset` in the R2 object `pack`. */
export const runs = sqliteTable(
  "runs",
  {
    id: text().primaryKey(),
    format: createFormatColumn(),
    owner: text().notNull(),
    position: text().notNull(),
    environmentId: text().notNull(),
    testId: text(),
    status: text().$type<RunSummary["status"]>().notNull(),
    summary: text({ mode: "json" }).$type<RunSummary>().notNull(),
    pack: text(),
    offset: integer(),
    length: integer(),
  },
  (table) => [
    index("runs_position").on(table.owner, table.position),
    index("runs_status").on(table.owner, table.status, table.position),
    index("runs_environment").on(table.environmentId, table.position),
    index("runs_test").on(table.testId, table.position),
    index("runs_pack").on(table.pack).where(sql`pack IS NOT NULL`),
    ...(["test_id", "suiteId", "agentName"] as const).map((name) =>
      index(`runs_${name}`)
        .on(table.owner, getSummaryField(name), table.position)
        .where(sql`${getSummaryField(name)} IS NOT NULL`),
    ),
  ],
);

/** Counts the rows of `runs`, with `''` for an absent field. The triggers of `0004_run_totals.sql` maintain it. */
export const runCounts = sqliteTable(
  "runCounts",
  {
    owner: text().notNull(),
    suiteId: text().notNull(),
    agentName: text().notNull(),
    /** A JSON array. */
    services: text().notNull(),
    status: text().notNull(),
    customSpec: integer().notNull(),
    runCount: integer().notNull(),
    /** In billionths, so that adding and subtracting leaves no rounding error. */
    rewardSum: integer().notNull(),
  },
  ({ owner, suiteId, agentName, services, status, customSpec }) => [
    primaryKey({ columns: [owner, suiteId, agentName, services, status, customSpec] }),
  ],
);

/** A reference to a file in R2, which is deleted with its last reference. */
export const fileReferences = sqliteTable(
  "holds",
  {
    fileOwner: text("holder").notNull(),
    key: text().notNull(),
    sha256: text().notNull(),
    sha1: text().notNull(),
    md5: text().notNull(),
    size: integer().notNull(),
    text: text(),
    referencedAt: integer("heldAt").notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.fileOwner, table.key] }),
    index("holds_key").on(table.key),
    index("holds_sha256").on(table.fileOwner, table.sha256),
  ],
);

/** The keys of R2 objects that have lost their last reference. The triggers of `0001_garbage.sql` fill it. */
export const garbage = sqliteTable("garbage", {
  id: integer().primaryKey({ autoIncrement: true }),
  key: text().notNull(),
});
