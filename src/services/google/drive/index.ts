import { defineService } from "../../../service-kit/define-service.ts";
import { createGoogleApi } from "../common/api.ts";
import { createGoogleErrorFormatter } from "../common/errors.ts";
import { seedDefaults } from "../common/seed-defaults.ts";
import { createUserFinder } from "../common/users.ts";
import { accountOperations } from "./account.ts";
import { changeOperations } from "./changes.ts";
import { channelEvents, channelOperations } from "./channels.ts";
import { commentOperations } from "./comments.ts";
import { getFields } from "./fields.ts";
import { fileOperations } from "./files.ts";
import { createLink, reconcileLinks } from "./link.ts";
import { listOperation } from "./listing.ts";
import { permissionOperations } from "./permissions.ts";
import { probes } from "./probes.ts";
import { revisionOperations } from "./revisions.ts";
import { completeSeed, normalizeSeed } from "./seed.ts";
import { tables, users } from "./tables.ts";
import { uploadOperations } from "./uploads.ts";

const operations = [
  listOperation,
  ...fileOperations,
  ...uploadOperations,
  ...permissionOperations,
  ...commentOperations,
  ...revisionOperations,
  ...changeOperations,
  ...channelOperations,
  ...accountOperations,
];

export const drive = defineService({
  name: "drive",
  tables,
  probes,
  events: channelEvents,
  usersTable: "users",
  api: createGoogleApi(operations, {
    pathPrefix: "/drive/v3",
    maxBatchSize: 100,
    getUser: ({ store, userId }) => store.get(users, { id: userId }),
    getFields,
  }),
  errors: createGoogleErrorFormatter("legacy"),
  findUser: createUserFinder(users),
  createFirstUser: ({ store }, { id = "user_agent", email = "agent@example.com" }) =>
    store.insert(users, { id, email: email.toLowerCase() }).id,
  createLink,
  reconcileLinks,
  normalizeSeed,
  seedDefaults,
  completeSeed,
});
