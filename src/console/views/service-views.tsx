import type { VNode } from "preact";
import type { ServiceManifest } from "../../protocol/manifest.ts";
import type { ServiceName } from "../../protocol/services.ts";
import type { ViewResponse, ViewSource } from "../../protocol/views.ts";
import { callPlatform } from "../api.ts";
import { useResource } from "../resource.ts";
import { navigate, useQuery, withQuery } from "../router.ts";
import { MANIFESTS } from "../services.ts";
import { Empty, Loaded } from "../ui/layout.tsx";
import { EMPTY_LOCATION, ViewContext } from "./location.ts";
import { MarkBadge } from "./parts.tsx";
import { parsePageNumber, Screen } from "./screen.tsx";

interface ServiceViewsProps {
  source: ViewSource;
  services: ServiceName[];
  /** The view is loaded again when it changes. */
  revision?: number;
  /** The run whose changes are marked. By default, all since the environment's start are. */
  runId?: string;
}

/** The views of an environment's or a template's services. The service, the user and the location are in the URL. */
export function ServiceViews({ services, ...props }: ServiceViewsProps): VNode {
  const { service } = useQuery();
  const manifests = services.flatMap(
    (name) => MANIFESTS.find((manifest) => manifest.name === name && manifest.view) ?? [],
  );
  const selected = manifests.find(({ name }) => name === service) ?? manifests[0];
  if (!selected) return <Empty>This service has no view.</Empty>;
  return <ServiceView key={selected.name} manifest={selected} manifests={manifests} {...props} />;
}

type ServiceViewProps = Omit<ServiceViewsProps, "services"> & {
  manifest: ServiceManifest;
  manifests: ServiceManifest[];
};

function ServiceView({ manifest, manifests, source, revision, runId }: ServiceViewProps): VNode {
  const { user: userId, section, tab, item, ...pages } = useQuery();
  const [page, detailPage] = [parsePageNumber(pages.page), parsePageNumber(pages.detailPage)];
  const query = { ...source, runId, userId, section, tab, item, page, detailPage };
  const resource = useResource(
    async () => ({ view: await callPlatform("getView", { params: { name: manifest.name }, query }), page }),
    [JSON.stringify(query), revision],
  );
  return (
    <>
      <div class="view-bar">
        <nav aria-label="Services">
          {manifests.map(({ name, label, view }) => (
            <a
              key={name}
              class="service-link"
              href={withQuery({ ...EMPTY_LOCATION, user: null, service: name })}
              aria-current={name === manifest.name ? "page" : undefined}
              style={{ "--brand": view?.color }}
            >
              {label}
            </a>
          ))}
        </nav>
        {source.envId && (
          <p class="legend">
            Since the {runId ? "run's" : "environment's"} start: <MarkBadge mark="added" /> <MarkBadge mark="changed" />{" "}
            <MarkBadge mark="removed" />
          </p>
        )}
        {resource.data && <UserPicker view={resource.data.view} />}
        {!resource.data && resource.error && userId && <a href={withQuery({ user: null })}>View as the acting user</a>}
      </div>
      <Loaded resource={resource}>
        {({ view, page: loadedPage }) => (
          <ViewContext.Provider value={{ view, source }}>
            {view.isFallback && (
              <p class="banner" role="status">
                What was open does not exist, or this user cannot see it.
              </p>
            )}
            <Screen view={view} manifest={manifest} page={loadedPage} />
          </ViewContext.Provider>
        )}
      </Loaded>
    </>
  );
}

function UserPicker({ view: { users, userId } }: { view: ViewResponse }): VNode {
  const usersByName = Map.groupBy(users, ({ name }) => name);
  return (
    <label class="check">
      View as
      <select
        value={userId}
        onChange={({ currentTarget }) => navigate(withQuery({ user: currentTarget.value, page: null }))}
      >
        {users.map(({ id, name, email }) => (
          <option key={id} value={id}>
            {usersByName.get(name)?.length === 1 ? name : `${name} (${email ?? id})`}
          </option>
        ))}
      </select>
    </label>
  );
}
