import { parseUuid } from "../../catalogue/id-codec.ts";
import { HttpError } from "../../protocol/http-error.ts";
import type { ViewLocation, ViewQuery, ViewResponse, ViewUser } from "../../protocol/views.ts";
import { BudgetExceededError } from "../../service-kit/budget.ts";
import { ServiceError } from "../../service-kit/errors.ts";
import type { Service, ServiceContext } from "../../service-kit/service.ts";
import { isTimeZone } from "../../service-kit/time-zones.ts";
import { type View, type ViewContext, ViewPage } from "../../service-kit/views/view.ts";
import type { EnvironmentInstance } from "../lifecycle/instance.ts";
import { createServiceContext } from "../requests/transactions.ts";
import type { EnvironmentStorage } from "../storage.ts";
import { createChangeMarks } from "./changes.ts";

const MAX_LISTED_USERS = 2000;

export async function loadView(storage: EnvironmentStorage, name: string): Promise<[Service, View]> {
  const service = storage.services.find((candidate) => candidate.name === name);
  if (!service) throw new HttpError(404, storage.describeMissingService(name));
  if (!service.loadView) throw new HttpError(404, `the service ${name} has no view`);
  return [service, await service.loadView()];
}

/** Renders `view` for the user `query.userId`. It writes nothing. */
export function renderView(
  storage: EnvironmentStorage,
  instance: EnvironmentInstance,
  [service, view]: [Service, View],
  query: ViewQuery,
): ViewResponse {
  const selectUsers = (clauses: string, ...values: string[]): ViewUser[] =>
    storage.store.query(
      `SELECT id, coalesce(name, email, id) AS name, email FROM (${view.usersSql}) ${clauses}`,
      ...values,
    );
  const userId = query.userId ?? (instance.userIds[storage.services.indexOf(service)] as string);
  const users = selectUsers(
    `WHERE isActive OR id = ? ORDER BY name COLLATE NOCASE, id LIMIT ${MAX_LISTED_USERS}`,
    userId,
  );
  const [viewer] = selectUsers("WHERE id = ?", userId);
  if (!viewer) throw new HttpError(400, `user not found: ${service.name} has no user with the userId "${userId}"`);
  if (!users.some(({ id }) => id === userId)) users.push(viewer);

  const names = new Map<string, string>();
  const findName = (key: string): string =>
    (selectUsers("WHERE id = ?", key)[0] ?? selectUsers("WHERE email = ?", key)[0])?.name ?? key;
  const context: ViewContext = {
    ...createViewerContext(storage, instance, service, viewer),
    marks: createChangeMarks(storage, getStartPosition(storage, instance, query.runId)),
    page: new ViewPage(query.page),
    detailPage: new ViewPage(query.detailPage),
    getUserName: (key) => (key ? names.getOrInsertComputed(key, findName) : "Unknown"),
  };

  const { section, tab, item } = query;
  const locations: ViewLocation[] = [{ section, tab, item }, { section, tab }, { section }, {}];
  for (const [index, location] of locations.entries()) {
    try {
      const screen = storage.database.runInTransaction(() => view.render(context, location));
      return {
        ...screen,
        timeZone: screen.timeZone && isTimeZone(screen.timeZone) ? screen.timeZone : "UTC",
        userId,
        users,
        now: context.now,
        hasNextPage: context.page.hasNext,
        hasNextDetailPage: context.detailPage.hasNext,
        isFallback: index > 0,
      };
    } catch (error) {
      if (error instanceof BudgetExceededError) throw new HttpError(413, error.message);
      if (!(error instanceof ServiceError)) throw error;
    }
  }
  throw new HttpError(400, `the user "${viewer.name}" cannot sign in to ${service.name}`);
}

function getStartPosition(storage: EnvironmentStorage, instance: EnvironmentInstance, runId?: string): number {
  if (!runId) return instance.start.logPosition;
  const run = storage.runs.get(parseUuid(runId, "run"));
  if (run?.summary.environmentId !== instance.id) throw new HttpError(404, "run not found in this environment");
  return run.logPosition;
}

/** Returns a read-only context of `viewer`. In a linked service, the viewer is the user with the same address. */
function createViewerContext(
  storage: EnvironmentStorage,
  instance: EnvironmentInstance,
  service: Service,
  viewer: ViewUser,
): ServiceContext {
  const userIds = [...instance.userIds];
  const isActingUser = userIds[storage.services.indexOf(service)] === viewer.id;
  const context = createServiceContext(storage, { ...instance, userIds }, service);
  context.store.beforeWrite = () => {
    throw new Error(`The view of ${service.name} ran a statement that is not a SELECT`);
  };
  const getLink: ServiceContext["getLink"] = (name) => {
    const index = storage.serviceNames.indexOf(name);
    if (isActingUser) return context.getLink(name);
    const userId = viewer.email && storage.services[index]?.findUser(context.store, { email: viewer.email });
    if (!userId) return undefined;
    userIds[index] = userId;
    return context.getLink(name);
  };
  return { ...context, userId: viewer.id, getLink };
}
