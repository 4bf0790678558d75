// Gmail's search operators, as filters on indexed messages.
import type { DocumentFilter, OperatorTerm } from "../../../service-kit/search/index.ts";
import { DAY, HOUR, parseDate, SECOND } from "../../../service-kit/time.ts";
import { toInstant } from "../../../service-kit/time-zones.ts";
import { createArgumentError, type MailboxContext } from "./context.ts";
import { SYSTEM_LABEL_IDS } from "./system-labels.ts";
import { labels, type Message } from "./tables.ts";

/** What the index keeps of a message. */
export interface MessageDocument
  extends Pick<
    Message,
    "id" | "user_id" | "thread_id" | "draft_id" | "from" | "to" | "cc" | "bcc" | "label_ids" | "is_discarded" | "size"
  > {
  message_id: string;
  /** Epoch milliseconds. */
  time: number;
  hasAttachment: boolean;
}

export type MessageFilter = DocumentFilter<MessageDocument>;

/** Returns undefined for an invalid `value`. */
type OperatorDefinition = (value: string, context: MailboxContext) => MessageFilter | undefined;

/** Gmail's API reads a date in a query as midnight in this zone, whatever the user's own. */
const QUERY_TIME_ZONE = "America/Los_Angeles";

const AGE_UNITS: Record<string, number> = { h: HOUR, d: DAY, m: 30 * DAY, y: 365 * DAY };

const LABEL_ALIASES = new Map([
  ["drafts", "draft"],
  ["chats", "chat"],
  ["bin", "trash"],
]);

/** In a query, a hyphen stands for a space or a slash of a label's name. */
const normalizeLabelName = (name: string): string => name.toLowerCase().replace(/[\s/]/g, "-");

const matchLabel =
  (id: string): MessageFilter =>
  (message) =>
    message.label_ids.includes(id);

const isUserLabelId = (id: string): boolean => !SYSTEM_LABEL_IDS.includes(id);

const KEYWORD_FILTERS = new Map<string, MessageFilter>([
  ["anywhere", () => true],
  ["all", () => true],
  ["read", (message) => !message.label_ids.includes("UNREAD")],
  ["unstarred", (message) => !message.label_ids.includes("STARRED")],
  ["archive", (message) => !message.label_ids.some((id) => id === "INBOX" || id === "DRAFT")],
]);

const HAS_FILTERS = new Map<string, MessageFilter>([
  ["attachment", (message) => message.hasAttachment],
  ["attachments", (message) => message.hasAttachment],
  ["yellow-star", matchLabel("STARRED")],
  ["userlabels", (message) => message.label_ids.some(isUserLabelId)],
  ["nouserlabels", (message) => !message.label_ids.some(isUserLabelId)],
]);

/** `label:`, `in:` and `is:` are interchangeable. An unknown label matches nothing. */
const compileLabel: OperatorDefinition = (value, { store, user }) => {
  const name = normalizeLabelName(LABEL_ALIASES.get(value) ?? value);
  const id =
    SYSTEM_LABEL_IDS.find((systemId) => systemId.toLowerCase() === name) ??
    store.all(labels, { user_id: user.id }).find((label) => normalizeLabelName(label.name) === name)?.id;
  return id === undefined ? (KEYWORD_FILTERS.get(name) ?? (() => false)) : matchLabel(id);
};

const CATEGORY_FILTERS = new Map<string, MessageFilter>([
  ...["social", "promotions", "updates", "forums"].map((name): [string, MessageFilter] => [
    name,
    matchLabel(`CATEGORY_${name.toUpperCase()}`),
  ]),
  ["primary", ({ label_ids }) => label_ids.includes("INBOX") && !label_ids.some((id) => /^CATEGORY_(?!PERS)/.test(id))],
]);

/** Parses epoch seconds, `YYYY/MM/DD` or `MM/DD/YYYY`. */
function parseQueryTime(value: string): number | undefined {
  if (/^\d{9,11}$/.test(value)) return Number(value) * SECOND;
  const fields = value.split(/[/-]/).map((field) => field.padStart(2, "0"));
  const wallTime = parseDate(
    (fields[0]?.length === 4 ? fields : [...fields.slice(2), ...fields.slice(0, 2)]).join("-"),
  );
  return wallTime === undefined ? undefined : toInstant(wallTime, QUERY_TIME_ZONE);
}

function parseAge(value: string, { now }: MailboxContext): number | undefined {
  const [, count, unit = ""] = /^(\d+)([hdmy])$/.exec(value) ?? [];
  return count === undefined ? undefined : now - Number(count) * (AGE_UNITS[unit] as number);
}

function parseSize(value: string): number | undefined {
  const [, count, unit = ""] = /^(\d+(?:\.\d+)?)([km]?)b?$/.exec(value) ?? [];
  return count === undefined ? undefined : Number(count) * 1024 ** ["", "k", "m"].indexOf(unit);
}

function defineComparison(
  parseBound: (value: string, context: MailboxContext) => number | undefined,
  matches: (message: MessageDocument, bound: number) => boolean,
): OperatorDefinition {
  return (value, context) => {
    const bound = parseBound(value, context);
    return bound === undefined ? undefined : (message) => matches(message, bound);
  };
}

const isNewer = ({ time }: MessageDocument, bound: number): boolean => time >= bound;
const isOlder = ({ time }: MessageDocument, bound: number): boolean => time < bound;
const isLarger = ({ size }: MessageDocument, bound: number): boolean => size > bound;

/** These receive only `me` and whole addresses. `TEXT_OPERATOR_FIELDS` handles names and parts of addresses. */
function defineAddressOperator(matches: (message: MessageDocument, address: string) => boolean): OperatorDefinition {
  return (value, { user }) => {
    const address = value === "me" ? user.email : value;
    return (message) => matches(message, address);
  };
}

const matchRecipient = defineAddressOperator(
  ({ to, cc, bcc }, address) => to.includes(address) || cc.includes(address) || bcc.includes(address),
);

export const ADDRESS_OPERATORS = {
  from: defineAddressOperator(({ from }, address) => from === address),
  to: matchRecipient,
  deliveredto: matchRecipient,
  cc: defineAddressOperator(({ cc }, address) => cc.includes(address)),
  bcc: defineAddressOperator(({ bcc }, address) => bcc.includes(address)),
};

/** The indexed fields that each operator on text searches. */
export const TEXT_OPERATOR_FIELDS: Record<string, string[] | undefined> = {
  from: ["from"],
  to: ["to", "cc", "bcc"],
  deliveredto: ["to", "cc", "bcc"],
  cc: ["cc"],
  bcc: ["bcc"],
  subject: ["subject"],
  filename: ["filenames"],
  list: ["listId"],
};

const OPERATORS: Record<string, OperatorDefinition> = {
  ...ADDRESS_OPERATORS,
  label: compileLabel,
  in: compileLabel,
  is: compileLabel,
  has: (value) => HAS_FILTERS.get(value),
  category: (value) => CATEGORY_FILTERS.get(value),
  after: defineComparison(parseQueryTime, isNewer),
  newer: defineComparison(parseQueryTime, isNewer),
  before: defineComparison(parseQueryTime, isOlder),
  older: defineComparison(parseQueryTime, isOlder),
  newer_than: defineComparison(parseAge, isNewer),
  older_than: defineComparison(parseAge, isOlder),
  size: defineComparison(parseSize, isLarger),
  larger: defineComparison(parseSize, isLarger),
  smaller: defineComparison(parseSize, ({ size }, bound) => size < bound),
  rfc822msgid(value) {
    const messageId = `<${value.replace(/^<|>$/g, "")}>`;
    return (message) => message.message_id.toLowerCase() === messageId;
  },
  header: () => undefined,
};

export const OPERATOR_NAMES = Object.keys({ ...OPERATORS, ...TEXT_OPERATOR_FIELDS });

export function compileOperator(context: MailboxContext, { name, value }: OperatorTerm): MessageFilter {
  const filter = OPERATORS[name]?.(value.toLowerCase(), context);
  if (!filter) throw createArgumentError(`Invalid search query: ${name}:${value.slice(0, 100)} is not supported`);
  return filter;
}
