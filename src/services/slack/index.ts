import { defineService } from "../../service-kit/define-service.ts";
import { adapter } from "./adapter.ts";
import { SlackApi } from "./api.ts";
import { appOperations, events } from "./apps/index.ts";
import { appTables } from "./apps/tables.ts";
import { errorFormatter } from "./errors.ts";
import { jobs } from "./jobs.ts";
import { methods } from "./methods/index.ts";
import { probes } from "./probes.ts";
import { completeSeed, createFirstUser, findUser } from "./seed.ts";
import { seedDefaults } from "./seed-defaults.ts";
import { tables } from "./tables/index.ts";
import { transferOperations } from "./transfers.ts";

export const slack = defineService({
  name: "slack",
  tables: [...tables, ...appTables],
  probes,
  usersTable: "users",
  api: new SlackApi([...methods, ...transferOperations, ...appOperations], adapter),
  errors: errorFormatter,
  jobs,
  events,
  findUser,
  createFirstUser,
  seedDefaults,
  completeSeed,
});
