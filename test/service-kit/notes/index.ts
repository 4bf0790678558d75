// A complete service in few lines. It shows that a service needs no edit under `src/`.
import { defineService } from "../../../src/service-kit/define-service.ts";
import { ServiceError } from "../../../src/service-kit/errors.ts";
import { HttpApi } from "../../../src/service-kit/http-api.ts";
import { defineJob } from "../../../src/service-kit/jobs.ts";
import { operations } from "./operations.ts";
import { notesTable, tables, users } from "./tables.ts";

const api = new HttpApi(operations, {
  createContext: (context) => context,
  createResponse: (_, response) => response,
  coercion: { query: {} },
  createRouteError: ({ method, path }) => new ServiceError(404, "not_found", `No operation matches ${method} ${path}`),
  createSyntaxError: () => new ServiceError(400, "invalid_json"),
  createInputError: (_, [{ kind, path, message }]) => new ServiceError(400, kind, `${path.join(".")}: ${message}`),
});

const deleteExpiredNote = defineJob({
  table: notesTable,
  dueColumn: "expires_at",
  run({ store }, { id, title }) {
    store.delete(notesTable, { id });
    if (title === "throw") throw new Error("This job fails on purpose");
  },
});

export const notes = defineService({
  name: "notes",
  tables,
  usersTable: "users",
  api,
  errors: {
    fromFailure: ({ kind, status, message }) =>
      new ServiceError(status ?? (kind === "rate_limit" ? 429 : 400), kind, message),
    toBody: ({ code, message }) => ({ code, message }),
  },
  probes: [
    {
      kind: "damage",
      description: "replaces an attachment",
      table: "notes",
      steps: [{ method: "PUT", path: "/v1/notes/{{id}}/attachment", body: "junk" }],
    },
  ],
  jobs: [deleteExpiredNote],
  findUser: (store, { id, email }) => store.get(users, id ? { id } : email ? { email } : {})?.id,
  createFirstUser: ({ store }, { id = "u1", email = "user@example.com" }) => store.insert(users, { id, email }).id,
});
