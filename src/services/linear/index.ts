import { defineService } from "../../service-kit/define-service.ts";
import { GraphQLEndpoint } from "../../service-kit/graphql/index.ts";
import { LinearContext } from "./context.ts";
import { createBadRequestError, errorFormatter, graphqlErrorFormatter } from "./errors.ts";
import { isUpload, routeTransfer } from "./files.ts";
import { checkComplexity } from "./graphql/complexity.ts";
import { getSchema } from "./graphql/schema.ts";
import { completeCycleJob } from "./mutations/cycles.ts";
import { getOperations } from "./operations.ts";
import { probes } from "./probes.ts";
import { completeSeed, normalizeSeed } from "./seed.ts";
import { seedDefaults } from "./seed-defaults.ts";
import { tables } from "./tables/index.ts";
import { createFirstUser, findUser } from "./users.ts";
import { events } from "./webhooks/events.ts";

const endpoint = new GraphQLEndpoint({
  getSchema,
  createContext: (context) => new LinearContext(context),
  errors: graphqlErrorFormatter,
  checkRequest: checkComplexity,
});

export const linear = defineService({
  name: "linear",
  tables,
  probes,
  usersTable: "users",
  api: {
    route(request) {
      if (/^\/graphql\/?$/.test(request.path)) return endpoint.route(request);
      const transfer = routeTransfer(request);
      if (transfer) return transfer;
      throw createBadRequestError(404, "BAD_REQUEST", [{ message: "Not found. The API is at /graphql." }]);
    },
    listOperations: getOperations,
    isUpload,
  },
  errors: errorFormatter,
  jobs: [completeCycleJob],
  events,
  findUser,
  createFirstUser,
  normalizeSeed,
  seedDefaults,
  completeSeed,
});
