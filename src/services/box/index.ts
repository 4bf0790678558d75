import { defineService } from "../../service-kit/define-service.ts";
import { HttpApi } from "../../service-kit/http-api.ts";
import { adapter, PATH_PREFIX } from "./adapter.ts";
import { collaborationOperations } from "./api/collaborations.ts";
import { collectionOperations } from "./api/collections.ts";
import { commentOperations } from "./api/comments.ts";
import { eventOperations } from "./api/events.ts";
import { fileOperations } from "./api/files.ts";
import { folderOperations } from "./api/folders.ts";
import { groupOperations } from "./api/groups.ts";
import { hubOperations } from "./api/hubs.ts";
import { linkOperations } from "./api/links.ts";
import { metadataOperations } from "./api/metadata.ts";
import { metadataQueryOperations } from "./api/metadata-queries.ts";
import { metadataTemplateOperations } from "./api/metadata-templates.ts";
import { oauthOperations } from "./api/oauth.ts";
import { searchOperations } from "./api/search.ts";
import { taskOperations } from "./api/tasks.ts";
import { trashOperations } from "./api/trash.ts";
import { uploadSessionOperations } from "./api/upload-sessions.ts";
import { uploadOperations } from "./api/uploads.ts";
import { userOperations } from "./api/users.ts";
import { versionOperations } from "./api/versions.ts";
import { findUserById, findUserByLogin } from "./context.ts";
import { errorFormatter } from "./errors.ts";
import { probes } from "./probes.ts";
import { completeSeed } from "./seed/complete.ts";
import { seedDefaults } from "./seed/defaults.ts";
import { createFirstUser } from "./seed/initial-rows.ts";
import { normalizeSeed } from "./seed/normalize.ts";
import { tables } from "./tables/index.ts";
import { users } from "./tables/people.ts";
import { events } from "./webhooks/events.ts";
import { webhookOperations } from "./webhooks/operations.ts";

// Uploads and the trash come first, because `content`, `upload_sessions` and `trash` would otherwise match as ids.
const operations = [
  ...uploadSessionOperations,
  ...uploadOperations,
  ...trashOperations,
  ...fileOperations,
  ...versionOperations,
  ...folderOperations,
  ...linkOperations,
  ...searchOperations,
  ...commentOperations,
  ...taskOperations,
  ...collectionOperations,
  ...hubOperations,
  ...collaborationOperations,
  ...userOperations,
  ...groupOperations,
  ...metadataOperations,
  ...metadataTemplateOperations,
  ...metadataQueryOperations,
  ...eventOperations,
  ...webhookOperations,
];

export const box = defineService({
  name: "box",
  tables,
  probes,
  events,
  usersTable: "box_users",
  api: new HttpApi(
    [...operations.map((operation) => ({ ...operation, path: PATH_PREFIX + operation.path })), ...oauthOperations],
    adapter,
  ),
  errors: errorFormatter,
  findUser(store, { id, email }) {
    if (id || email) return (findUserById(store, id ?? "") ?? (email ? findUserByLogin(store, email) : undefined))?.id;
    const clauses = "WHERE status != 'deleted' ORDER BY status = 'active' DESC, role = 'admin' DESC, id LIMIT 1";
    return store.select(users, clauses)[0]?.id;
  },
  createFirstUser,
  normalizeSeed,
  seedDefaults,
  completeSeed,
});
