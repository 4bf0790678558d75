import { z } from "zod";
import { ServiceError } from "../../service-kit/errors.ts";
import { hasAbility } from "./access.ts";
import type { BoxContext } from "./context.ts";
import { instant } from "./inputs.ts";
import { formatTime } from "./serializers/fields.ts";
import type { File, Lock } from "./tables/items.ts";

export const lockSettings = z.object({
  access: z.literal("lock").optional(),
  expires_at: instant.nullish(),
  is_download_prevented: z.boolean().nullish(),
});

export function getActiveLock(context: BoxContext, { lock }: File): Lock | null {
  return lock?.expired_at && Date.parse(lock.expired_at) <= context.now ? null : lock;
}

/** Rejects an `action` that another user's lock forbids: any change, and a download if `is_download_prevented`. */
export function checkUnlocked(context: BoxContext, file: File, action: "change" | "download" = "change"): void {
  const lock = getActiveLock(context, file);
  if (lock && lock.created_by.id !== context.user.id && (action === "change" || lock.is_download_prevented)) {
    throw new ServiceError(403, "access_denied_item_locked", "Access denied - item locked");
  }
}

/** Returns the new lock, or null if `settings` is null. Only an owner can remove another user's lock. */
export function changeLock(
  context: BoxContext,
  file: File,
  settings: z.output<typeof lockSettings> | null,
): Lock | null {
  if (settings || !hasAbility(context, "manage", file)) checkUnlocked(context, file);
  return (
    settings && {
      type: "lock",
      id: context.ids.digits(10),
      created_by: { id: context.user.id },
      created_at: formatTime(context.timestamp),
      expired_at: formatTime(settings.expires_at ?? null),
      is_download_prevented: settings.is_download_prevented ?? false,
    }
  );
}
