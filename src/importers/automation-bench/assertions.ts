// Converts AutomationBench's assertion types to the spec language, with the quirks of its grader.
import { InputError } from "../../protocol/input-error.ts";
import type { AssertionGroupInput, AssertionInput, ValueTest, Where } from "../../protocol/spec.ts";
import { type InitialState, type TaskAssertion, toIsoTime } from "./format.ts";
import { getCalendarId, getRowNumber, listSheets } from "./setup.ts";
import { buildContainsTest, buildEqualsTest } from "./text-tests.ts";

type Converted = AssertionInput | AssertionGroupInput;

/** The rows that an assertion looks for. Each step but the last selects rows that a later step refers to. */
type Query = [...joins: AssertionInput[], last: AssertionInput];

interface Context {
  state: InitialState;
  /** Makes the ids of an assertion's joins unique in the spec. */
  idPrefix: string;
}

type QueryBuilder = (assertion: TaskAssertion, context: Context) => Query;
type Converter = (assertion: TaskAssertion, context: Context) => Converted;
type Conditions = (Where | false | "" | undefined)[];

function selectRows(entity: string, conditions: Conditions): AssertionInput {
  const parts = conditions.filter((part) => typeof part === "object");
  return { diff_type: "exists", entity, where: parts.length > 1 ? { and: parts } : parts[0] };
}

function joinRows(id: string, entity: string, conditions: Conditions): AssertionInput {
  return { ...selectRows(entity, conditions), id, expected_count: { min: 0 } };
}

/** Returns a converter that expects `count` rows of a query, or at least one. */
function expectRows(buildQuery: QueryBuilder, getCount?: (assertion: TaskAssertion) => number | undefined): Converter {
  return (assertion, context) => {
    const steps = buildQuery(assertion, context);
    const last = { ...(steps.at(-1) as AssertionInput), expected_count: getCount?.(assertion) };
    return steps.length === 1 ? last : { all_of: steps.with(-1, last) };
  };
}

const expectNoRows = (buildQuery: QueryBuilder): Converter => expectRows(buildQuery, () => 0);
const expectCount = (buildQuery: QueryBuilder): Converter => expectRows(buildQuery, ({ count }) => count);

/** The grader reads the text/plain part, or else the HTML with its tags. */
function buildBodyCondition(test: ValueTest): Where {
  return { or: [{ body_html: null, body: test }, { body_text: test }, { body_text: null, body_html: test }] };
}

const buildToCondition = (address: string): Where => ({ to: { has_any: [address.toLowerCase()] } });

const buildRecipientCondition = (test: ValueTest): Where => ({ or: [{ to: { some: test } }, { cc: { some: test } }] });

/** Two assertion types compare whole entries, so that `Name <address>` does not match. */
const buildUnnamedCondition = (address: string): Where => ({ display_names: { not: { i_contains: `"${address}":` } } });

function selectSentMail(assertion: TaskAssertion, conditions: Conditions = []): AssertionInput {
  const { to, to_contains, subject_contains, body_contains } = assertion;
  return selectRows("gmail.messages", [
    { status: "sent" },
    ...to.map((address) => buildRecipientCondition(address.toLowerCase())),
    to_contains && buildRecipientCondition({ i_contains: to_contains }),
    subject_contains && { subject: { i_contains: subject_contains } },
    ...conditions,
    ...body_contains.map((term) => buildBodyCondition(buildContainsTest(term, "mail"))),
  ]);
}

const querySentMail: QueryBuilder = (assertion) => [selectSentMail(assertion)];

const querySentMailByEntry: QueryBuilder = (assertion) => [
  selectSentMail({ ...assertion, to: [] }, [
    ...assertion.to.map(buildToCondition),
    ...assertion.to.map(buildUnnamedCondition),
  ]),
];

const expectMailWithoutText: Converter = (assertion) => {
  const { body_contains, body_not_contains } = assertion;
  const terms = body_not_contains.length > 0 ? body_not_contains : body_contains;
  const forbidden = terms.map((term) => ({
    ...selectSentMail({ ...assertion, body_contains: [term] }),
    expected_count: 0,
  }));
  return { all_of: [selectSentMail({ ...assertion, body_contains: [] }), ...forbidden] };
};

const queryDrafts: QueryBuilder = ({ to, body_contains }) => [
  selectRows("gmail.messages", [
    { status: "draft" },
    ...to.map(buildToCondition),
    ...body_contains.map((term) => buildBodyCondition({ i_contains: term })),
  ]),
];

/** Selects a message if it has the label, given by id or by name, or else if it lacks it. */
function queryLabeledMail(hasLabel: boolean): QueryBuilder {
  return ({ message_id = "", label_id = "" }, { idPrefix }) => {
    const id = `${idPrefix}_label`;
    const test: ValueTest = { some: { or: [{ i_eq: label_id }, { ref: `${id}.id` }] } };
    return [
      joinRows(id, "gmail.labels", [{ name: { i_eq: label_id } }]),
      selectRows("gmail.messages", [{ id: message_id, label_ids: hasLabel ? test : { not: test } }]),
    ];
  };
}

/** Selects the data rows of one sheet or of all, or among those the rows that have `row_id`. */
function buildRowScope({ spreadsheet_id = "", worksheet_id, row_id }: TaskAssertion, { state }: Context): Where {
  const scope = {
    spreadsheet_id,
    is_header: false,
    ...(worksheet_id && { sheet_id: `${spreadsheet_id}/${worksheet_id}` }),
  };
  if (typeof row_id !== "string") return row_id === undefined ? scope : { ...scope, id: row_id };
  const seededRows = listSheets(state)
    .filter(({ spreadsheetId }) => spreadsheetId === spreadsheet_id)
    .flatMap(({ id, worksheet }) =>
      worksheet.rows.flatMap((row, index) =>
        row.row_id === row_id ? [{ sheet_id: id, id: getRowNumber(row, index) }] : [],
      ),
    );
  // No row has the number 0.
  return seededRows.length > 0 ? { ...scope, or: seededRows } : { ...scope, id: Number(row_id) || 0 };
}

function listCellConditions({ cell_contains, cells, column, value }: TaskAssertion): Where[] {
  if (typeof cell_contains === "string") return [{ cells: { some: buildContainsTest(cell_contains, "cell") } }];
  if (cell_contains) {
    return Object.entries(cell_contains).map(([name, term]) => ({
      [`cells.${name}`]: buildContainsTest(String(term), "cell"),
    }));
  }
  const expected = { ...(column !== undefined && value !== undefined && { [column]: value }), ...cells };
  return Object.entries(expected).map(([name, cell]) => ({ [`cells.${name}`]: buildEqualsTest(cell) }));
}

const querySheetRows: QueryBuilder = (assertion, context) => [
  selectRows("sheets.rows", [buildRowScope(assertion, context), ...listCellConditions(assertion)]),
];

/** With `cell_contains`, the grader tests the row's values whether or not they changed. A cleared row is removed here. */
function expectRowUpdate(isUpdated: boolean): Converter {
  return (assertion, context) => {
    if (assertion.cell_contains) return (isUpdated ? expectRows : expectNoRows)(querySheetRows)(assertion, context);
    const rows = {
      entity: "sheets.rows",
      where: buildRowScope(assertion, context),
      expected_count: isUpdated ? undefined : 0,
    };
    const updates: AssertionInput[] = [
      { ...rows, diff_type: "changed", expected_changes: { cells: {} } },
      { ...rows, diff_type: "removed" },
    ];
    return isUpdated ? { any_of: updates } : { all_of: updates };
  };
}

/** The grader reads `text` and `blocks`, and an attachment only if both are empty. */
function selectSlackMessages(channel: ValueTest, { text_contains }: TaskAssertion): AssertionInput {
  const hasRichText: Where[] = [{ blocks: { exists: true } }, { message_text: { in: [null, ""] } }];
  const conditions = text_contains
    .map((term) => buildContainsTest(term, "slack"))
    .map((test): Where => ({ or: [{ message_text: test }, { or: hasRichText, message_text: { visible: test } }] }));
  return selectRows("slack.messages", [{ channel_id: channel }, ...conditions]);
}

const queryChannelMessages: QueryBuilder = (assertion, { state, idPrefix }) => {
  const reference = assertion.channel ?? assertion.channel_id ?? assertion.channel_name ?? "";
  if (state.slack.channels.some(({ id }) => id === reference)) return [selectSlackMessages(reference, assertion)];
  return [
    joinRows(`${idPrefix}_channel`, "slack.channels", [{ channel_name: { i_eq: reference.replace(/^#/, "") } }]),
    selectSlackMessages({ ref: `${idPrefix}_channel.channel_id` }, assertion),
  ];
};

const queryDirectMessages: QueryBuilder = (assertion, { idPrefix }) => [
  joinRows(`${idPrefix}_dm`, "slack.channels", [{ is_dm: true }]),
  joinRows(`${idPrefix}_member`, "slack.channel_members", [
    { user_id: assertion.recipient_id ?? assertion.user_id ?? "", channel_id: { ref: `${idPrefix}_dm.channel_id` } },
  ]),
  selectSlackMessages({ ref: `${idPrefix}_member.channel_id` }, assertion),
];

const queryEvents: QueryBuilder = (assertion, { state, idPrefix }) => {
  const { calendarid, summary, summary_contains, start__dateTime, field, value, value_contains } = assertion;
  const { attendees, attendee_email, additional_checks } = assertion;
  const conditions: Conditions = [
    { status: { ne: "cancelled" } },
    calendarid && { calendar_id: getCalendarId(state, calendarid) },
    summary && { summary },
    summary_contains && { summary: { i_contains: summary_contains } },
    value !== undefined && { [field]: { i_eq: String(value) } },
    value_contains && { [field]: { i_contains: value_contains } },
    start__dateTime && { "start.dateTime": { at: toIsoTime(start__dateTime) } },
    additional_checks && { "end.dateTime": { at: toIsoTime(additional_checks.end__dateTime) } },
  ];
  const addresses = [...attendees, ...(attendee_email ? [attendee_email] : [])];
  const guests = addresses.map((address, index) =>
    joinRows(`${idPrefix}_guest${index}`, "calendar_event_attendees", [{ email: { i_eq: address } }]),
  );
  return [
    ...guests,
    selectRows("calendar_events", [...conditions, ...guests.map(({ id }) => ({ id: { ref: `${id}.event_id` } }))]),
  ];
};

const queryMoves: QueryBuilder = ({ params }) => [
  {
    diff_type: "changed",
    entity: "drive.files",
    where: { id: params?.file ?? "" },
    expected_changes: { parent_id: { to: params?.folder ?? "" } },
  },
];

/** By the prefix of the types, then by the types' other words, separated by spaces. */
const CONVERTERS_BY_PREFIX: Record<string, Record<string, Converter>> = {
  gmail: {
    "message_sent message_sent_to email_sent_to": expectRows(querySentMail),
    "message_sent_to_with_body_contains message_sent_to_with_subject_contains": expectRows(querySentMail),
    "message_not_sent_to email_not_sent_to message_not_sent_to_with_body_contains": expectNoRows(querySentMail),
    message_not_sent: expectNoRows(querySentMailByEntry),
    message_sent_to_with_body_not_contains: expectMailWithoutText,
    email_subject_contains: (assertion) => selectSentMail(assertion, assertion.to.map(buildUnnamedCondition)),
    email_sent_count: expectCount(querySentMail),
    draft_exists_with_body_contains: expectRows(queryDrafts),
    draft_not_exists_with_body_contains: expectNoRows(queryDrafts),
    // The grader reads only `to`, and without it finds no draft.
    draft_not_exists: expectNoRows(({ to }) => [
      selectRows("gmail.messages", [{ status: "draft", to: { has_any: to } }]),
    ]),
    label_exists: ({ label_name = "" }) => selectRows("gmail.labels", [{ name: { i_eq: label_name } }]),
    message_has_label: expectRows(queryLabeledMail(true)),
    message_missing_label: expectRows(queryLabeledMail(false)),
  },
  google_sheets: {
    "row_exists row_cell_equals cell_equals": expectRows(querySheetRows),
    "row_not_exists cell_not_contains cell_not_equals": expectNoRows(querySheetRows),
    row_updated: expectRowUpdate(true),
    row_not_updated: expectRowUpdate(false),
    row_count: expectCount(querySheetRows),
  },
  slack: {
    "message_exists message_in_channel message_sent_to_channel": expectRows(queryChannelMessages),
    "message_not_exists message_not_in_channel": expectNoRows(queryChannelMessages),
    "direct_message_sent dm_sent_to": expectRows(queryDirectMessages),
    dm_not_sent_to: expectNoRows(queryDirectMessages),
  },
  google_calendar: {
    "event_exists event_exists_with_field": expectRows(queryEvents),
    "event_not_exists event_not_exists_with_field": expectNoRows(queryEvents),
  },
  google_drive: { action_exists: expectRows(queryMoves), action_not_exists: expectNoRows(queryMoves) },
};

const CONVERTERS = new Map<string, Converter>(
  Object.entries(CONVERTERS_BY_PREFIX).flatMap(([prefix, converters]) =>
    Object.entries(converters).flatMap(([names, convert]) =>
      names.split(" ").map((name) => [`${prefix}_${name}`, convert] as const),
    ),
  ),
);

/**
 * @param index The assertion's index in its task.
 * @throws InputError if the assertion's type is unknown.
 */
export function convertAssertion(
  assertion: TaskAssertion,
  index: number,
  state: InitialState,
  errorPath: string,
): Converted {
  const convert = CONVERTERS.get(assertion.type);
  if (!convert) throw new InputError(`${errorPath}: assertions[${index}]: unsupported type "${assertion.type}"`);
  return convert(assertion, { state, idPrefix: `a${index + 1}` });
}
