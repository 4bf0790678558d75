import type { ServiceContext, UserQuery } from "../../../service-kit/service.ts";
import { toTimestamp } from "../../../service-kit/time.ts";
import { generateId } from "../context.ts";
import { collections, folders, ROOT_ID } from "../tables/items.ts";
import { users } from "../tables/people.ts";

/** The rows that every Box account has. */
export const ROOT = { id: ROOT_ID, name: "All Files", description: "" };
export const FAVORITES = { id: "926489", type: "collection", name: "Favorites", collection_type: "favorites" } as const;

export function createFirstUser(context: Omit<ServiceContext, "userId">, { id, email }: UserQuery): string {
  const { store } = context;
  const now = toTimestamp(context.now);
  const user = store.insert(users, {
    id: id ?? generateId(context, users, 11),
    name: "Admin",
    login: email ?? "admin@example.com",
    role: "admin",
    created_at: now,
    modified_at: now,
  });
  if (!store.get(folders, { id: ROOT_ID })) store.insert(folders, { ...ROOT, has_collaborations: true });
  if (store.count(collections) === 0) store.insert(collections, FAVORITES);
  return user.id;
}
