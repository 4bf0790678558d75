import { z } from "zod";
import { ServiceError } from "../../../src/service-kit/errors.ts";
import { createOperationFactory } from "../../../src/service-kit/operation.ts";
import { selectPage } from "../../../src/service-kit/paging.ts";
import { createJsonResponse } from "../../../src/service-kit/service.ts";
import { toTimestamp } from "../../../src/service-kit/time.ts";
import { notesTable } from "./tables.ts";

const defineOperation = createOperationFactory();

function getNote({ store }, id) {
  const note = store.get(notesTable, { id });
  if (!note) throw new ServiceError(404, "not_found", `No note has the id ${id}`);
  return note;
}

function getAttachment(context, id) {
  const { attachment } = getNote(context, id);
  if (!attachment) throw new ServiceError(404, "not_found", `The note ${id} has no attachment`);
  return attachment;
}

export const operations = [
  defineOperation({
    name: "notes.create",
    description: "Creates a note.",
    method: "POST",
    path: "/v1/notes",
    body: z.object({
      title: z.string(),
      is_public: z.boolean().optional(),
      ttl: z.int().min(1).max(86_400).optional(),
    }),
    unsupported: ["color"],
    run({ store, ids, now }, { body: { ttl, ...fields } }) {
      const expires_at = ttl && toTimestamp(now + ttl * 1000);
      return createJsonResponse(
        store.insert(notesTable, { id: ids.uuid(), created_at: toTimestamp(now), expires_at, ...fields }),
        201,
      );
    },
  }),
  defineOperation({
    name: "notes.list",
    description: "Lists notes, oldest first.",
    method: "GET",
    path: "/v1/notes",
    query: z.object({ limit: z.int().min(1).max(100).default(20), cursor: z.string().optional() }),
    run: ({ store }, { query }) =>
      createJsonResponse(
        selectPage(store, notesTable, {
          listName: "notes",
          sortKeys: [{ expression: "created_at" }, { expression: "id" }],
          createCursorError: () => new ServiceError(400, "invalid_cursor"),
          ...query,
        }),
      ),
  }),
  defineOperation({
    name: "notes.duplicates",
    description: "Counts the triples of notes with one title, in cubic time.",
    method: "GET",
    path: "/v1/duplicates",
    run: ({ store }) =>
      createJsonResponse(
        store.query(
          "SELECT sum(a.title || b.title = c.title || c.title) AS count FROM notes_notes a, notes_notes b, notes_notes c",
        )[0],
      ),
  }),
  defineOperation({
    name: "attachments.upload",
    description: "Replaces a note's attachment.",
    method: "PUT",
    path: "/v1/notes/:id/attachment",
    upload: true,
    run(context, { params, request }) {
      const { id } = getNote(context, params.id);
      const { file } = request.parts.find((part) => part.file) ?? {};
      if (!file) throw new ServiceError(400, "no_file");
      context.store.update(notesTable, { id }, { attachment: file.sha256 });
      return createJsonResponse({ size: file.size, fields: request.parts.flatMap(({ text }) => text ?? []) });
    },
  }),
  defineOperation({
    name: "attachments.download",
    description: "Returns a note's attachment.",
    method: "GET",
    path: "/v1/notes/:id/attachment",
    run: (context, { params }) => ({ status: 200, file: getAttachment(context, params.id) }),
  }),
  defineOperation({
    name: "attachments.append",
    description: "Appends text to a note's attachment.",
    method: "PATCH",
    path: "/v1/notes/:id/attachment",
    body: z.object({ text: z.string() }),
    async prepare(context, { params, body }, files) {
      const previous = getAttachment(context, params.id);
      const content = await new Response(await files.read(previous)).bytes();
      return { previous, file: await files.store([content, new TextEncoder().encode(body.text)]) };
    },
    run(context, { params }, { previous, file }) {
      if (getAttachment(context, params.id) !== previous) throw new ServiceError(409, "conflict");
      context.store.update(notesTable, { id: params.id }, { attachment: file.sha256 });
      return createJsonResponse({ size: file.size });
    },
  }),
];
