// Lists and counts runs.
import { and, desc, eq, lt, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import type { RunQuery, RunSummary, RunTotals } from "../protocol/runs.ts";
import type { Database } from "./database.ts";
import { parseHexId, parseUuid } from "./id-codec.ts";
import { createPage } from "./pages.ts";
import { getSummaryField, runCounts, runs } from "./schema.ts";

const MAX_LISTED_AGENTS = 100;

/** The unit of `runCounts.rewardSum`. */
const REWARD_SCALE = 1e9;

interface RunList {
  runs: RunSummary[];
  totals: RunTotals;
  agents: (RunTotals & { agentName: string | null })[];
  nextCursor: string | null;
}

type RunCount = Omit<typeof runCounts.$inferSelect, "owner" | "suiteId" | "services">;

export async function listRuns(database: Database, owner: string, query: RunQuery): Promise<RunList> {
  const filters = {
    ...query,
    envId: query.envId && parseHexId(query.envId, "environment"),
    testId: query.testId && parseUuid(query.testId, "test"),
    suiteId: query.suiteId && parseUuid(query.suiteId, "test suite"),
    search: query.search?.trim(),
  };
  const where = buildRunFilter(owner, filters);
  const isCounted = !(filters.envId || filters.testId || filters.test_id || filters.search);
  const counts = await (isCounted ? readCounts(database, owner, filters) : countRuns(database, where));
  const selectRows = database
    .select({ item: runs.summary, position: runs.position })
    .from(runs)
    .where(and(where, query.cursor ? lt(runs.position, query.cursor) : undefined))
    .orderBy(desc(runs.position))
    .limit(query.limit + 1);
  // A filter that matches nothing would read every run.
  const { items, nextCursor } = createPage(counts.length > 0 ? await selectRows : [], query);
  const agents = Array.from(
    Map.groupBy(counts, ({ agentName }) => agentName),
    ([agentName, group]) => ({ agentName: agentName || null, ...sumCounts(group) }),
  );
  return {
    runs: items,
    totals: sumCounts(counts),
    agents: agents.sort((a, b) => b.runs - a.runs).slice(0, MAX_LISTED_AGENTS),
    nextCursor,
  };
}

function buildRunFilter(owner: string, filters: RunQuery): SQL | undefined {
  const { envId, testId, service, search } = filters;
  const indexedFilters: [SQLWrapper, string | undefined][] = [
    [runs.environmentId, envId],
    [runs.testId, testId],
    [getSummaryField("test_id"), filters.test_id],
    [getSummaryField("agentName"), filters.agentName],
    [getSummaryField("suiteId"), filters.suiteId],
    [runs.status, filters.status],
  ];
  // They are in order of selectivity. A unary plus keeps SQLite from choosing the index of any but the first.
  const conditions = indexedFilters
    .filter(([, value]) => value)
    .map(([field, value], index) => (index === 0 ? sql`${field} = ${value}` : sql`+${field} = ${value}`));
  return and(
    envId || testId ? sql`+${runs.owner} = ${owner}` : eq(runs.owner, owner),
    ...conditions,
    buildServiceFilter(getSummaryField("services"), service),
    search ? buildSearchFilter(search) : undefined,
  );
}

function buildServiceFilter(services: SQLWrapper, service: string | undefined): SQL | undefined {
  return service ? sql`instr(${services}, ${JSON.stringify(service)})` : undefined;
}

function buildSearchFilter(search: string): SQL {
  const contains = (text: SQL): SQL => sql`instr(lower(${text}), lower(${search}))`;
  return sql`(${contains(getSummaryField("testName"))} OR ${contains(getSummaryField("test_id"))}
    OR EXISTS (SELECT 1 FROM json_each(${runs.summary}, '$.templateNames') WHERE ${contains(sql`value`)}))`;
}

function readCounts(database: Database, owner: string, filters: RunQuery): Promise<RunCount[]> {
  const conditions = (["suiteId", "agentName", "status"] as const).map((name) =>
    filters[name] ? eq(runCounts[name], filters[name]) : undefined,
  );
  return database
    .select()
    .from(runCounts)
    .where(and(eq(runCounts.owner, owner), ...conditions, buildServiceFilter(runCounts.services, filters.service)));
}

/** For the filters that `runCounts` lacks. It reads each matching run. */
function countRuns(database: Database, where: SQL | undefined): Promise<RunCount[]> {
  return database
    .select({
      agentName: sql<string>`coalesce(${getSummaryField("agentName")}, '')`,
      status: runs.status,
      customSpec: sql<number>`coalesce(${getSummaryField("customSpec")}, 0)`,
      runCount: sql<number>`count(*)`,
      rewardSum: sql<number>`total(round(${getSummaryField("reward")} * ${REWARD_SCALE}))`,
    })
    .from(runs)
    .where(where)
    .groupBy(sql`1, 2, 3`);
}

function sumCounts(counts: RunCount[]): RunTotals {
  const totals = { runs: 0, passed: 0, failed: 0, running: 0, abandoned: 0, customSpec: 0 };
  let totalReward = 0;
  for (const { status, customSpec, runCount, rewardSum } of counts) {
    totals.runs += runCount;
    totals[customSpec ? "customSpec" : (status as RunSummary["status"])] += runCount;
    if (!customSpec) totalReward += rewardSum / REWARD_SCALE;
  }
  const scoredCount = totals.passed + totals.failed;
  const getMean = (sum: number): number | null => (scoredCount > 0 ? sum / scoredCount : null);
  return { ...totals, passRate: getMean(totals.passed), meanReward: getMean(totalReward) };
}
