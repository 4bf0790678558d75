import { defineService } from "../../../service-kit/define-service.ts";
import { createGoogleApi } from "../common/api.ts";
import { createGoogleErrorFormatter } from "../common/errors.ts";
import { seedDefaults } from "../common/seed-defaults.ts";
import { createUserFinder } from "../common/users.ts";
import { restrictToOwnMailbox } from "./context.ts";
import { deliveryJob } from "./delivery.ts";
import { draftOperations } from "./drafts.ts";
import { filterOperations } from "./filters.ts";
import { forwardingOperations } from "./forwarding.ts";
import { historyOperation } from "./history.ts";
import { labelOperations } from "./labels.ts";
import { messageOperations } from "./messages.ts";
import { probes } from "./probes.ts";
import { buildPrimarySendAs, completeSeed, normalizeSeed } from "./seed.ts";
import { sendAsOperations } from "./send-as.ts";
import { settingOperations } from "./settings.ts";
import { sendAs, tables, users } from "./tables.ts";
import { threadOperations } from "./threads.ts";

const operations = [
  ...messageOperations,
  ...threadOperations,
  ...draftOperations,
  ...labelOperations,
  historyOperation,
  ...settingOperations,
  ...filterOperations,
  ...forwardingOperations,
  ...sendAsOperations,
];

export const gmail = defineService({
  name: "gmail",
  tables,
  probes,
  usersTable: "users",
  api: createGoogleApi(operations.map(restrictToOwnMailbox), {
    pathPrefix: "/gmail/v1",
    maxBatchSize: 100,
    getUser: ({ store, userId }) => store.get(users, { id: userId }),
  }),
  errors: createGoogleErrorFormatter("both"),
  jobs: [deliveryJob],
  findUser: createUserFinder(users, "self DESC, id"),
  createFirstUser({ store }, { id = "user_agent", email = "agent@example.com" }) {
    store.insert(sendAs, buildPrimarySendAs(store.insert(users, { id, email: email.toLowerCase(), self: true })));
    return id;
  },
  seedDefaults,
  normalizeSeed,
  completeSeed,
});
