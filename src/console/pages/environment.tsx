import type { ComponentChildren, VNode } from "preact";
import { Activity } from "../activity/activity.tsx";
import { useActivityModel } from "../activity/activity-model.ts";
import { Dialogue } from "../activity/dialogue.tsx";
import { type EnvironmentDetail, type LiveActivityData, loadLiveActivity, POLL_MS } from "../activity/live.ts";
import { callPlatform, hasStatus } from "../api.ts";
import { shortenId } from "../format.ts";
import { useResource } from "../resource.ts";
import { getPagePath, withNavigation } from "../router.ts";
import { NamedUser } from "../tables/names.tsx";
import { Action } from "../ui/actions.tsx";
import { TimeLeft } from "../ui/labels.tsx";
import { Empty, Facts, Heading, Loaded, Section, Tabs } from "../ui/layout.tsx";
import { ServiceViews } from "../views/service-views.tsx";
import { Connection } from "./connection.tsx";
import { EnvironmentActions } from "./environment-actions.tsx";
import { getEnvironmentTitle } from "./environments.tsx";
import { describeEnding, ExpiryWarning } from "./expiry.tsx";
import { FilteredRuns } from "./runs.tsx";
import { TableBrowser } from "./tables.tsx";

export function EnvironmentPage({ id }: { id: string }): VNode {
  return (
    <Frame<LiveActivityData> id={id} load={(previous) => loadLiveActivity(id, undefined, previous)}>
      {(live) => <LiveActivity live={live} />}
    </Frame>
  );
}

function LiveActivity({ live }: { live: LiveActivityData }): VNode {
  return (
    <>
      <Connection environment={live.environment} />
      <Dialogue requests={live.requests} />
      <Activity model={useActivityModel(live)} />
    </>
  );
}

export function EnvironmentViewsPage({ id }: { id: string }): VNode {
  return (
    <Frame id={id} load={() => loadDetail(id)}>
      {({ environment: { services, revision } }) => (
        <ServiceViews source={{ envId: id }} services={services.map(({ service }) => service)} revision={revision} />
      )}
    </Frame>
  );
}

export function EnvironmentTablesPage({ id }: { id: string }): VNode {
  return (
    <Frame id={id} load={() => loadDetail(id)}>
      {({ environment }) => <TableBrowser environment={environment} />}
    </Frame>
  );
}

export function EnvironmentRunsPage({ id }: { id: string }): VNode {
  const start = withNavigation(async () => {
    const { runId } = await callPlatform("startRun", { body: { envId: id } });
    return getPagePath("run", runId);
  });
  return (
    <Frame id={id} load={() => loadDetail(id)}>
      {() => (
        <>
          <div class="actions">
            <span class="muted hint">A run grades what changes after its start.</span>
            <Action label="Start a run" run={start} />
          </div>
          <FilteredRuns envId={id} />
        </>
      )}
    </Frame>
  );
}

async function loadDetail(id: string): Promise<{ environment: EnvironmentDetail }> {
  return { environment: await callPlatform("getEnv", { params: { id } }) };
}

interface FrameProps<Data> {
  id: string;
  load: (previous: Data | undefined) => Promise<Data>;
  children: (data: Data) => ComponentChildren;
}

/** The layout of an environment's pages. It polls the environment until that is deleted or expires. */
function Frame<Data extends { environment: EnvironmentDetail }>({ id, load, children }: FrameProps<Data>): VNode {
  const resource = useResource(load, [id], () => POLL_MS);
  if (hasStatus(resource.error, 410)) return <Ended id={id} error={resource.error as Error} />;
  const tabs = {
    Activity: getPagePath("environment", id),
    Views: getPagePath("environmentViews", id),
    Tables: getPagePath("environmentTables", id),
    Runs: getPagePath("environmentRuns", id),
  };
  return (
    <Loaded resource={resource}>
      {(data) => (
        <>
          <Heading
            title={`${getEnvironmentTitle(data.environment)} · ${shortenId(id)}`}
            badge={
              data.environment.parentId ? (
                <span class="badge warn">Live fork</span>
              ) : (
                <span class="badge running">Live</span>
              )
            }
            actions={<EnvironmentActions environment={data.environment} onReset={resource.reload} />}
          >
            <Facts of={getFacts(data.environment)} />
          </Heading>
          <ExpiryWarning environment={data.environment} />
          <Tabs to={tabs} />
          {children(data)}
        </>
      )}
    </Loaded>
  );
}

function getFacts({
  environmentId,
  parentId,
  expiresAt,
  services,
  clock,
  faults,
}: EnvironmentDetail): Record<string, ComponentChildren> {
  return {
    "Forked from": parentId && <a href={getPagePath("environment", parentId)}>{shortenId(parentId)}</a>,
    "Time left": <TimeLeft until={expiresAt} />,
    "Acting as": services.map(({ service, userId }) => (
      <NamedUser key={service} source={{ envId: environmentId }} service={service} userId={userId} />
    )),
    Clock: clock,
    Faults: faults.map(({ kind, operation }) => (operation ? `${kind} on ${operation}` : kind)).join(", "),
  };
}

function Ended({ id, error }: { id: string; error: Error }): VNode {
  return (
    <>
      <Heading title={`Environment ${shortenId(id)}`} />
      <Empty>This environment {describeEnding(error)}. Its runs are kept.</Empty>
      <Section title="Runs">
        <FilteredRuns envId={id} />
      </Section>
    </>
  );
}
