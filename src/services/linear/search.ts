// Full-text search. The text index finds and ranks candidates, and SQL applies visibility and filters to them.

import { getTableColumns } from "drizzle-orm";
import { z } from "zod";
import type { Row } from "../../protocol/diff.ts";
import {
  buildListingConditions,
  countRows,
  createBatch,
  createListing,
  createPage,
  joinAnd,
  type Listing,
  type Page,
  type Resolver,
  Statement,
  selectValues,
} from "../../service-kit/graphql/index.ts";
import { decodeCursor } from "../../service-kit/paging.ts";
import {
  compareText,
  joinQueries,
  type Query,
  type SearchHit,
  selectFirst,
  TextIndex,
  tokenizeText,
} from "../../service-kit/search/index.ts";
import { getQuotedTableName } from "../../service-kit/store.ts";
import type { LinearContext } from "./context.ts";
import { createArgumentError } from "./errors.ts";
import { LIMITS } from "./limits.ts";
import { Comment, type Entity, type Expression, type Input, Issue, Project } from "./model/index.ts";
import { comments, projectTeams } from "./tables/index.ts";

interface SearchDocument {
  id: string;
  createdAt: string;
  updatedAt: string;
  archivedAt: string | null;
  /** Issues only. */
  identifier?: string;
  teamId?: string;
}

type Hit = SearchHit<SearchDocument>;
type Index = TextIndex<Row & { key: string }, SearchDocument>;

/** Relevance is the number of matches in the title: dividing by this weight discards those in other fields. */
const TITLE_WEIGHT = 1024;

/** The relevance of an issue whose identifier is a word of the term. */
const IDENTIFIER_SCORE = 100;

/** The work units for ranking one hit, and for passing one id to SQLite. */
const HIT_COST = 4;

const cursorSchema = z.tuple([z.number(), z.string(), z.string()]);

function createIndex(entity: Entity, includesComments: boolean): Index {
  const [title = "", ...otherColumns] = entity.searchColumns ?? [];
  const ownerColumn = entity.links?.comments?.owner as "issueId";
  const selectComments = `(SELECT json_group_array(body) FROM ${Comment.from}
    WHERE ${ownerColumn} = t.id AND archivedAt IS NULL)`;
  return new TextIndex({
    select: `SELECT id AS key, createdAt, updatedAt, archivedAt, ${entity === Issue ? "teamId," : ""}
      ${entity.searchColumns}, ${includesComments ? selectComments : "'[]'"} AS comments FROM ${entity.from} t`,
    keyColumns: [
      getTableColumns(entity.table).id as typeof comments.id,
      ...(includesComments ? [comments[ownerColumn]] : []),
    ],
    weights: { [title]: TITLE_WEIGHT, ...Object.fromEntries([...otherColumns, "comments"].map((name) => [name, 1])) },
    workPerTermAndDocument: 1,
    getTexts: (row) => ({ ...(row as Record<string, string>), comments: JSON.parse(String(row.comments)) }),
    getDocument: ({ key, createdAt, updatedAt, archivedAt, identifier, teamId }) =>
      ({ id: key, createdAt, updatedAt, archivedAt, identifier, teamId }) as SearchDocument,
  });
}

/** Requires every word of `term`. A compound such as `ENG-14` is a phrase. */
function buildQuery(term: string, titleColumn: string): Query {
  if (term.length < 1 || term.length > LIMITS.searchLength)
    throw createArgumentError("term", `must have from 1 to ${LIMITS.searchLength} characters`);
  if (tokenizeText(term).length > LIMITS.searchWords)
    throw createArgumentError("term", `must have at most ${LIMITS.searchWords} words`);
  const words = [...new Set(term.match(/[\p{L}\p{N}\p{M}]+(?:[-_.][\p{L}\p{N}\p{M}]+)*/gu))];
  // The stemmer gives "statuses" and "status" different stems.
  const terms = words.map(
    (word): Query => ({
      type: "text",
      text: word.replace(/(?<=\w\w[aiu]s)es$/i, ""),
      match: /[-_.]/.test(word) ? "prefix" : "substring",
    }),
  );
  if (terms.length < 2) return joinQueries("or", terms);
  // The whole term in the title is optional, and only adds to the score.
  const phrase: Query = { type: "text", text: term, match: "prefix", fields: [titleColumn] };
  return joinQueries("and", [...terms, { type: "or", operands: [phrase, { type: "and", operands: [] }] }]);
}

/** Creates the resolver of a search over `entity`. Results are ordered by relevance, or by `orderBy` if that is given. */
export function createSearchQuery(entity: Entity): Resolver<LinearContext> {
  const index = createIndex(entity, false);
  // The schema says that `includeComments` defaults to false, but the live API searches an issue's comments by default.
  const commentIndex = entity === Issue ? createIndex(entity, true) : index;
  return (_, args, context, info) => {
    const term = String(args.term);
    const query = buildQuery(term, entity.searchColumns?.[0] ?? "");
    const identifiers = term.toUpperCase().split(/\s+/);
    const { hiddenTeamIds } = context;
    const matches = (args.includeComments === false ? index : commentIndex).search(context.service, query);
    context.service.budget.spend(matches.length * HIT_COST);
    const hits = matches.filter((hit) => {
      const { archivedAt, identifier = "", teamId } = hit.document;
      const relevance =
        Math.floor(hit.score / TITLE_WEIGHT) + (identifiers.includes(identifier) ? IDENTIFIER_SCORE : 0);
      hit.score = args.orderBy ? 0 : relevance;
      if (archivedAt && !args.includeArchived) return false;
      return !teamId || (!hiddenTeamIds.includes(teamId) && (args.teamId ?? teamId) === teamId);
    });
    return loadHitPage(context, createListing(entity, args, info), hits);
  };
}

function loadHitPage(context: LinearContext, listing: Listing, hits: Hit[]): Page {
  const { entity, args, valueNames } = listing;
  const window = context.model.getPageWindow(args);
  const timeColumn = args.orderBy === "updatedAt" ? "updatedAt" : "createdAt";
  const compareHits = (a: Hit, b: Hit): number =>
    b.score - a.score ||
    compareText(b.document[timeColumn], a.document[timeColumn]) ||
    compareText(b.document.id, a.document.id);
  const parseCursor = (argumentName: "after" | "before"): Hit | undefined => {
    const cursor = args[argumentName] as string | undefined;
    if (!cursor) return undefined;
    const [score, time, id] = decodeCursor(cursor, cursorSchema) ?? [];
    const hit = id
      ? ({ score, document: { id, [timeColumn]: time } } as unknown as Hit)
      : hits.find(({ document }) => document.id === cursor);
    if (!hit) throw context.model.createCursorError(argumentName, cursor);
    return hit;
  };
  const restrictTo = (candidates: Hit[]): Listing => ({
    ...listing,
    where: (t, sql) =>
      joinAnd([
        `${t}.id IN ${sql.bindList(candidates.map(({ document }) => document.id))}`,
        isInTeam(entity, args)(t, sql),
      ]),
  });

  const [after, before] = [parseCursor("after"), parseCursor("before")];
  const range = hits.filter(
    (hit) => !(after && compareHits(hit, after) <= 0) && !(before && compareHits(hit, before) >= 0),
  );
  const compare = window.isBackward ? (a: Hit, b: Hit) => compareHits(b, a) : compareHits;
  const rows: Row[] = [];
  // A filter may exclude candidates, so they are read in growing chunks until the page is full.
  for (
    let start = 0, end = window.size + 1;
    start < range.length && rows.length <= window.size;
    start = end, end *= 8
  ) {
    context.service.budget.spend(range.length + Math.min(end, range.length) * HIT_COST);
    const chunk = selectFirst(range, end, compare).slice(start);
    const sql = new Statement(context);
    const where = joinAnd(buildListingConditions(sql, restrictTo(chunk), "t"));
    const results = sql.run(
      `SELECT ${selectValues(sql, entity, "t", valueNames)} FROM ${entity.from} t WHERE ${where}`,
    );
    const rowsById = new Map(results.map((row) => [row.id, row]));
    for (const { score, document } of chunk) {
      const row = rowsById.get(document.id);
      if (row) rows.push(Object.assign(row, { $position: [score, document[timeColumn], document.id] }));
    }
  }
  // For issues, every condition but `filter` was already applied to `hits`.
  const getTotalCount = (): number =>
    entity === Issue && !args.filter ? hits.length : countRows(context, restrictTo(hits));
  const page = createPage(rows, window, args, getTotalCount);
  createBatch(page.rows, entity.type);
  return page;
}

/** The condition for the argument `teamId` in a search of projects or documents. */
function isInTeam(entity: Entity, { teamId }: Input): Expression {
  return (t, sql) => {
    if (teamId == null || entity === Issue) return "TRUE";
    const team = sql.bind(String(teamId));
    const projectIds = `(SELECT project_id FROM ${getQuotedTableName(projectTeams)} WHERE team_id = ${team})`;
    return entity === Project
      ? `${t}.id IN ${projectIds}`
      : `(${t}.teamId = ${team} OR ${t}.projectId IN ${projectIds})`;
  };
}
