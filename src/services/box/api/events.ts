import { z } from "zod";
import { createJsonResponse } from "../../../service-kit/service.ts";
import { canSee } from "../access.ts";
import { getAncestorIds } from "../ancestry.ts";
import { type BoxContext, defineOperation, JSON_LIST, loadRowsByIds, requireAdmin } from "../context.ts";
import { createInvalidError } from "../errors.ts";
import { EVENT_KINDS, getEventTypes, getLastPosition } from "../event-stream.ts";
import { queryInstant } from "../inputs.ts";
import { type ItemReference, loadItems } from "../items.ts";
import { BOX_LIMITS } from "../limits.ts";
import { formatTime, loadMiniUsers, type Serialized } from "../serializers/fields.ts";
import { serializeItems } from "../serializers/items.ts";
import { assignments, comments, tasks } from "../tables/activity.ts";
import { type BoxEvent, events } from "../tables/events.ts";
import { folders, type Item } from "../tables/items.ts";
import { collaborations } from "../tables/people.ts";
import { collaborationResource } from "./collaborations.ts";
import { commentResource } from "./comments.ts";
import { assignmentResource, taskResource } from "./tasks.ts";

const eventsQuery = z.object({
  stream_type: z.enum(["all", "changes", "sync", "admin_logs", "admin_logs_streaming"]).optional(),
  stream_position: z
    .string()
    .regex(/^(now|null|\d{1,20})$/, "expected now, 0 or a next_stream_position")
    .optional()
    .describe("`now`, or the `next_stream_position` of the previous page"),
  limit: z.int().min(0).optional(),
  event_type: z.array(z.string()).max(500).optional().describe("For the admin streams"),
  created_after: queryInstant.optional().describe("For `admin_logs`"),
  created_before: queryInstant.optional().describe("For `admin_logs`"),
});

type EventsQuery = z.output<typeof eventsQuery>;

const isAdminStream = ({ stream_type }: EventsQuery): boolean => stream_type?.startsWith("admin") ?? false;

/** Returns undefined if the requested stream does not have events of `kind`. */
function getEventType(kind: string, query: EventsQuery): string | undefined {
  const { changes, all = changes, admin } = getEventTypes(kind);
  if (isAdminStream(query)) return !query.event_type || query.event_type.includes(admin ?? "") ? admin : undefined;
  return (query.stream_type ?? "all") === "all" ? all : changes;
}

function selectEvents(context: BoxContext, query: EventsQuery, afterPosition: number, limit: number): BoxEvent[] {
  const { created_after = "", created_before = "9999" } = query.stream_type === "admin_logs" ? query : {};
  if (created_after > context.timestamp) {
    throw createInvalidError("created_after", "created_after is invalid since it is in the future");
  }
  const kinds = Object.keys(EVENT_KINDS).filter((kind) => getEventType(kind, query));
  const clauses = `WHERE position > ? AND kind IN ${JSON_LIST} AND substr(created_at, 1, 19) BETWEEN ? AND ?
    ORDER BY position LIMIT +?`;
  return context.store.select(
    events,
    clauses,
    afterPosition,
    JSON.stringify(kinds),
    created_after,
    created_before,
    limit,
  );
}

/** A user's streams have the events of the items that the user can see, and of the user's own group memberships. */
function isInUserStream(context: BoxContext, query: EventsQuery, event: BoxEvent, item?: Item): boolean {
  if (!item) return event.source_id === context.user.id;
  if (!canSee(context, item)) return false;
  if (query.stream_type !== "sync" || event.kind === "unsync") return true;
  const ancestors = loadRowsByIds(context, folders, getAncestorIds(item), "id, sync_state").values();
  return [item, ...ancestors].some((folder) => "sync_state" in folder && folder.sync_state === "synced");
}

/**
 * Skips batches that have no visible event, since clients stop at an empty page.
 *
 * @returns `nextPosition` is undefined at the end of the stream.
 */
function readPage(
  context: BoxContext,
  query: EventsQuery,
  startPosition: number,
  limit: number,
): { page: { event: BoxEvent; item?: Item }[]; nextPosition?: number } {
  for (let position = startPosition; ;) {
    const rows = selectEvents(context, query, position, limit);
    const getItem = loadItems(context, rows.filter(({ item_type }) => item_type) as ItemReference[]);
    const page = rows
      .map((event) => ({ event, item: getItem(event as ItemReference) }))
      .filter(({ event, item }) => isAdminStream(query) || isInUserStream(context, query, event, item));
    if (rows.length < limit) return { page };
    position = rows.at(-1)?.position ?? position;
    if (page.length > 0 || limit === 0) return { page, nextPosition: position };
  }
}

/** Returns the subject's current state. A deleted one has only its type and id. */
function serializeSubject(context: BoxContext, { source_type: type, source_id }: BoxEvent): Serialized {
  const { store } = context;
  const key = { id: source_id ?? "" };
  const serializers = {
    comment: () => commentResource.standard(context, store.all(comments, key)),
    task: () => taskResource.standard(context, store.all(tasks, key)),
    task_assignment: () => assignmentResource.standard(context, store.all(assignments, key)),
    collaboration: () => collaborationResource.standard(context, store.all(collaborations, key)),
    user: () => [loadMiniUsers(context, [key.id])(key.id)],
  };
  return (type && serializers[type]()[0]) ?? { type, ...key };
}

function serializeSource(context: BoxContext, query: EventsQuery, event: BoxEvent, item?: Item): Serialized {
  if (!item || (event.source_type && !isAdminStream(query))) return serializeSubject(context, event);
  const [serialized = {}] = serializeItems(context, [item], "standard");
  if (!isAdminStream(query)) return serialized;
  const { type, id, name, parent, owned_by } = serialized;
  return { item_type: type, item_id: id, item_name: name, parent, owned_by };
}

export const eventOperations = [
  defineOperation({
    name: "events.list",
    description: "List the events that the user can see or, as an admin, those of the whole enterprise",
    method: "GET",
    path: "/events",
    query: eventsQuery,
    run(context, { query }) {
      if (isAdminStream(query)) requireAdmin(context);
      const lastPosition = getLastPosition(context);
      const position = query.stream_position === "now" ? lastPosition : Number(query.stream_position) || 0;
      // Only a reset can put a position that was issued beyond the end of the stream.
      if (position > lastPosition)
        throw createInvalidError("stream_position", `Invalid value '${query.stream_position}'`);
      const limit = Math.min(query.limit ?? 100, BOX_LIMITS.eventsPageSize);
      const { page, nextPosition = lastPosition } = readPage(context, query, position, limit);
      const getUser = loadMiniUsers(
        context,
        page.map(({ event }) => event.created_by_id),
      );
      const entries = page.map(({ event, item }) => ({
        type: "event",
        event_id: `00000000-0000-4000-8000-${String(event.position).padStart(12, "0")}`,
        event_type: getEventType(event.kind, query),
        created_by: getUser(event.created_by_id),
        created_at: formatTime(event.created_at),
        recorded_at: formatTime(event.created_at),
        session_id: null,
        source: serializeSource(context, query, event, item),
      }));
      const next_stream_position = isAdminStream(query) ? String(nextPosition) : nextPosition;
      return createJsonResponse({ chunk_size: entries.length, next_stream_position, entries });
    },
  }),
];
