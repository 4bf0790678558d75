// The rows of AutomationBench's task file. Keys that its simulator and grader ignore are stripped.
import { z } from "zod";
import { createEmbeddedJsonSchema } from "../dataset.ts";

const list = <Item extends z.ZodType>(item: Item) => z.array(item).default([]);
const optionalText = z.string().nullish();

/** A time without an offset is in UTC. */
export function toIsoTime(text: string): string {
  return new Date(/T[\d:.]+$/.test(text) ? `${text}Z` : text).toISOString();
}

const time = z
  .string()
  .refine((text) => /^\d{4}-/.test(text) && !Number.isNaN(Date.parse(text)), "expected an ISO time");
const cellValue = z.union([z.string(), z.number(), z.boolean()]);
const cells = z.record(z.string(), cellValue);
const rowId = z.union([z.int(), z.string()]);

const gmailState = z.object({
  labels: list(z.object({ id: z.string(), name: z.string() })),
  messages: list(
    z.object({
      id: z.string(),
      thread_id: optionalText,
      from_: z.string(),
      to: list(z.string()),
      cc: list(z.string()),
      subject: optionalText,
      body_plain: optionalText,
      date: time.nullish(),
      label_ids: list(z.string()),
      is_read: z.boolean().default(false),
    }),
  ),
});

const worksheet = z.object({
  id: optionalText,
  worksheet_id: optionalText,
  title: z.string(),
  headers: list(z.string()),
  rows: list(z.object({ row_id: rowId.optional(), cells: cells.optional() }).catchall(z.unknown())),
});

const sheetsState = z.object({
  spreadsheets: list(
    z.object({ id: optionalText, spreadsheet_id: optionalText, title: z.string(), worksheets: list(worksheet) }),
  ),
});

const driveFile = z.object({
  file: z.string(),
  title: z.string(),
  folder: optionalText,
  description: optionalText,
  created_by: optionalText,
});

const driveState = z.object({
  actions: z.object({ find_multiple_files: list(z.object({ params: driveFile })) }).optional(),
});

const slackState = z.object({
  channels: list(
    z.object({
      id: z.string(),
      name: z.string(),
      is_private: z.boolean().optional(),
      is_archived: z.boolean().optional(),
      member_ids: list(z.string()),
    }),
  ),
  users: list(z.object({ id: z.string(), name: z.string(), username: optionalText, email: optionalText })),
  messages: list(
    z.object({
      channel_id: z.string(),
      user_id: z.string(),
      text: z.string(),
      ts: z.union([z.string().regex(/^\d{1,10}(\.\d{1,6})?$/), time]),
    }),
  ),
});

const calendarState = z.object({
  calendars: list(z.object({ id: z.string(), summary: z.string(), time_zone: optionalText })),
  events: list(
    z.object({
      id: z.string(),
      calendarid: z.string().default("primary"),
      summary: z.string(),
      description: optionalText,
      status: z.string().optional(),
      start__dateTime: time,
      end__dateTime: time,
      attendees: list(z.string()),
    }),
  ),
});

const initialState = z.object({
  meta: z.object({ current_time: time.nullish() }).optional(),
  gmail: gmailState.prefault({}),
  google_sheets: sheetsState.prefault({}),
  google_drive: driveState.prefault({}),
  slack: slackState.prefault({}),
  google_calendar: calendarState.prefault({}),
});

const texts = z.union([z.string().transform((text) => [text]), z.array(z.string())]).default([]);
const text = z.string().optional();

const assertion = z.object({
  type: z.string(),
  scored: z.boolean().default(true),
  excluded: z.boolean().default(false),
  count: z.int().min(0).optional(),
  to: texts,
  to_contains: text,
  subject_contains: text,
  body_contains: texts,
  body_not_contains: texts,
  label_name: text,
  label_id: text,
  message_id: text,
  spreadsheet_id: text,
  worksheet_id: text,
  row_id: rowId.optional(),
  column: text,
  value: cellValue.optional(),
  cells: cells.optional(),
  cell_contains: z.union([z.string(), cells]).optional(),
  channel: text,
  channel_id: text,
  channel_name: text,
  recipient_id: text,
  user_id: text,
  text_contains: texts,
  calendarid: text,
  summary: text,
  summary_contains: text,
  start__dateTime: time.optional(),
  attendees: texts,
  attendee_email: text,
  field: z.enum(["summary", "description", "location"]).default("summary"),
  value_contains: text,
  additional_checks: z.strictObject({ end__dateTime: time }).optional(),
  action_key: z.literal("move_file").optional(),
  params: z.object({ file: z.string(), folder: z.string() }).optional(),
});

/** The `info` of a task whose services are all supported. */
export const taskInfo = z.object({ initial_state: initialState, assertions: z.array(assertion) });

const messages = z.array(z.object({ role: z.string(), content: z.string() }));

/** What every task has. NeMo Gym's export has the messages in `responses_create_params`. */
export const taskRow = z.object({
  prompt: messages.optional(),
  responses_create_params: z.object({ input: messages }).optional(),
  info: createEmbeddedJsonSchema(
    z.object({
      task_name: z.string().min(1),
      zapier_tools: list(z.string()),
      initial_state: z.record(z.string(), z.unknown()),
      assertions: z.array(z.looseObject({ type: z.string() })),
    }),
  ),
});

export type InitialState = z.output<typeof initialState>;
export type Worksheet = z.output<typeof worksheet>;
export type TaskAssertion = z.output<typeof assertion>;
export type TaskRow = z.output<typeof taskRow>;
