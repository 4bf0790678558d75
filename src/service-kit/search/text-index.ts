import { getTableName } from "drizzle-orm";
import type { SQLiteColumn } from "drizzle-orm/sqlite-core";
import { LRUCache } from "lru-cache";
import type { ServiceContext } from "../service.ts";
import type { SqlValue } from "../values.ts";
import { compileQuery, type DocumentSet, NO_MATCH, type OperatorCompiler, type QueryEvaluator } from "./evaluate.ts";
import { type FieldText, InvertedIndex, type Ranking } from "./inverted-index.ts";
import { countTerms, type Query } from "./query.ts";

export type SearchContext = Pick<
  ServiceContext,
  "store" | "budget" | "templateDigest" | "listChangedValues" | "getFile"
>;

export interface TextIndexDefinition<Row, Document, Field extends string> extends Ranking<Field> {
  /** A SELECT with one row for each document. It has no parameters, and its column `key` identifies the document. */
  select: string;
  /**
   * For every table that `select` reads, the column that holds a document's `key`. A write to a row makes that
   * document stale. Filter by tables that have no such column, such as memberships, after the search.
   */
  keyColumns: SQLiteColumn[];
  /** Returns the text of each field. It must depend on `row` and on file bytes alone. */
  getTexts(row: Row, context: Pick<SearchContext, "getFile">): Record<Field, FieldText>;
  /** Returns the values to keep in memory for filtering and sorting. Environments share them: never modify them. */
  getDocument(row: Row): Document;
  /** The work units that a search is charged for each term and document. The default, 0.1, suits short texts. */
  workPerTermAndDocument?: number;
}

export interface SearchHit<Document> {
  document: Document;
  /** The sum of the matching text terms' scores. */
  score: number;
}

interface Segment<Document> extends DocumentSet<Document> {
  /** Maps each key to its index in `documents`. */
  keys: Map<SqlValue, number>;
}

interface TemplateSegment<Document> extends Segment<Document> {
  /** The documents that were left out, because they had changed in the environment that built the segment. */
  omittedKeys: Set<SqlValue>;
}

/** A quarter of a hosted isolate's memory. A larger segment evicts all others, and is still kept. */
const MAX_CACHE_BYTES = 32_000_000;
const DOCUMENT_BYTES = 300;

/** A segment that omits this many more documents than an environment has changed is rebuilt from that environment. */
const MAX_EXTRA_OMITTED_KEYS = 200;

const templateSegments = new LRUCache<string, TemplateSegment<unknown>>({
  maxSize: MAX_CACHE_BYTES,
  sizeCalculation: ({ index, keys }) =>
    Math.min(MAX_CACHE_BYTES, index.estimatedBytes + (keys.size + 10) * DOCUMENT_BYTES),
});

/** In `WorkBudget` units. */
const WORK_PER_CHANGED_DOCUMENT = 5;
const WORK_PER_TERM_AND_DOCUMENT = 0.1;

let indexCount = 0;

/**
 * Full-text search over a service's rows. It stores nothing, so it adds no cost to creating or writing to an
 * environment, and reset and fork need no support for it.
 *
 * The first search of a template builds an in-memory index that all of its environments in the isolate share. Each
 * search then reads from SQLite only the documents that its environment has changed.
 *
 * @example
 * const notes = new TextIndex({
 *   select: "SELECT id AS key, title, body, author_id FROM wiki_notes",
 *   keyColumns: [notesTable.id],
 *   weights: { title: 3, body: 1 },
 *   getTexts: (row: NoteRow) => row,
 *   getDocument: ({ key, author_id }) => ({ id: key, author_id }),
 * });
 * notes.search(context, parseQuery("roadmap from:u1", syntax), ({ value }) => (note) => note.author_id === value);
 */
export class TextIndex<Row extends { key: SqlValue }, Document, Field extends string = string> {
  readonly #id = indexCount++;
  readonly #definition: TextIndexDefinition<Row, Document, Field>;

  constructor(definition: TextIndexDefinition<Row, Document, Field>) {
    this.#definition = definition;
  }

  /**
   * Returns the documents that match `query`. Their order depends on the cache, so sort them by a total order.
   *
   * @param compileOperator Called once for each operator of `query`. Required if it has any.
   */
  search<Name extends string>(
    context: SearchContext,
    query: Query<Name>,
    compileOperator?: OperatorCompiler<Document, Name>,
  ): SearchHit<Document>[] {
    const { select, keyColumns } = this.#definition;
    const changedKeys = new Set(
      keyColumns.flatMap((column) => context.listChangedValues(getTableName(column.table), column.name)),
    );
    const applyQuery = compileQuery(query, compileOperator);
    context.budget.spend(changedKeys.size * WORK_PER_CHANGED_DOCUMENT);
    const template = this.#getTemplateSegment(context, changedKeys);
    const staleKeys = JSON.stringify([...changedKeys.union(template.omittedKeys)]);
    const sql = `SELECT * FROM (${select}) WHERE key IN (SELECT value FROM json_each(?))`;
    const changed = this.#buildSegment(
      context,
      staleKeys === "[]" ? [] : context.store.withBudget(undefined).query<Row>(sql, staleKeys),
    );

    // Counts the documents that exist, so that the charge does not depend on which of them the cached segment omits.
    const replacedCount = changedKeys.intersection(template.keys).size;
    const documentCount = template.keys.size - replacedCount + changed.keys.size;
    const { workPerTermAndDocument = WORK_PER_TERM_AND_DOCUMENT } = this.#definition;
    context.budget.spend(Math.ceil(documentCount * countTerms(query) * workPerTermAndDocument));
    return [...searchSegment(template, applyQuery, changedKeys), ...searchSegment(changed, applyQuery)];
  }

  #getTemplateSegment(context: SearchContext, changedKeys: Set<SqlValue>): TemplateSegment<Document> {
    const cacheKey = `${this.#id} ${context.templateDigest}`;
    const cached = templateSegments.get(cacheKey) as TemplateSegment<Document> | undefined;
    if (cached && cached.omittedKeys.size <= changedKeys.size + MAX_EXTRA_OMITTED_KEYS) return cached;
    // Not charged, so that a response does not depend on whether the segment was cached.
    const rows = context.store
      .withBudget(undefined)
      .query<Row>(this.#definition.select)
      .filter(({ key }) => !changedKeys.has(key));
    const segment = { ...this.#buildSegment(context, rows), omittedKeys: changedKeys };
    templateSegments.set(cacheKey, segment);
    return segment;
  }

  #buildSegment(context: SearchContext, rows: Row[]): Segment<Document> {
    const definition = this.#definition;
    const texts = rows.values().map((row) => definition.getTexts(row, context));
    const index = new InvertedIndex(definition, texts);
    return {
      index,
      keys: new Map(rows.map(({ key }, documentIndex) => [key, documentIndex])),
      documents: rows.map((row) => definition.getDocument(row)),
    };
  }
}

function searchSegment<Document>(
  segment: Segment<Document>,
  applyQuery: QueryEvaluator<Document>,
  excludedKeys: Iterable<SqlValue> = [],
): SearchHit<Document>[] {
  const scores = new Float32Array(segment.documents.length);
  for (const key of excludedKeys) {
    const index = segment.keys.get(key);
    if (index !== undefined) scores[index] = NO_MATCH;
  }
  applyQuery(segment, scores);
  const hits: SearchHit<Document>[] = [];
  for (let index = 0; index < scores.length; index += 1) {
    const score = scores[index] as number;
    if (score !== NO_MATCH) hits.push({ document: segment.documents[index] as Document, score });
  }
  return hits;
}
