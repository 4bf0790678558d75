import { getQuotedTableName } from "../../service-kit/store.ts";
import { getAncestorIds, getChildPath, loadAncestors } from "./ancestry.ts";
import { type BoxContext, isAdmin, memoizePerRequest } from "./context.ts";
import { createAccessDeniedError } from "./errors.ts";
import { findHeaderLink } from "./shared-links.ts";
import { folders, type Item, ROOT_ID } from "./tables/items.ts";
import { type Collaboration, collaborations, memberships, type Role, type User } from "./tables/people.ts";

/** Only owners and co-owners have `manage`. */
export type Ability = "preview" | "comment" | "download" | "upload" | "edit" | "share" | "manage";

type SecuredItem = Pick<Item, "type" | "id" | "path" | "owned_by_id">;

const EDITOR: Ability[] = ["preview", "comment", "download", "upload", "edit", "share"];
const OWNER: Ability[] = [...EDITOR, "manage"];

const ABILITIES: Record<Role, Ability[]> = {
  "co-owner": OWNER,
  editor: EDITOR,
  "viewer uploader": ["preview", "comment", "download", "upload"],
  "previewer uploader": ["preview", "comment", "upload"],
  viewer: ["preview", "comment", "download"],
  previewer: ["preview", "comment"],
  uploader: ["upload"],
};

const DENIED_BY_STATUS: Partial<Record<User["status"], Ability[]>> = {
  cannot_delete_edit: ["edit"],
  cannot_delete_edit_upload: ["edit", "upload"],
};

/** The SQL condition for an unexpired collaboration. Its parameter is the current timestamp. */
export const UNEXPIRED = "(expires_at IS NULL OR expires_at > ?)";

/** Returns the acting user's direct and group collaborations, keyed by the item's `type:id`. */
export const getGrants = memoizePerRequest((context): Map<string, Collaboration[]> => {
  const clauses = `WHERE status = 'accepted' AND ${UNEXPIRED} AND (accessible_by_id, accessible_by_type) IN
    (SELECT ?, 'user' UNION ALL SELECT group_id, 'group' FROM ${getQuotedTableName(memberships)} WHERE user_id = ?)`;
  const grants = context.store.select(collaborations, clauses, context.timestamp, context.user.id, context.user.id);
  return Map.groupBy(grants, (grant) => `${grant.item_type}:${grant.item_id}`);
});

/** Whether the template has no collaborations. Every user is then an editor of every item by default. */
export const isOpenSpace = memoizePerRequest(
  (context) => !context.store.get(folders, { id: ROOT_ID })?.has_collaborations,
);

export function canSeeAll(context: BoxContext): boolean {
  return isAdmin(context.user) || isOpenSpace(context);
}

/** Returns the acting user's abilities on `item`. An item on which none is granted is reported as not found. */
export function getAbilities(context: BoxContext, item: SecuredItem): Ability[] {
  const deniedAbilities = DENIED_BY_STATUS[context.user.status];
  const granted = getGrantedAbilities(context, item);
  return deniedAbilities ? granted.filter((ability) => !deniedAbilities.includes(ability)) : granted;
}

function getGrantedAbilities(context: BoxContext, item: SecuredItem): Ability[] {
  if (isRoot(item)) return ["preview", "download", "upload"];
  if (isAdmin(context.user) || item.owned_by_id === context.user.id) return OWNER;

  const inherited = getInheritedAbilities(context, item.path);
  const direct = getDirectAbilities(context, item.type, item.id);
  if (inherited.length + direct.length === 0 && isOpenSpace(context)) return EDITOR;
  return inherited.concat(direct, getLinkAbilities(context, item));
}

/** Returns what the user's collaborations on the item itself grant. */
function getDirectAbilities(context: BoxContext, type: Item["type"], id: string): Ability[] {
  const grants = getGrants(context).get(`${type}:${id}`);
  return grants?.flatMap((grant) => ABILITIES[grant.role]) ?? [];
}

const getInheritanceCache = memoizePerRequest(() => new Map<string, Ability[]>());

/** Returns what the folders on `path`, other than the root, grant the user. */
function getInheritedAbilities(context: BoxContext, path: string): Ability[] {
  return getInheritanceCache(context).getOrInsertComputed(path, () => {
    const ancestors = loadAncestors(context, [{ path }]);
    const abilities = getAncestorIds({ path })
      .slice(1)
      .flatMap((id) =>
        ancestors.get(id)?.owned_by_id === context.user.id ? OWNER : getDirectAbilities(context, "folder", id),
      );
    return [...new Set(abilities)];
  });
}

/**
 * Returns a test of `ability` for thousands of items. Items below the same nearest owned, shared or linked folder
 * have the same abilities, so only one of them is checked.
 */
export function createAbilityFilter(
  context: BoxContext,
  ability: Ability,
  ownedFolderIds: string[],
): (item: SecuredItem & { ancestorIds: string[] }) => boolean {
  const grantingIds = new Set([
    ...ownedFolderIds,
    ...Array.from(getGrants(context).values(), ([grant]) => grant?.item_id),
    findHeaderLink(context)?.item.id,
  ]);
  const resultsByFolder = new Map<string | undefined, boolean>();
  return (item) => {
    const checkItem = (): boolean => hasAbility(context, ability, item);
    if (item.owned_by_id === context.user.id || grantingIds.has(item.id)) return checkItem();
    return resultsByFolder.getOrInsertComputed(
      item.ancestorIds.findLast((id) => grantingIds.has(id)),
      checkItem,
    );
  };
}

function getLinkAbilities(context: BoxContext, item: SecuredItem): Ability[] {
  const shared = findHeaderLink(context);
  if (!shared || shared.link.access === "collaborators") return [];
  const isLinked = shared.item.type === item.type && shared.item.id === item.id;
  if (!isLinked && !(shared.item.type === "folder" && item.path.startsWith(getChildPath(shared.item)))) return [];
  const { can_download, can_edit } = shared.link.permissions;
  if (can_edit) return ["preview", "download", "upload"];
  return can_download ? ["preview", "download"] : ["preview"];
}

export function isRoot(item: Pick<Item, "type" | "id">): boolean {
  return item.type === "folder" && item.id === ROOT_ID;
}

export function hasAbility(context: BoxContext, ability: Ability, item: SecuredItem): boolean {
  return getAbilities(context, item).includes(ability);
}

/** An editor may delete or move what is inside a shared folder, but not the item that was itself shared. */
export function canRemove(context: BoxContext, item: SecuredItem): boolean {
  if (!hasAbility(context, "edit", item)) return false;
  return (
    canSeeAll(context) ||
    hasAbility(context, "manage", item) ||
    getInheritedAbilities(context, item.path).includes("edit")
  );
}

export function canSee(context: BoxContext, item: SecuredItem): boolean {
  return getGrantedAbilities(context, item).length > 0;
}

export function filterVisible<Entry extends SecuredItem>(context: BoxContext, items: Entry[]): Entry[] {
  if (canSeeAll(context)) return items;
  loadAncestors(context, items);
  return items.filter((item) => canSee(context, item));
}

export function requireAbility(context: BoxContext, ability: Ability, item: SecuredItem): void {
  if (!hasAbility(context, ability, item)) throw createAccessDeniedError();
}
