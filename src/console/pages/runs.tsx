import type { VNode } from "preact";
import type { QueryOf, ResponseOf } from "../../protocol/routes.ts";
import type { RunSummary, RunTotals } from "../../protocol/runs.ts";
import { formatPercent, truncateText } from "../../protocol/text.ts";
import { callPlatform } from "../api.ts";
import { formatNumber, shortenId } from "../format.ts";
import { type Resource, useResource } from "../resource.ts";
import { getPagePath, useQuery } from "../router.ts";
import { AGENT_OUTCOMES, Ago, RepairedChip, RunStatus, SERVICE_LABELS, STATUSES } from "../ui/labels.tsx";
import { Facts, Heading, Loaded } from "../ui/layout.tsx";
import { List, SearchFilter, SelectFilter } from "../ui/lists.tsx";
import { CursorPager, PAGE_SIZE } from "../ui/paging.tsx";
import { Welcome } from "./welcome.tsx";

export const LIST_POLL_MS = 5000;

const MAX_AGENT_NAME_LENGTH = 40;

type Scope = Pick<QueryOf<"listRuns">, "envId" | "testId">;
type Runs = ResponseOf<"listRuns"> & { filtered: boolean };

export function getTitle({ testName, runId }: RunSummary): string {
  return testName ?? `Run ${shortenId(runId)}`;
}

function useRuns(scope: Scope): Resource<Runs> {
  const { status, service, search, suiteId, agentName, test_id, cursor } = useQuery();
  const filters = { status, service, search, suiteId, agentName, test_id, cursor };
  const query = { ...filters, ...scope, limit: PAGE_SIZE } as QueryOf<"listRuns">;
  return useResource(
    async () => ({ ...(await callPlatform("listRuns", { query })), filtered: Object.values(filters).some(Boolean) }),
    [JSON.stringify(query)],
    // A search reads every run.
    () => !search?.trim() && LIST_POLL_MS,
  );
}

export function RunsPage(): VNode {
  const runs = useRuns({});
  const suites = useResource(() => callPlatform("listTestSuites"), []).data?.testSuites ?? [];
  if (runs.data?.runs.length === 0 && !runs.data.filtered) return <Welcome title="No runs yet" />;
  const suiteOptions = suites.map(({ id, name, shadowed }) => [id, shadowed ? `${name} (shadowed)` : name]);
  const agentOptions = (runs.data?.agents ?? []).flatMap(({ agentName }) =>
    agentName ? [[agentName, truncateText(agentName, MAX_AGENT_NAME_LENGTH)]] : [],
  );
  return (
    <>
      <Heading title="Runs" />
      <div class="actions filters">
        <SearchFilter label="Search by test or template" />
        <SearchFilter name="test_id" label="Exact test_id" />
        <SelectFilter name="suiteId" label="suite" all="Any suite" options={Object.fromEntries(suiteOptions)} />
        <SelectFilter name="agentName" label="agent" all="Any agent" options={Object.fromEntries(agentOptions)} />
        <SelectFilter name="status" all="Any status" options={STATUSES} />
        <SelectFilter name="service" all="Any service" options={SERVICE_LABELS} />
      </div>
      <RunTable runs={runs} />
    </>
  );
}

/** The runs of one environment or one test. */
export function FilteredRuns(scope: Scope): VNode {
  return <RunTable runs={useRuns(scope)} />;
}

export function Totals({ totals }: { totals: RunTotals }): VNode {
  const { runs, passed, failed, running, abandoned, customSpec, passRate, meanReward } = totals;
  const counts = {
    Runs: runs,
    Passed: passed,
    Failed: failed,
    Running: running,
    Abandoned: abandoned,
    "Edited spec": customSpec,
  };
  const facts = {
    ...Object.fromEntries(Object.entries(counts).map(([label, count]) => [label, count > 0 && formatNumber(count)])),
    "Pass rate": passRate !== null && <b>{formatPercent(passRate)}</b>,
    "Mean reward": meanReward?.toFixed(2),
  };
  return (
    <section aria-label="Totals">
      <Facts of={facts} />
    </section>
  );
}

function RunLink({ run }: { run: RunSummary }): VNode {
  const { runId, status, score, suite, test_id, agentName, trial, agentOutcome } = run;
  const failsBySideEffects = status === "failed" && score?.percent === 100;
  const labels = [
    test_id,
    suite,
    agentName && truncateText(agentName, MAX_AGENT_NAME_LENGTH),
    trial && `trial ${trial}`,
  ];
  return (
    <>
      <a href={getPagePath("run", runId)}>{getTitle(run)}</a>
      <small>
        <RepairedChip suiteName={suite} /> {failsBySideEffects && <span class="chip warn">side effects</span>}{" "}
        {agentOutcome && agentOutcome !== "completed" && <span class="chip warn">{AGENT_OUTCOMES[agentOutcome]}</span>}{" "}
        {labels.filter(Boolean).join(" · ")}
      </small>
    </>
  );
}

function RunTable({ runs: resource }: { runs: Resource<Runs> }): VNode {
  return (
    <Loaded resource={resource}>
      {({ runs, totals, nextCursor, filtered }) => (
        <>
          {totals.runs > 0 && <Totals totals={totals} />}
          <List
            items={runs}
            getKey={({ runId }) => runId}
            empty={filtered ? "No run matches these filters." : "No runs yet."}
            columns={[
              ["Status", (run) => <RunStatus run={run} />],
              ["Run", (run) => <RunLink run={run} />, "main"],
              ["Template", ({ templateNames }) => [...new Set(templateNames)].join(", "), "minor"],
              ["Assertions", ({ score }) => score && `${score.passed}/${score.total}`, "minor number"],
              ["Reward", ({ reward }) => reward?.toFixed(2), "minor number"],
              ["Started", ({ createdAt }) => <Ago time={createdAt} />, "minor number"],
            ]}
          />
          <CursorPager nextCursor={nextCursor} />
        </>
      )}
    </Loaded>
  );
}
