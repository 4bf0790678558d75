import { defineService } from "../../../service-kit/define-service.ts";
import type { ServiceRequest } from "../../../service-kit/service.ts";
import { createGoogleApi } from "../common/api.ts";
import { createGoogleErrorFormatter } from "../common/errors.ts";
import { seedDefaults } from "../common/seed-defaults.ts";
import { createUserFinder } from "../common/users.ts";
import { createLink } from "./link.ts";
import { probes } from "./probes.ts";
import { normalizeFieldMask } from "./schemas.ts";
import { completeSeed, normalizeSeed } from "./seed.ts";
import { spreadsheetOperations } from "./spreadsheets.ts";
import { tables, users } from "./tables.ts";
import { valueOperations } from "./values.ts";

/** The selectable fields of the responses on which masks are common. */
const KNOWN_FIELDS: Record<string, string> = {
  "spreadsheets.get": `spreadsheetId,spreadsheetUrl,properties,namedRanges,developerMetadata,dataSources,dataSourceSchedules,
    sheets(properties,data,merges,conditionalFormats,filterViews,protectedRanges,basicFilter,charts,bandedRanges,
    developerMetadata,rowGroups,columnGroups,slicers,tables)`,
  "spreadsheets.values.get": "range,majorDimension,values",
};

const api = createGoogleApi([...spreadsheetOperations, ...valueOperations], {
  pathPrefix: "/v4",
  maxBatchSize: 100,
  getUser: ({ store, userId }) => store.get(users, { id: userId }),
  getFields: (_, operationName) => ({ known: KNOWN_FIELDS[operationName] }),
});

/** In Sheets, `fields` is a protobuf field mask. */
function normalizeRequest(request: ServiceRequest): ServiceRequest {
  const fields = request.query.get("fields");
  if (!fields) return request;
  const query = new URLSearchParams(request.query);
  query.set("fields", normalizeFieldMask(fields));
  return { ...request, query };
}

export const sheets = defineService({
  name: "sheets",
  tables,
  probes,
  usersTable: "users",
  api: { ...api, route: (request) => api.route(normalizeRequest(request)) },
  errors: createGoogleErrorFormatter("rpc"),
  findUser: createUserFinder(users),
  createFirstUser: ({ store }, { id = "user_agent", email = "agent@example.com" }) =>
    store.insert(users, { id, email }).id,
  createLink,
  seedDefaults,
  normalizeSeed,
  completeSeed,
});
