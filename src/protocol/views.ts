// A service's view is data that names no vendor. The console renders it with a few shared components.
import { z } from "zod";
import { id, name, optional, service } from "./fields.ts";

const VIEW_ICONS = [
  ...(["channel", "lock", "person", "people", "archive"] as const),
  ...(["inbox", "sent", "draft", "star", "label", "spam", "trash", "mail"] as const),
  ...(["folder", "file", "document", "image", "spreadsheet", "link", "drive"] as const),
  ...(["backlog", "todo", "started", "done", "canceled", "list", "project", "calendar"] as const),
  ...(["urgent", "high", "medium", "low", "none"] as const),
  ...(["repository", "issue", "pull", "merged", "closedPull", "draftPull"] as const),
] as const;

const RICH_TEXT_TAGS = [
  ...(["strong", "em", "del", "code", "br", "link", "mention"] as const),
  ...(["p", "h4", "pre", "blockquote", "ul", "ol", "li", "hr", "table", "tr", "td"] as const),
] as const;

const richTextElement = z.object({
  tag: z.enum(RICH_TEXT_TAGS),
  title: z.string().optional().describe("A link's target, which is displayed and never followed"),
  get children() {
    return z.array(z.union([z.string(), richTextElement]));
  },
});

const richText = z.array(z.union([z.string(), richTextElement]));
const text = z.string().nullish();
const color = text.describe("`#rrggbb`");
const mark = z.enum(["added", "changed", "removed"]).optional().describe("How the run has changed it");
const time = z.number().optional().describe("Epoch milliseconds");
const icon = z.object({ name: z.enum(VIEW_ICONS), color, label: text });

const location = z.object({
  section: z.string().max(1000).optional().describe("A sidebar entry, such as a channel or a folder"),
  tab: z.string().max(1000).optional().describe("A part of the section, such as a sheet or a week"),
  item: z.string().max(1000).optional().describe("What is open in the detail panel, such as a thread or a file"),
});

/** A link keeps the parts of the current location that precede its own first part. */
const link = z.object({ label: z.string(), to: location, mark, icon: icon.optional() });

const sidebarEntry = link.extend({ group: text, depth: z.int().optional(), count: z.int().optional() });
const tag = z.object({ label: z.string(), color, description: text, mark });

const file = z.object({
  name: z.string(),
  size: z.number().nullish(),
  text: text.describe("The content, or its start"),
  sha256: text.describe("For `readFile`. Absent if the user cannot download the file, or if `text` is all of it"),
  canDownload: z.boolean(),
  isPatch: z.boolean().optional().describe("Whether `text` is a unified diff"),
});

const message = z.object({
  id: z.string(),
  author: z.string(),
  note: text.describe("Follows the author, such as the recipients"),
  time,
  body: richText,
  files: z.array(file).optional(),
  tags: z.array(tag).optional().describe("Such as reactions"),
  link: link.optional(),
  mark,
});

const listItem = z.object({
  id: z.string(),
  to: location.optional(),
  group: text.describe("A heading above consecutive items"),
  icons: z.array(icon),
  prefix: text.describe("A column before the title, such as an identifier or a sender"),
  title: z.string(),
  snippet: text.describe("Follows the title"),
  subtitle: text.describe("A second line"),
  tags: z.array(tag).optional(),
  note: text.describe("A column after the title, such as a size"),
  person: text,
  time,
  isUnread: z.boolean().optional(),
  mark,
});

const agendaEvent = z.object({
  id: z.string(),
  to: location,
  title: z.string(),
  subtitle: text,
  start: z.number(),
  end: z.number(),
  isAllDay: z.boolean(),
  isRecurring: z.boolean(),
  response: z.enum(["pending", "tentative", "declined"]).optional().describe("Unless the user has accepted"),
  color,
  mark,
});

const gridCell = z.object({
  text: z.string(),
  description: text.describe("Such as a formula or a note"),
  previousText: text.describe("What a changed cell showed before"),
  isNumber: z.boolean().optional(),
  isBold: z.boolean().optional(),
  color: color.describe("The background"),
  mark,
});

const content = z.discriminatedUnion("layout", [
  z.object({ layout: z.literal("messages"), messages: z.array(message).describe("Oldest first") }),
  z.object({ layout: z.literal("list"), items: z.array(listItem) }),
  z.object({ layout: z.literal("agenda"), events: z.array(agendaEvent), start: z.number() }),
  z.object({
    layout: z.literal("grid"),
    columns: z.array(z.string()),
    rows: z.array(z.object({ label: z.string(), cells: z.array(gridCell), mark })),
  }),
]);

const detail = z.object({
  title: z.string(),
  tags: z.array(tag).optional(),
  facts: z
    .record(z.string(), z.union([text, z.number(), z.array(tag)]))
    .optional()
    .describe("A number is a time"),
  body: richText.optional(),
  files: z.array(file).optional(),
  messages: z.array(message).optional(),
  mark,
});

/** What a service returns. */
export const viewScreen = z.object({
  workspace: text,
  timeZone: text.describe("In which times are shown. The default is UTC"),
  sidebar: z.array(sidebarEntry),
  section: z.string().optional(),
  breadcrumbs: z.array(link).optional(),
  title: z.string(),
  subtitle: text,
  tabs: z.array(link).optional(),
  tab: z.string().optional(),
  content,
  detail: detail.optional(),
});

const viewUser = z.object({ id: z.string(), name: z.string(), email: z.string().nullable() });

export const viewResponse = viewScreen.extend({
  userId: z.string(),
  users: z.array(viewUser),
  now: z.number(),
  hasNextPage: z.boolean(),
  hasNextDetailPage: z.boolean(),
  isFallback: z.boolean().describe("True if the user cannot see the requested location, and got the nearest one"),
});

const sourceShape = {
  envId: optional(id),
  templateId: optional(id).describe("In place of `envId`, for the rows of a template"),
};

const pageNumber = z.coerce.number<number | string>().int().min(1).max(100_000).default(1);

export const viewQuery = location.extend({
  ...sourceShape,
  userId: id.optional().describe("The viewer. The default is the acting user"),
  runId: id.optional().describe("Marks the changes since this run's start, not since the environment's"),
  page: pageNumber,
  detailPage: pageNumber,
});

export const fileQuery = z.object({
  ...sourceShape,
  offset: z.coerce.number<number | string>().int().min(0).default(0),
});
export const fileChunk = z.object({ base64: z.string(), nextOffset: z.int().nullable() });

const rowReference = z.object({
  service,
  table: optional(name).describe("Without it, the only table of the service that has a row with this id"),
  isUser: optional(z.boolean()).describe("In place of `table`, for the service's table of users"),
  id,
});

export const findNamesRequest = z.object({ ...sourceShape, references: z.array(rowReference).max(1000) });
export const findNamesResponse = z.object({
  rows: z.array(z.object({ table: z.string(), name: z.string().nullable() }).nullable()).describe("One per reference"),
});

export type ViewSource = z.input<z.ZodObject<typeof sourceShape>>;
export type ViewQuery = z.output<typeof viewQuery>;
export type ViewLocation = z.infer<typeof location>;
export type ViewScreen = z.infer<typeof viewScreen>;
export type ViewResponse = z.infer<typeof viewResponse>;
export type ViewUser = z.infer<typeof viewUser>;
export type ViewMark = z.infer<typeof mark>;
export type ViewIcon = z.infer<typeof icon>;
export type ViewLink = z.infer<typeof link>;
export type ViewTag = z.infer<typeof tag>;
export type ViewFile = z.infer<typeof file>;
export type ViewMessage = z.infer<typeof message>;
export type ViewDetail = z.infer<typeof detail>;
export type ViewContent<Layout = string> = z.infer<typeof content> & { layout: Layout };
export type SidebarEntry = z.infer<typeof sidebarEntry>;
export type ListItem = z.infer<typeof listItem>;
export type AgendaEvent = z.infer<typeof agendaEvent>;
export type GridCell = z.infer<typeof gridCell>;
export type RichText = z.infer<typeof richText>;
export type RichTextElement = z.infer<typeof richTextElement>;
export type RowReference = z.input<typeof rowReference>;
