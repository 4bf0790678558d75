// The filter parameters of events.list, other than the time range.
import { z } from "zod";
import { getQuotedTableName } from "../../../../service-kit/store.ts";
import { DAY } from "../../../../service-kit/time.ts";
import { createBadRequestError, locateParameter } from "../../common/errors.ts";
import type { CalendarAccess } from "../access.ts";
import type { CalendarContext } from "../context.ts";
import { createCalendarError } from "../errors.ts";
import { instantSchema } from "../schemas.ts";
import { EVENT_TYPES, type EventRow, events, listings, VISIBILITIES } from "../tables.ts";
import { findCandidates } from "./candidates.ts";
import { getEventForCalendar } from "./guest-copies.ts";
import type { Condition, EventSearch } from "./search.ts";
import { isDetailHidden } from "./serialize.ts";

const MAX_TERMS = 32;

/** How long Google keeps the deletions that `updatedMin` reports. */
const MAX_UPDATE_AGE = 29 * DAY;

const propertyFilterSchema = z.array(z.string().includes("=", "expected name=value")).max(50).optional();

export const filterQuery = z.object({
  showDeleted: z.boolean().optional(),
  singleEvents: z.boolean().optional().describe("Expand recurring events into their instances"),
  q: z.string().max(1024).optional().describe("Words to find in the title, description, location or guests"),
  iCalUID: z.string().optional(),
  updatedMin: instantSchema.optional(),
  eventTypes: z.array(z.enum(EVENT_TYPES)).max(50).optional(),
  privateExtendedProperty: propertyFilterSchema,
  sharedExtendedProperty: propertyFilterSchema,
});

const [EVENTS, LISTINGS] = [getQuotedTableName(events), getQuotedTableName(listings)];

export const ACTIVE: Condition = ["NOT l.cancelled"];

const HAS_EVENT_ROW: Condition = [`NOT l.gone OR EXISTS (SELECT 1 FROM ${EVENTS} WHERE id = l.event_id)`];

/** Includes cancelled exceptions of active series, which a client needs to expand a series itself. */
const ACTIVE_OR_CANCELLED_INSTANCE: Condition = [
  `NOT l.cancelled OR EXISTS (SELECT 1 FROM ${LISTINGS} AS s
   WHERE s.event_id = e.recurring_event_id AND s.calendar_id = l.calendar_id AND NOT s.cancelled)`,
];

const SEARCH_TEXT = `iif(l.words != '', l.words,
  (SELECT words FROM ${LISTINGS} WHERE event_id = e.id AND calendar_id = e.calendar_id))`;

/** Converts `query` to the fields of a search. `isIncremental` is true for every page of an incremental sync. */
export function buildFilters(
  context: CalendarContext,
  { calendar, role }: CalendarAccess,
  query: z.output<typeof filterQuery>,
  isIncremental: boolean,
): Pick<EventSearch, "conditions" | "candidateIds" | "filter"> {
  const { privateExtendedProperty: privatePairs = [], sharedExtendedProperty: sharedPairs = [] } = query;
  const pairs = [...privatePairs, ...sharedPairs];
  const terms = parseSearchTerms(query.q);
  const includesDeleted = query.showDeleted || isIncremental || query.updatedMin !== undefined;
  if (query.updatedMin !== undefined && query.updatedMin < context.now - MAX_UPDATE_AGE) {
    const message = "The requested minimum modification time lies too far in the past.";
    throw createCalendarError(410, "updatedMinTooLongAgo", message, locateParameter("updatedMin"));
  }

  const conditions: Condition[] = [];
  if (!includesDeleted) conditions.push(query.singleEvents ? ACTIVE : ACTIVE_OR_CANCELLED_INSTANCE);
  // A deleted exception's id may belong to a generated instance again, so only a sync returns its tombstone.
  else if (query.singleEvents && !isIncremental) conditions.push(HAS_EVENT_ROW);
  if (query.updatedMin !== undefined) conditions.push(["l.updated_at >= ?", query.updatedMin]);
  if (query.eventTypes) conditions.push(["l.gone OR instr(?, e.event_type)", query.eventTypes.join()]);
  if (pairs.length > 0) conditions.push(["e.extended_properties IS NOT NULL OR e.calendar_id != l.calendar_id"]);
  for (const term of terms) conditions.push([`instr(${SEARCH_TEXT}, ?)`, term]);
  // Exclude events with hidden details, so that a filter cannot reveal them.
  const readable = VISIBILITIES.filter((visibility) => !isDetailHidden(role, { visibility }));
  if (pairs.length + terms.length > 0 && readable.length < VISIBILITIES.length) {
    conditions.push(["instr(?, e.visibility)", readable.join()]);
  }

  const hasAllProperties = (id: string): boolean => {
    const row = context.store.get(events, { id }) as EventRow;
    const properties = getEventForCalendar(context.store, calendar.id, row).extended_properties;
    return hasProperties(properties?.private, privatePairs) && hasProperties(properties?.shared, sharedPairs);
  };
  // Tombstones match every event type, and are not in the index.
  const indexedTypes = includesDeleted ? undefined : query.eventTypes;
  return {
    conditions,
    candidateIds: query.iCalUID
      ? [`SELECT id FROM ${EVENTS} WHERE ical_uid = ?`, query.iCalUID]
      : findCandidates(context, { words: terms, properties: pairs }, indexedTypes),
    filter: pairs.length > 0 ? hasAllProperties : undefined,
  };
}

/** Splits `q` into lower-case words and quoted phrases. An event matches if its text contains each as a substring. */
function parseSearchTerms(q = ""): string[] {
  const terms = Array.from(q.toLowerCase().matchAll(/"([^"]+)"|[^\s"]+/g), ([word, phrase]) => phrase ?? word);
  if (terms.length <= MAX_TERMS) return terms;
  throw createBadRequestError(`q has ${terms.length} terms; the maximum is ${MAX_TERMS}.`);
}

/** Each of `pairs` is `name=value`. */
function hasProperties(properties: Record<string, string> | undefined, pairs: string[]): boolean {
  return pairs.every((pair) => properties?.[pair.slice(0, pair.indexOf("="))] === pair.slice(pair.indexOf("=") + 1));
}
