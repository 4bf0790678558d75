import { z } from "zod";
import { ServiceError } from "../../service-kit/errors.ts";
import { type BoxContext, memoizePerRequest } from "./context.ts";
import { createInvalidError } from "./errors.ts";
import { instant } from "./inputs.ts";
import { formatTime } from "./serializers/fields.ts";
import { getItemTable, type Item, itemKeys, LINK_ACCESS, type SharedLink } from "./tables/items.ts";

const SITE = "https://app.box.com";

export const linkSettings = z.object({
  access: z.enum(LINK_ACCESS).nullish(),
  password: z
    .string()
    .min(8)
    .max(255)
    .regex(/[^a-z]/, "a password needs a digit, a capital or a symbol")
    .nullish(),
  vanity_name: z
    .string()
    .regex(/^[\w-]{12,255}$/, "a vanity name has at least 12 letters, digits, hyphens or underscores")
    .nullish(),
  one_time_passcode: z.object({ mode: z.literal("none", "this replica sends no one-time passcodes") }).nullish(),
  unshared_at: instant.nullish(),
  permissions: z
    .object({ can_download: z.boolean(), can_preview: z.boolean(), can_edit: z.boolean() })
    .partial()
    .nullish(),
});

type Settings = z.output<typeof linkSettings>;

/** Returns a link's key in `box_item_keys`. It omits the host, so that an enterprise's subdomain matches too. */
export function toLinkKey(url: string): string {
  return `link:${url.replace(/^https?:\/\/[^/]*|[?#].*/g, "")}`;
}

export function createLink(url: string, item: Pick<Item, "type">): SharedLink {
  return {
    url,
    download_url: item.type === "file" ? url.replace("/s/", "/shared/static/") : null,
    vanity_url: null,
    vanity_name: null,
    access: "open",
    effective_access: "open",
    effective_permission: "can_download",
    permissions: { can_download: true, can_preview: true, can_edit: false },
    is_password_enabled: false,
    unshared_at: null,
    download_count: 0,
    preview_count: 0,
  };
}

/** Returns the item's link with `settings` applied. The URL and any omitted setting are unchanged. */
export function changeLink(context: BoxContext, item: Item, settings: Settings): SharedLink {
  const link =
    getActiveLink(context, item) ??
    createLink(`${SITE}/s/${context.ids.string("abcdefghijklmnopqrstuvwxyz0123456789", 32)}`, item);
  const { vanity_name = link.vanity_name, password = link.password, unshared_at } = settings;
  const access = settings.access ?? link.access;
  const permissions = { ...link.permissions, ...settings.permissions, can_preview: true };
  const vanity_url = vanity_name && `${SITE}/v/${vanity_name}`;

  if (permissions.can_edit && item.type !== "file")
    throw createInvalidError("permissions", "Only a file's link can allow editing");
  if (permissions.can_edit && !permissions.can_download)
    throw createInvalidError("permissions", "can_edit needs can_download");
  if (access === "collaborators" && settings.permissions?.can_download !== undefined)
    throw createInvalidError("permissions", "can_download needs the access level 'open' or 'company'");
  if (settings.password && access !== "open")
    throw createInvalidError("password", "A password needs the access level 'open'");
  if (unshared_at && unshared_at <= context.timestamp)
    throw createInvalidError("unshared_at", "The time must be in the future");
  if (vanity_url && vanity_url !== link.vanity_url && context.store.get(itemKeys, { key: toLinkKey(vanity_url) })) {
    throw new ServiceError(409, "conflict", `The vanity name '${vanity_name}' is in use`);
  }

  const keptPassword = (access === "open" && password) || undefined;
  return {
    ...link,
    vanity_name,
    vanity_url,
    access,
    effective_access: access,
    effective_permission: getEffectivePermission(permissions),
    permissions,
    password: keptPassword,
    is_password_enabled: keptPassword !== undefined,
    unshared_at: unshared_at === undefined ? link.unshared_at : formatTime(unshared_at),
  };
}

export function getEffectivePermission(permissions: SharedLink["permissions"]): SharedLink["effective_permission"] {
  if (permissions.can_edit) return "can_edit";
  return permissions.can_download ? "can_download" : "can_preview";
}

export function getActiveLink(context: BoxContext, { shared_link: link }: Item): SharedLink | null {
  return link?.unshared_at && Date.parse(link.unshared_at) <= context.now ? null : link;
}

/** Returns the link in the `BoxApi` header and its item, if the link is active. */
export const findHeaderLink = memoizePerRequest((context): { item: Item; link: SharedLink } | undefined => {
  // Clients do not escape the header, so a plus sign in a password is not a space.
  const header = new URLSearchParams(context.headers.get("boxapi")?.replaceAll("+", "%2B"));
  const url = header.get("shared_link");
  const key = url && context.store.get(itemKeys, { key: toLinkKey(url) });
  const item = key && context.store.get(getItemTable(key.item_type), { id: key.item_id });
  const link = item && getActiveLink(context, item);
  if (!item || !link || item.item_status !== "active" || item.trashed_with_id) return undefined;
  if (link.password && link.password !== header.get("shared_link_password")) {
    throw new ServiceError(403, "incorrect_shared_item_password", "The shared link's password is missing or wrong");
  }
  return { item, link };
});
