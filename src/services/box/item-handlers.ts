import { z } from "zod";
import { ServiceError } from "../../service-kit/errors.ts";
import type { ServiceResponse } from "../../service-kit/service.ts";
import { canRemove, isRoot, requireAbility } from "./access.ts";
import { type BoxContext, NO_CONTENT, requireRow } from "./context.ts";
import { createAccessDeniedError } from "./errors.ts";
import { description, reference, unsupportedField } from "./inputs.ts";
import { checkNameAvailable, checkPrecondition, matchesEtag, requireParent, saveItem } from "./items.ts";
import { BOX_LIMITS } from "./limits.ts";
import { createItemResponse, type ListQuery } from "./listing.ts";
import { checkUnlocked } from "./locks.ts";
import { changeLink, linkSettings } from "./shared-links.ts";
import { collections, type Item, type ItemPatch } from "./tables/items.ts";
import { checkNotInside, hasChildren, moveItem, trashItem } from "./tree.ts";

/** The attributes that an update can change on any type of item. */
export const itemChanges = z.object({
  name: z.string().optional(),
  description: description.nullish(),
  parent: reference.extend({ user_id: unsupportedField }).optional().describe("Moves the item to this folder"),
  tags: z
    .array(z.string().min(1).max(BOX_LIMITS.nameCharacters))
    .max(BOX_LIMITS.tags)
    .nullish()
    .describe("Replaces all of the item's tags"),
  collections: z.array(reference).max(100).nullish().describe("Replaces the collections that the item is in"),
  shared_link: linkSettings.nullish().describe("Creates or changes the shared link; null removes it"),
});

type ItemChanges = z.output<typeof itemChanges>;

export function readItem(context: BoxContext, item: Item, query?: ListQuery): ServiceResponse {
  const cached = context.headers.get("if-none-match");
  return cached && matchesEtag(cached, item) ? { status: 304 } : createItemResponse(context, item, 200, query);
}

/** Applies an update. `own` contains the changes that are specific to the item's type. */
export function updateItem(context: BoxContext, item: Item, changes: ItemChanges, own: ItemPatch): ServiceResponse {
  if (isRoot(item)) throw createAccessDeniedError();
  checkPrecondition(context, item);
  const { name, description, parent, tags, shared_link: link } = changes;
  if ([name, description, parent, tags, ...Object.values(own)].some((value) => value !== undefined)) {
    requireAbility(context, "edit", item);
  }
  if (item.type === "file" && [description, tags].some((value) => value !== undefined)) checkUnlocked(context, item);
  if (link !== undefined) requireAbility(context, "share", item);

  const saved = saveItem(context, item, {
    ...own,
    ...renameAndMove(context, item, changes),
    description: getReplacementValue(item.description, description, (text) => text ?? ""),
    tags: getReplacementValue(item.tags, tags, (names) => [...new Set(names)]),
    collections: getReplacementValue(item.collections, changes.collections, (references) =>
      resolveCollectionIds(context, references ?? []),
    ),
    shared_link: link && changeLink(context, item, link),
  });
  return createItemResponse(context, saved);
}

/** Returns the new value, or undefined for no change. Responses show null as empty, so empty does not replace null. */
function getReplacementValue<Given, Value extends string | string[]>(
  stored: Value | null,
  given: Given | undefined,
  toValue: (given: Given) => Value,
): Value | undefined {
  const value = given === undefined ? undefined : toValue(given);
  return stored === null && value?.length === 0 ? undefined : value;
}

/** Renames and moves in one step, so that the new name can avoid a conflict in the destination folder. */
function renameAndMove(context: BoxContext, item: Item, changes: ItemChanges): ItemPatch {
  const { name = item.name ?? "" } = changes;
  const parentId = changes.parent?.id ?? item.parent_id ?? "";
  if (name === item.name && parentId === item.parent_id) return {};
  if (item.type === "file") checkUnlocked(context, item);
  const parent = parentId === item.parent_id ? undefined : requireParent(context, parentId);
  if (parent && !canRemove(context, item)) throw createAccessDeniedError();
  if (parent && item.type === "folder") checkNotInside(item, parent);
  checkNameAvailable(context, item, parentId, name);
  return { name, ...(parent && moveItem(context, item, parent)) };
}

function resolveCollectionIds(context: BoxContext, references: { id: string }[]): string[] {
  return [...new Set(references.map(({ id }) => requireRow(context, collections, "collection", id).id))];
}

/** Moves `item` to the trash. A folder that is not empty requires `recursive`. */
export function deleteItem(context: BoxContext, item: Item, recursive = false): ServiceResponse {
  if (!canRemove(context, item)) throw createAccessDeniedError();
  checkPrecondition(context, item);
  if (item.type === "file") checkUnlocked(context, item);
  if (item.type === "folder" && !recursive && hasChildren(context, item)) {
    throw new ServiceError(400, "folder_not_empty", "Folder not empty");
  }
  trashItem(context, item);
  return NO_CONTENT;
}
