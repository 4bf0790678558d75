import { defineService } from "../../../service-kit/define-service.ts";
import { createGoogleApi } from "../common/api.ts";
import { createUserFinder } from "../common/users.ts";
import { aclOperations } from "./acl.ts";
import { calendarListOperations } from "./calendar-list.ts";
import { calendarOperations, insertCalendar } from "./calendars.ts";
import { channelEvents, channelOperations } from "./channels.ts";
import { colorOperations } from "./colors.ts";
import { calendarErrors } from "./errors.ts";
import { eventOperations } from "./events/operations.ts";
import { freeBusyOperations } from "./free-busy.ts";
import { probes } from "./probes.ts";
import { FIELDS_BY_KIND, type Resource } from "./resources.ts";
import { completeSeed, normalizeSeed } from "./seed.ts";
import { seedDefaults } from "./seed-defaults.ts";
import { settingOperations } from "./settings.ts";
import { tables, users } from "./tables.ts";

const operations = [
  ...calendarOperations,
  ...calendarListOperations,
  ...eventOperations,
  ...aclOperations,
  ...settingOperations,
  ...freeBusyOperations,
  ...colorOperations,
  ...channelOperations,
];

export const calendar = defineService({
  name: "calendar",
  tables,
  probes,
  events: channelEvents,
  usersTable: "calendar_users",
  api: createGoogleApi(operations, {
    pathPrefix: "/calendar/v3",
    maxBatchSize: 1000,
    getUser: ({ store, userId }) => store.get(users, { id: userId }),
    getFields: (resource) => ({ known: FIELDS_BY_KIND[(resource as Resource).kind] }),
  }),
  errors: calendarErrors,
  findUser: createUserFinder(users, "self DESC, id"),
  createFirstUser(context, { id = "user_agent", email = "agent@example.com" }) {
    const user = context.store.insert(users, { id, email, self: true });
    insertCalendar({ ...context, userId: id }, user, { id: email, summary: email, time_zone: "UTC" });
    return id;
  },
  normalizeSeed,
  seedDefaults,
  completeSeed,
});
