import type { ComponentChildren, VNode } from "preact";
import { LIMITS } from "../../protocol/limits.ts";
import type { RunResult } from "../../protocol/runs.ts";
import type { Test } from "../../protocol/suites.ts";
import { formatDuration } from "../../protocol/text.ts";
import type { ActivityData } from "../activity/activity-model.ts";
import { type LiveActivityData, loadLiveActivity, POLL_MS } from "../activity/live.ts";
import { callPlatform, hasStatus, loadTableShapes } from "../api.ts";
import { shortenId } from "../format.ts";
import { type Resource, useResource } from "../resource.ts";
import { getPagePath } from "../router.ts";
import { AGENT_OUTCOMES, Ago, RepairedChip, RunStatus } from "../ui/labels.tsx";
import { Facts, Heading, Tabs } from "../ui/layout.tsx";
import { ExpiryWarning } from "./expiry.tsx";
import { getTitle, LIST_POLL_MS } from "./runs.tsx";

export interface Run {
  result: RunResult;
  /** The stored diff and requests, else the live ones. An abandoned run has neither. */
  activity?: ActivityData;
  /** Present until the run is evaluated. */
  live?: LiveActivityData;
  test?: Test;
}

/** Polls a run: frequently while it is running, and then rarely, since it may be evaluated again. */
export function useRun(id: string): Resource<Run> {
  return useResource(
    (previous) => loadRun(id, previous),
    [id],
    ({ result }) => (result.status === "running" ? POLL_MS : result.status !== "abandoned" && LIST_POLL_MS),
  );
}

async function loadRun(id: string, previous: Run | undefined): Promise<Run> {
  if (previous?.result.evaluatedAt && (await isLatest(previous.result))) return previous;
  const [result, shapes] = await Promise.all([callPlatform("getResultsForRun", { params: { id } }), loadTableShapes()]);
  const { diff, services, requests, actorChanges, testId } = result;
  // The environment can end between two calls, and the test may have been deleted.
  const [live, test] = await Promise.all([
    result.status === "running"
      ? ignoreGoneError(loadLiveActivity(result.environmentId, id, previous?.live))
      : undefined,
    testId && !previous ? ignoreGoneError(callPlatform("getTest", { params: { id: testId } })) : previous?.test,
  ]);
  const nameSource = { envId: result.environmentId, run: result };
  return { result, activity: diff ? { shapes, services, diff, requests, actorChanges, nameSource } : live, live, test };
}

/** Queries the list of runs, since a full result can be megabytes. */
async function isLatest({ runId, environmentId, evaluatedAt }: RunResult): Promise<boolean> {
  const { runs } = await callPlatform("listRuns", { query: { envId: environmentId, limit: LIMITS.pageSize } });
  return runs.some((run) => run.runId === runId && run.evaluatedAt === evaluatedAt);
}

function ignoreGoneError<Data>(loading: Promise<Data>): Promise<Data | undefined> {
  return loading.catch((error) => (hasStatus(error, 403, 404, 410) ? undefined : Promise.reject(error)));
}

/** The heading of each of a run's pages. */
export function RunHeading({ run: { result, test, live }, actions }: { run: Run; actions?: ComponentChildren }): VNode {
  const { runId, environmentId, testId, suiteId, suite, agentName, score, reward, createdAt, evaluatedAt } = result;
  const prompt = result.prompt ?? test?.prompt;
  const facts = {
    Assertions: score && `${score.passed}/${score.total}`,
    Reward: reward?.toFixed(2),
    Agent: agentName && <a href={getPagePath("runs", "", { agentName, suiteId })}>{agentName}</a>,
    Outcome: result.agentOutcome && AGENT_OUTCOMES[result.agentOutcome],
    Suite: suiteId ? <a href={getPagePath("suite", suiteId)}>{suite}</a> : suite,
    Test: testId && <a href={getPagePath("test", testId)}>{result.test_id ?? shortenId(testId)}</a>,
    Trial: result.trial,
    Template: [...new Set(result.templateNames)].join(", "),
    Environment: <a href={getPagePath("environment", environmentId)}>{shortenId(environmentId)}</a>,
    Started: <Ago time={createdAt} />,
    Took: evaluatedAt && formatDuration(Date.parse(evaluatedAt) - Date.parse(createdAt)),
  };
  const badges = (
    <>
      <RunStatus run={result} />
      <RepairedChip suiteName={suite} />
    </>
  );
  return (
    <>
      <Heading title={getTitle(result)} badge={badges} actions={actions}>
        <Facts of={facts} />
      </Heading>
      {live && <ExpiryWarning environment={live.environment} />}
      {result.customSpec && (
        <p class="banner">This run {result.status} a spec that is not its test's, so no pass rate includes it.</p>
      )}
      {prompt && <blockquote class="prompt">{prompt}</blockquote>}
      <Tabs
        to={{
          Result: getPagePath("run", runId),
          Views: getPagePath("runViews", runId),
          "Spec editor": getPagePath("spec", runId),
        }}
      />
    </>
  );
}

export const NO_DIFF = "This run was abandoned without a score, so its changes were not kept.";
