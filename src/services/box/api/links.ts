import { z } from "zod";
import { toJsonSchema } from "../../../protocol/json-schema.ts";
import { ServiceError } from "../../../service-kit/errors.ts";
import { canSee } from "../access.ts";
import { defineOperation } from "../context.ts";
import { createMissingError } from "../errors.ts";
import { recordEvent } from "../event-stream.ts";
import { description, fieldsQuery, reference } from "../inputs.ts";
import { deleteItem, itemChanges, readItem, updateItem } from "../item-handlers.ts";
import { checkNameAvailable, insertItem, requireItem, requireParent } from "../items.ts";
import { BOX_LIMITS } from "../limits.ts";
import { createItemResponse } from "../listing.ts";
import { findHeaderLink } from "../shared-links.ts";

const url = z.url({ protocol: /^https?$/ }).max(8000);

export const linkOperations = [
  defineOperation({
    name: "shared_items.get",
    description: "Find the item behind a shared link, which the BoxApi header names",
    method: "GET",
    path: "/shared_items",
    query: fieldsQuery,
    tool: {
      inputSchema: () =>
        toJsonSchema(z.object({ shared_link: z.string(), shared_link_password: z.string().optional() })),
      toRequest: ({ shared_link, shared_link_password = "" }) => {
        const [link, password] = [shared_link, shared_link_password].map((value) => encodeURIComponent(String(value)));
        const headers = { boxapi: `shared_link=${link}&shared_link_password=${password}` };
        return { method: "GET", path: "/2.0/shared_items", headers };
      },
    },
    run(context) {
      if (!context.headers.get("boxapi")) throw createMissingError("BoxApi");
      const item = findHeaderLink(context)?.item;
      if (!item || !canSee(context, item))
        throw new ServiceError(404, "not_found", "Could not find the specified resource");
      return readItem(context, item);
    },
  }),
  defineOperation({
    name: "web_links.create",
    description: "Save a bookmark in a folder",
    method: "POST",
    path: "/web_links",
    query: fieldsQuery,
    body: z.object({ url, parent: reference, name: z.string().optional(), description: description.optional() }),
    run(context, { body: { parent: parentReference, ...values } }) {
      const parent = requireParent(context, parentReference.id);
      const name = values.name ?? values.url.slice(0, BOX_LIMITS.nameCharacters);
      checkNameAvailable(context, { type: "web_link" }, parent.id, name);
      const link = insertItem(context, "web_link", parent, { ...values, name });
      recordEvent(context, "create", link);
      return createItemResponse(context, link);
    },
  }),
  defineOperation({
    name: "web_links.get",
    description: "Get a web link",
    method: "GET",
    path: "/web_links/:web_link_id",
    query: fieldsQuery,
    run: (context, { params }) => readItem(context, requireItem(context, "web_link", params.web_link_id)),
  }),
  defineOperation({
    name: "web_links.update",
    description: "Change a web link's URL, or rename, move, describe, share or favourite it",
    method: "PUT",
    path: "/web_links/:web_link_id",
    query: fieldsQuery,
    body: itemChanges.extend({ url: url.optional() }),
    run: (context, { params, body }) =>
      updateItem(context, requireItem(context, "web_link", params.web_link_id), body, { url: body.url }),
  }),
  defineOperation({
    name: "web_links.delete",
    description: "Move a web link to the trash",
    method: "DELETE",
    path: "/web_links/:web_link_id",
    run: (context, { params }) => deleteItem(context, requireItem(context, "web_link", params.web_link_id)),
  }),
];
