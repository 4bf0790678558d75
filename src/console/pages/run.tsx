import type { VNode } from "preact";
import { Activity } from "../activity/activity.tsx";
import { type ActivityData, useActivityModel } from "../activity/activity-model.ts";
import { Dialogue } from "../activity/dialogue.tsx";
import { VerdictView } from "../activity/verdict-view.tsx";
import { callPlatform } from "../api.ts";
import { getPagePath } from "../router.ts";
import { Action } from "../ui/actions.tsx";
import { Empty, Loaded } from "../ui/layout.tsx";
import { Connection } from "./connection.tsx";
import { NO_DIFF, type Run, RunHeading, useRun } from "./run-frame.tsx";

export function RunPage({ id }: { id: string }): VNode {
  const resource = useRun(id);
  const evaluate = (): Promise<void> => callPlatform("evaluateRun", { body: { runId: id } }).then(resource.reload);
  const grade = ({ test }: Run): VNode =>
    test ? (
      <Action label="Evaluate" tone="primary" run={evaluate} />
    ) : (
      <a class="button primary" href={getPagePath("spec", id)}>
        Write a spec
      </a>
    );
  return (
    <Loaded resource={resource}>
      {(run) => (
        <>
          <RunHeading run={run} actions={run.live && grade(run)} />
          {run.activity ? <Outcome run={run} activity={run.activity} /> : <Empty>{NO_DIFF}</Empty>}
        </>
      )}
    </Loaded>
  );
}

function Outcome({ run: { result, live }, activity }: { run: Run; activity: ActivityData }): VNode {
  const model = useActivityModel(activity, result.sideEffects);
  return (
    <>
      {live ? (
        <Connection environment={live.environment} />
      ) : (
        <section aria-label="Verdict">
          <VerdictView grading={result} model={model} />
        </section>
      )}
      <Dialogue requests={activity.requests} answer={result.answer} />
      <Activity model={model} grading={live ? undefined : result} />
    </>
  );
}
