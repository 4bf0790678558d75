import type { VNode } from "preact";
import type { EnvironmentInfo } from "../../protocol/environments.ts";
import type { QueryOf, RequestOf } from "../../protocol/routes.ts";
import { callPlatform } from "../api.ts";
import { shortenId } from "../format.ts";
import { useResource } from "../resource.ts";
import { getPagePath, useQuery } from "../router.ts";
import { Ago, formatServiceNames, SERVICE_LABELS, TimeLeft } from "../ui/labels.tsx";
import { Heading, Loaded } from "../ui/layout.tsx";
import { List, SelectFilter } from "../ui/lists.tsx";
import { CursorPager, PAGE_SIZE } from "../ui/paging.tsx";
import { LIST_POLL_MS } from "./runs.tsx";

export function getEnvironmentTitle({ services, parentId }: EnvironmentInfo): string {
  const templateNames = [...new Set(services.map(({ templateName }) => templateName))].join(", ");
  return parentId ? `Fork of ${templateNames}` : templateNames;
}

/** Creates an environment with a run open, so that whatever is done in it can be graded afterwards. */
export async function openEnvironment(body: RequestOf<"initEnv">): Promise<{ envId: string; runId: string }> {
  const { environmentId: envId } = await callPlatform("initEnv", { body });
  const { runId } = await callPlatform("startRun", { body: { envId } });
  return { envId, runId };
}

export function EnvironmentsPage(): VNode {
  const { service, cursor } = useQuery();
  const query = { service, cursor, limit: PAGE_SIZE } as QueryOf<"listEnvs">;
  const resource = useResource(
    () => callPlatform("listEnvs", { query }),
    [service, cursor],
    () => LIST_POLL_MS,
  );
  const link = (environment: EnvironmentInfo): VNode => (
    <a href={getPagePath("environment", environment.environmentId)}>
      <code class="muted">{shortenId(environment.environmentId)}</code> {getEnvironmentTitle(environment)}
    </a>
  );
  const empty = (
    <>
      No environment is live{service && " with this service"}. <a href={getPagePath("templates")}>Try a template</a> to
      create one.
    </>
  );
  return (
    <>
      <Heading
        title="Environments"
        actions={<SelectFilter name="service" all="Any service" options={SERVICE_LABELS} />}
      />
      <Loaded resource={resource}>
        {({ environments, nextCursor }) => (
          <>
            <List
              items={environments}
              getKey={({ environmentId }) => environmentId}
              empty={empty}
              columns={[
                ["Environment", link, "main"],
                ["Service", ({ services }) => formatServiceNames(services.map((replica) => replica.service)), "minor"],
                ["Created", ({ createdAt }) => <Ago time={createdAt} />, "minor number"],
                ["Time left", ({ expiresAt }) => <TimeLeft until={expiresAt} />, "number"],
              ]}
            />
            <CursorPager nextCursor={nextCursor} />
          </>
        )}
      </Loaded>
    </>
  );
}
