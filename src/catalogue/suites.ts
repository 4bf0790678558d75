import { hash } from "node:crypto";
import { and, desc, eq, getTableColumns, gt, inArray, lte, ne, or, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import type { Visibility } from "../protocol/fields.ts";
import { HttpError } from "../protocol/http-error.ts";
import { LIMITS } from "../protocol/limits.ts";
import type { TestLabel } from "../protocol/runs.ts";
import type { Suite, Test } from "../protocol/suites.ts";
import { TtlCache } from "./cache.ts";
import { BUILT_IN, buildRowSelects, commit, type Database, FORMAT, isInList, type Statement } from "./database.ts";
import { parseUuid } from "./id-codec.ts";
import { createCursorError, type Page, type PageQuery } from "./pages.ts";
import { suites, templateReferences, tests } from "./schema.ts";
import { buildReferenceDeletes, buildReferenceInserts } from "./template-references.ts";
import { checkAccess, checkOwner, getPrecedenceRank, sortByPrecedence } from "./templates.ts";

export type SuiteRecord = Omit<typeof suites.$inferSelect, "sequenceNumber"> & { testCount: number; shadowed?: true };

/** A test, with the name, the owner and the visibility of its suite. */
export interface OwnedTest {
  test: Test;
  suiteName: string;
  owner: string;
  visibility: Visibility;
}

interface TestQuery extends PageQuery {
  service?: string;
  search?: string;
}

/** D1 binds at most 100 parameters. */
const MAX_SEARCH_WORDS = 50;

export class Suites {
  readonly #cache = new TtlCache<OwnedTest>();
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  async find(id: string): Promise<SuiteRecord | undefined> {
    return (await this.#select(eq(suites.id, parseUuid(id, "test suite"))))[0];
  }

  async get(owner: string, id: string): Promise<SuiteRecord> {
    const suite = await this.find(id);
    if (!suite) throw new HttpError(404, `test suite not found: ${id}`);
    checkAccess(owner, suite);
    return suite;
  }

  /** The suites that `owner` can see, in order of precedence, since callers take the first of a name. */
  async list(owner: string): Promise<SuiteRecord[]> {
    const visible = await this.#select(or(eq(suites.owner, owner), eq(suites.visibility, "public")));
    const topRanks = new Map<string, number>();
    return sortByPrecedence(owner, visible).map((suite) => {
      const rank = getPrecedenceRank(owner, suite);
      return rank > topRanks.getOrInsert(suite.name, rank) ? { ...suite, shadowed: true } : suite;
    });
  }

  /** A page may have fewer than `limit` tests, since its size in bytes is limited too. */
  async listTests({ testSetId }: SuiteRecord, { limit, cursor, service, search }: TestQuery): Promise<Page<Test>> {
    const version = hash("sha256", testSetId).slice(0, 8);
    const { document, sequenceNumber } = tests;
    const text = sql`lower(concat_ws(' ', ${document} ->> 'test_id', ${document} ->> 'name', ${document} ->> 'prompt'))`;
    const where = and(
      eq(tests.testSetId, testSetId),
      gt(sequenceNumber, parseCursor(cursor, version)),
      service
        ? sql`EXISTS (SELECT 1 FROM json_each(${document}, '$.templates') WHERE value ->> 'service' = ${service})`
        : undefined,
      ...(search?.match(/\S+/g) ?? []).slice(0, MAX_SEARCH_WORDS).map((word) => sql`instr(${text}, lower(${word}))`),
    );
    const sizes = await this.#database
      .select({ sequenceNumber, bytes: sql<number>`octet_length(${document})` })
      .from(tests)
      .where(where)
      .orderBy(sequenceNumber)
      .limit(limit + 1);
    let [last, pageBytes] = [0, 0];
    for (const size of sizes.slice(0, limit)) {
      last = size.sequenceNumber;
      pageBytes += size.bytes;
      if (pageBytes >= LIMITS.testPageBytes) break;
    }
    const selectRows = this.#database
      .select({ document })
      .from(tests)
      .where(and(where, lte(sequenceNumber, last)))
      .orderBy(sequenceNumber);
    const selectSuite = this.#database.select({ id: suites.id }).from(suites).where(eq(suites.testSetId, testSetId));
    const [rows, [suite]] = await this.#database.batch([selectRows, selectSuite]);
    if (!suite) throw createReplacedError();
    const hasMore = (sizes.at(-1)?.sequenceNumber ?? 0) > last;
    return { items: rows.map((row) => row.document), nextCursor: hasMore ? `${version}.${last}` : null };
  }

  /** The ids and tags of `count` tests, from the index `start`. */
  async listTestRange({ testSetId }: SuiteRecord, start: number, count: number): Promise<Pick<Test, "id" | "tags">[]> {
    const rows = await this.#database
      .select({ id: tests.id, tags: sql<string>`${tests.document} -> 'tags'` })
      .from(tests)
      .where(eq(tests.testSetId, testSetId))
      .orderBy(tests.sequenceNumber)
      .limit(count)
      .offset(start);
    return rows.map(({ id, tags }) => ({ id, tags: JSON.parse(tags) }));
  }

  countTests(testSetId: string): Promise<number> {
    return this.#database.$count(tests, eq(tests.testSetId, testSetId));
  }

  /** Returns one of `testIds` that the set already has. */
  async findDuplicateId(testSetId: string, testIds: string[]): Promise<string | undefined> {
    const where = and(eq(tests.testSetId, testSetId), isInList(tests.id, testIds));
    return (await this.#database.select({ id: tests.id }).from(tests).where(where).limit(1).get())?.id;
  }

  async findTest(owner: string, id: string): Promise<OwnedTest | undefined> {
    const uuid = parseUuid(id, "test");
    const found = await this.#cache.getOrLoad(uuid, () =>
      this.#database
        .select({ test: tests.document, suiteName: suites.name, owner: suites.owner, visibility: suites.visibility })
        .from(tests)
        .innerJoin(suites, eq(suites.testSetId, tests.testSetId))
        .where(eq(tests.id, uuid))
        .get(),
    );
    if (found) checkAccess(owner, found);
    return found;
  }

  async getTest(owner: string, id: string): Promise<OwnedTest> {
    const found = await this.findTest(owner, id);
    if (!found) throw new HttpError(404, `test not found: ${id}`);
    return found;
  }

  /** The statements that store a suite, replacing any with its id. Call `invalidateCache` after them. */
  buildReplaceStatements({ testCount: _, ...suite }: SuiteRecord, items: Test[]): Statement[] {
    const { createdAt: __, ...changes } = suite;
    return [
      ...this.#buildDeleteStatements(suite.id, ne(suites.testSetId, suite.testSetId)),
      this.#database.insert(suites).values(suite).onConflictDoUpdate({ target: suites.id, set: changes }),
      ...this.buildInsertStatements(suite.testSetId, items),
    ];
  }

  /** Callers have checked that the ids are distinct, so only a retry of the transaction can conflict. */
  buildInsertStatements(testSetId: string, items: Test[]): Statement[] {
    const rows = items.map((test) => ({ id: test.id, format: FORMAT, testSetId, document: test }));
    return [
      ...buildRowSelects(tests, rows).map((select) =>
        this.#database.insert(tests).select(select).onConflictDoNothing(),
      ),
      ...buildReferenceInserts(this.#database, testSetId, items),
    ];
  }

  addTests({ id, testSetId }: SuiteRecord, items: Test[]): Promise<void> {
    return commit(this.#database, [...this.buildInsertStatements(testSetId, items), this.#buildTouchStatement(id)]);
  }

  async delete(owner: string, id: string): Promise<void> {
    const suite = await this.get(owner, id);
    checkOwner(owner, suite);
    await commit(this.#database, [
      ...this.#buildDeleteStatements(suite.id),
      this.#database.delete(suites).where(eq(suites.id, suite.id)),
    ]);
    this.invalidateCache();
  }

  async deleteTest(owner: string, id: string): Promise<void> {
    const found = await this.getTest(owner, id);
    checkOwner(owner, found);
    const testSetId = this.#selectTestSetId(found.test.suite_id);
    await commit(this.#database, [
      this.#database.delete(tests).where(and(eq(tests.id, found.test.id), inArray(tests.testSetId, testSetId))),
      ...buildReferenceDeletes(this.#database, testSetId, found.test),
      this.#buildTouchStatement(found.test.suite_id),
    ]);
    this.invalidateCache();
  }

  invalidateCache(): void {
    this.#cache.clear();
  }

  #selectTestSetId(suiteId: string, where?: SQL): SQLWrapper {
    return this.#database
      .select({ id: suites.testSetId })
      .from(suites)
      .where(and(eq(suites.id, suiteId), where));
  }

  #buildDeleteStatements(suiteId: string, where?: SQL): Statement[] {
    return [tests, templateReferences].map((table) =>
      this.#database.delete(table).where(inArray(table.testSetId, this.#selectTestSetId(suiteId, where))),
    );
  }

  #buildTouchStatement(suiteId: string): Statement {
    return this.#database
      .update(suites)
      .set({ digest: null, updatedAt: new Date().toISOString() })
      .where(eq(suites.id, suiteId));
  }

  #select(where: SQL | undefined): Promise<SuiteRecord[]> {
    const testCount = sql<number>`(SELECT count(*) FROM tests WHERE tests.suiteId = suites.testSetId)`;
    return this.#database
      .select({ ...getTableColumns(suites), testCount })
      .from(suites)
      .where(where)
      .orderBy(desc(suites.sequenceNumber));
  }
}

function parseCursor(cursor: string | undefined, version: string): number {
  if (!cursor) return 0;
  const [, cursorVersion, position] = /^([\da-f]{8})\.(\d{1,15})$/.exec(cursor) ?? [];
  if (!position) throw createCursorError(cursor);
  if (cursorVersion !== version) throw createReplacedError();
  return Number(position);
}

function createReplacedError(): HttpError {
  return new HttpError(409, "the suite was replaced or deleted while it was being read; list it from the first page");
}

export function toTestLabel({ test, suiteName }: OwnedTest): TestLabel {
  const { id: testId, name: testName, suite_id: suiteId } = test;
  return { testId, testName, test_id: test.test_id ?? undefined, suiteId, suite: suiteName };
}

export function serializeSuite(record: SuiteRecord): Suite {
  const { id, name, description, owner, visibility, testCount, createdAt, updatedAt } = record;
  return {
    id,
    suiteId: id,
    name,
    description,
    owner,
    visibility,
    builtIn: owner === BUILT_IN,
    shadowed: record.shadowed,
    testCount,
    created_at: createdAt,
    updated_at: updatedAt,
  };
}
