// Converts a task's `initial_state` to `setup` rows on the services' empty templates.
import type { Row } from "../../protocol/diff.ts";
import { type InitialState, toIsoTime, type Worksheet } from "./format.ts";

/** Rows by table name. */
type Tables = Record<string, Row[]>;

/** The acting user's id in every service. */
export const USER_ID = "UAGENT";
const USER = { id: USER_ID, email: "user@gmail.com" };
const TEAM_ID = "TWORKSPACE";

export function buildGmailRows({ gmail }: InitialState): Tables {
  const messages = gmail.messages.map(
    ({ from_, body_plain, subject, date, label_ids, is_read, thread_id, ...message }) => ({
      ...message,
      thread_id: thread_id ?? undefined,
      from: from_,
      subject: subject ?? "",
      body: body_plain ?? "",
      date: date ? toIsoTime(date) : undefined,
      // The simulator's `is:unread` reads `is_read`, and not the label.
      label_ids: [...label_ids.filter((label) => label !== "UNREAD"), ...(is_read ? [] : ["UNREAD"])],
    }),
  );
  return { users: [USER], labels: gmail.labels, messages };
}

export interface SeededSheet {
  /** The key of our `sheets` table. */
  id: string;
  spreadsheetId: string;
  worksheetId: string;
  worksheet: Worksheet;
}

export function listSheets({ google_sheets }: InitialState): SeededSheet[] {
  return google_sheets.spreadsheets.flatMap((spreadsheet) =>
    spreadsheet.worksheets.map((worksheet) => {
      const spreadsheetId = spreadsheet.id ?? spreadsheet.spreadsheet_id ?? spreadsheet.title;
      const worksheetId = worksheet.id ?? worksheet.worksheet_id ?? worksheet.title;
      return { id: `${spreadsheetId}/${worksheetId}`, spreadsheetId, worksheetId, worksheet };
    }),
  );
}

/** An integer `row_id` is the row's number. Any other row follows the header in list order. */
export function getRowNumber(row: Worksheet["rows"][number], index: number): number {
  return typeof row.row_id === "number" ? row.row_id : index + 2;
}

export function buildSheetsRows(state: InitialState): Tables {
  const spreadsheets = state.google_sheets.spreadsheets.map(({ id, spreadsheet_id, title }) => ({
    id: id ?? spreadsheet_id ?? title,
    title,
    owner_id: USER_ID,
  }));
  const [sheets, rows]: [Row[], Row[]] = [[], []];
  for (const { id: sheet_id, spreadsheetId, worksheetId, worksheet } of listSheets(state)) {
    const sheetRows = worksheet.rows.map((row, index) => {
      const {
        id: _id,
        row_id: _row,
        spreadsheet_id: _spreadsheet,
        worksheet_id: _worksheet,
        cells,
        ...flatCells
      } = row;
      return { sheet_id, id: getRowNumber(row, index), cells: cells ?? flatCells };
    });
    const headers = [...new Set([...worksheet.headers, ...sheetRows.flatMap(({ cells }) => Object.keys(cells))])];
    const header_row = headers.length > 0 ? 1 : 0;
    sheets.push({
      id: sheet_id,
      spreadsheet_id: spreadsheetId,
      alias: worksheetId,
      title: worksheet.title,
      headers,
      header_row,
    });
    rows.push(...sheetRows);
  }
  return { users: [USER], spreadsheets, sheets, rows };
}

/** @param folderIds The folders that assertions name. No task seeds its folders, so each is named after its id. */
export function buildDriveRows({ google_drive }: InitialState, folderIds: string[]): Tables {
  const files = (google_drive.actions?.find_multiple_files ?? []).map(({ params }) => ({
    id: params.file,
    name: params.title,
    mime_type: "application/vnd.google-apps.document",
    parent_id: params.folder,
    description: params.description,
    owner_email: params.created_by ?? USER.email,
  }));
  const folders = [...new Set([...files.flatMap(({ parent_id }) => parent_id ?? []), ...folderIds])].map((id) => ({
    id,
    name: id,
    mime_type: "application/vnd.google-apps.folder",
    owner_email: USER.email,
  }));
  return { users: [USER], files: [...folders, ...files] };
}

/** The simulator needs no membership, and accepts messages whose author or channel it does not list. */
export function buildSlackRows({ slack }: InitialState): Tables {
  const users = new Map(slack.users.map((user) => [user.id, user]));
  const channels = new Map(slack.channels.map((channel) => [channel.id, channel]));
  const messageIds = new Set<string>();
  const messages = slack.messages.map(({ channel_id, user_id, text, ts }) => {
    if (!users.has(user_id)) users.set(user_id, { id: user_id, name: user_id });
    if (!channels.has(channel_id)) {
      const name = channel_id.toLowerCase().replace(/^c_/, "");
      const isTaken = channels.values().some((channel) => channel.name === name);
      channels.set(channel_id, { id: channel_id, name: isTaken ? channel_id.toLowerCase() : name, member_ids: [] });
    }
    return { message_id: allocateTs(ts, messageIds), channel_id, user_id, message_text: text };
  });
  users.set(USER_ID, { ...USER, name: "Zapier" });
  return {
    teams: [{ team_id: TEAM_ID, team_name: "Workspace" }],
    users: Array.from(users.values(), ({ id, name, username, email }) => ({
      user_id: id,
      username: username ?? name.toLowerCase().replaceAll(" ", "."),
      real_name: name,
      display_name: name,
      email: email ?? `${id.toLowerCase()}@example.com`,
    })),
    user_teams: Array.from(users.keys(), (user_id) => ({
      user_id,
      team_id: TEAM_ID,
      role: user_id === USER_ID ? "admin" : "member",
    })),
    channels: Array.from(channels.values(), ({ id, name, is_private, is_archived }) => ({
      channel_id: id,
      channel_name: name,
      team_id: TEAM_ID,
      is_private,
      is_archived,
    })),
    channel_members: [...channels.values()].flatMap(({ id, member_ids }) =>
      [USER_ID, ...member_ids].map((user_id) => ({ channel_id: id, user_id })),
    ),
    messages,
  };
}

/** Returns the first `ts` at or after `time` that is not in `usedIds`, and adds it. A `ts` is unique in a workspace here. */
function allocateTs(time: string, usedIds: Set<string>): string {
  let microseconds = time.includes("-") ? Date.parse(toIsoTime(time)) * 1000 : Math.round(Number(time) * 1e6);
  for (; ; microseconds += 1) {
    const ts = String(microseconds)
      .padStart(16, "0")
      .replace(/\d{6}$/, ".$&");
    if (usedIds.has(ts)) continue;
    usedIds.add(ts);
    return ts;
  }
}

/**
 * Returns our id of a task's calendar. A primary calendar's id is its owner's address. Where `primary` means the first
 * listed calendar, that calendar's id is used as the address, so that both names select it.
 */
export function getCalendarId({ google_calendar: { calendars, events } }: InitialState, id: string): string {
  if (id !== "primary") return id;
  return events.some(({ calendarid }) => calendarid === "primary") ? USER.email : (calendars[0]?.id ?? USER.email);
}

export function buildCalendarRows(state: InitialState): Tables {
  const { calendars: listed, events } = state.google_calendar;
  const primaryId = getCalendarId(state, "primary");
  const ids = ["primary", ...listed.map(({ id }) => id), ...events.map(({ calendarid }) => calendarid)];
  const calendars = [...new Set(ids.map((id) => getCalendarId(state, id)))].map((id) => {
    const calendar = listed.find((candidate) => getCalendarId(state, candidate.id) === id);
    return { id, summary: calendar?.summary ?? id, time_zone: calendar?.time_zone ?? "UTC", owner_id: USER_ID };
  });
  const toEventTime = (text: string): Row =>
    text.includes("T") ? { dateTime: toIsoTime(text).replace(".000", "") } : { date: text };
  return {
    calendar_users: [{ id: USER_ID, email: primaryId, self: true }],
    calendars,
    calendar_list_entries: calendars.map(({ id }) => ({
      user_id: USER_ID,
      calendar_id: id,
      access_role: "owner",
      primary: id === primaryId,
    })),
    calendar_events: events.map(({ calendarid, start__dateTime, end__dateTime, attendees: _, ...event }) => ({
      ...event,
      calendar_id: getCalendarId(state, calendarid),
      start: toEventTime(start__dateTime),
      end: toEventTime(end__dateTime),
      creator_id: USER_ID,
      organizer_id: USER_ID,
    })),
    calendar_event_attendees: events.flatMap(({ id, attendees }) =>
      attendees.map((email) => ({ event_id: id, email })),
    ),
  };
}
