// Narrows a filtered events.list with the in-memory index, so that a selective filter does not scan the calendar.
import { joinQueries, type Query, TextIndex, tokenizeText } from "../../../../service-kit/search/index.ts";
import { getQuotedTableName } from "../../../../service-kit/store.ts";
import type { CalendarContext } from "../context.ts";
import { events, guestCopies, listings } from "../tables.ts";
import type { Condition } from "./search.ts";

/** Further words are left to the exact filters. */
const MAX_WORDS_PER_FIELD = 16;

/** With more candidates than this, a scan in list order fills a page sooner than reading all of them. */
const MAX_CANDIDATES = 1000;

interface IndexRow {
  key: string;
  event_type: string;
  words: string;
  properties: string | null;
  guest_properties: string | null;
}

/** Every write to an event or a guest copy updates a listing, so one key column covers the three tables. */
const eventIndex = new TextIndex({
  select: `SELECT e.id AS key, e.event_type, l.words, e.extended_properties AS properties,
      (SELECT group_concat(private_properties) FROM ${getQuotedTableName(guestCopies)} WHERE event_id = e.id)
        AS guest_properties
    FROM ${getQuotedTableName(events)} AS e
    CROSS JOIN ${getQuotedTableName(listings)} AS l ON l.event_id = e.id AND l.calendar_id = e.calendar_id`,
  keyColumns: [listings.event_id],
  weights: { words: 1, properties: 1 },
  getTexts: (row: IndexRow) => ({ words: row.words, properties: [row.properties, row.guest_properties] }),
  getDocument: ({ key, event_type }) => ({ id: key, eventType: event_type }),
});

/**
 * Returns a subquery for a superset of the matching events of all calendars, or undefined if that set is not small.
 *
 * @param substrings - The strings that an event's search text and extended properties must contain.
 * @param eventTypes - The accepted types. Defaults to all.
 */
export function findCandidates(
  context: CalendarContext,
  substrings: { words: string[]; properties: string[] },
  eventTypes?: string[],
): Condition | undefined {
  const terms = Object.entries(substrings).flatMap(([field, texts]) =>
    texts
      .flatMap(tokenizeText)
      .slice(0, MAX_WORDS_PER_FIELD)
      .map((text): Query => ({ type: "text", text, match: "substring", fields: [field] })),
  );
  if (eventTypes && !eventTypes.includes("default")) terms.push({ type: "operator", name: "eventTypes", value: "" });
  if (terms.length === 0) return undefined;
  const hasType = ({ eventType }: { eventType: string }): boolean => eventTypes?.includes(eventType) ?? true;
  const hits = eventIndex.search(context, joinQueries("and", terms), () => hasType);
  if (hits.length > MAX_CANDIDATES) return undefined;
  return ["SELECT value FROM json_each(?)", JSON.stringify(hits.map(({ document }) => document.id))];
}
