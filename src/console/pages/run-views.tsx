import type { VNode } from "preact";
import { POLL_MS } from "../activity/live.ts";
import { callPlatform, hasStatus } from "../api.ts";
import { useResource } from "../resource.ts";
import { Empty, Loaded } from "../ui/layout.tsx";
import { ServiceViews } from "../views/service-views.tsx";
import { describeEnding } from "./expiry.tsx";
import { RunHeading, useRun } from "./run-frame.tsx";

/** The views of a run's environment, with the changes since the run's start. */
export function RunViewsPage({ id }: { id: string }): VNode {
  return (
    <Loaded resource={useRun(id)}>
      {(run) => (
        <>
          <RunHeading run={run} />
          <LiveViews envId={run.result.environmentId} runId={id} />
        </>
      )}
    </Loaded>
  );
}

function LiveViews({ envId, runId }: { envId: string; runId: string }): VNode {
  const resource = useResource(
    () => callPlatform("getEnv", { params: { id: envId } }),
    [envId],
    () => POLL_MS,
  );
  if (hasStatus(resource.error, 404, 410))
    return <Empty>Views need the run's environment, which {describeEnding(resource.error)}.</Empty>;
  return (
    <Loaded resource={resource}>
      {({ services, revision }) => (
        <ServiceViews
          source={{ envId }}
          services={services.map(({ service }) => service)}
          revision={revision}
          runId={runId}
        />
      )}
    </Loaded>
  );
}
