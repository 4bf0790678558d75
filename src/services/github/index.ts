import { defineService } from "../../service-kit/define-service.ts";
import { HttpApi } from "../../service-kit/http-api.ts";
import { toTimestamp } from "../../service-kit/time.ts";
import { adapter } from "./adapter.ts";
import { restOperations } from "./api/index.ts";
import { advanceSequence, INITIAL_ID } from "./context.ts";
import { errorFormatter } from "./errors.ts";
import { graphqlOperation, routeGraphQL } from "./graphql/endpoint.ts";
import { probes } from "./probes.ts";
import { completeSeed } from "./seed.ts";
import { seedDefaults } from "./seed-defaults.ts";
import { tables, users } from "./tables/index.ts";
import { events } from "./webhooks/events.ts";

const restApi = new HttpApi([...restOperations, graphqlOperation], adapter);

export const github = defineService({
  name: "github",
  tables,
  probes,
  events,
  usersTable: "github_users",
  api: {
    route: (request) => (/^(\/api)?\/graphql\/?$/.test(request.path) ? routeGraphQL(request) : restApi.route(request)),
    listOperations: () => restApi.listOperations(),
  },
  errors: errorFormatter,
  findUser(store, { id, email }) {
    const condition = id || email ? "id = ?1 OR login = ?1 OR email = ?2 COLLATE NOCASE" : "?1 = ?2";
    return store.select(
      users,
      `WHERE type != 'Organization' AND (${condition}) ORDER BY id != ?1, id LIMIT 1`,
      id ?? "",
      email ?? "",
    )[0]?.id;
  },
  createFirstUser({ store, now }, { id, email = "user@example.com" }) {
    const hasNumericId = /^[1-9]\d{0,6}$/.test(id ?? "");
    const login = ((!hasNumericId && id) || email.replace(/@.*/, "")).replace(/[^a-z\d]+/gi, "-");
    const userId = id && hasNumericId ? id : String(advanceSequence(store, "id", INITIAL_ID));
    return store.insert(users, { id: userId, login, email, created_at: toTimestamp(now) }).id;
  },
  seedDefaults,
  completeSeed,
});
