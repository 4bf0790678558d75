import { z } from "zod";
import { toTimestamp } from "../../../service-kit/time.ts";
import { channelArgument, listArgument, optionalStringArgument, stringArgument } from "../arguments.ts";
import { type Canvas, deleteCanvas, requireCanvas, requireWritableCanvas } from "../canvases/access.ts";
import { getHeadingType, joinSections, listSections, renderHtml, splitSections } from "../canvases/sections.ts";
import type { SlackContext } from "../context.ts";
import { throwSlackError, throwSlackErrorWithMessage } from "../errors.ts";
import { type Arguments, defineReadMethod, defineWriteMethod, type Method } from "../method.ts";
import { canvasAccess, canvases, type JsonObject } from "../tables/index.ts";
import { requireWritableChannel } from "../workspace/channels.ts";
import { generateId, upsertRow } from "../workspace/rows.ts";
import { canBeMember, requireUser } from "../workspace/users.ts";
import { requireNamedChannel } from "./channels.ts";

const MAX_CONTENT_LENGTH = 200_000;
const MAX_SECTIONS = 5000;
const MAX_TITLE_LENGTH = 1000;
const MAX_GRANTEES = 20;

const canvasArguments = { canvas_id: stringArgument("The canvas's id") };
const contentSchema = z.object({ type: z.literal("markdown"), markdown: z.string() });

const newCanvasArguments = {
  title: z.string().max(MAX_TITLE_LENGTH).optional(),
  document_content: contentSchema.optional(),
};

const changeSchema = z.discriminatedUnion("operation", [
  z.object({
    operation: z.enum(["insert_after", "insert_before"]),
    section_id: z.string(),
    document_content: contentSchema,
  }),
  z.object({ operation: z.enum(["insert_at_start", "insert_at_end"]), document_content: contentSchema }),
  z.object({ operation: z.literal("replace"), section_id: z.string().optional(), document_content: contentSchema }),
  z.object({ operation: z.literal("delete"), section_id: z.string() }),
  z.object({
    operation: z.literal("rename"),
    title_content: contentSchema.extend({ markdown: z.string().max(MAX_TITLE_LENGTH) }),
  }),
]);

const criteriaSchema = z
  .object({
    section_types: z
      .array(z.enum(["any_header", "h1", "h2", "h3"]))
      .min(1)
      .max(3)
      .optional(),
    contains_text: z.string().min(1).optional(),
  })
  .refine(
    (criteria) => criteria.section_types || criteria.contains_text,
    "must define `section_types` or `contains_text`",
  );

const granteeArguments = {
  ...canvasArguments,
  channel_ids: listArgument("Channel ids", z.string(), MAX_GRANTEES),
  user_ids: listArgument("User ids, in place of `channel_ids`", z.string(), MAX_GRANTEES),
};

function checkSize(content: string, code: string): void {
  const sectionCount = splitSections(content).length;
  if (content.length <= MAX_CONTENT_LENGTH && sectionCount <= MAX_SECTIONS) return;
  throwSlackErrorWithMessage(
    code,
    `the canvas has ${content.length} characters in ${sectionCount} sections; the limits are ${MAX_CONTENT_LENGTH} and ${MAX_SECTIONS}`,
  );
}

function createCanvas(
  context: SlackContext,
  args: Arguments<typeof newCanvasArguments> & { channel_id?: string },
  is_channel_canvas: boolean,
): JsonObject {
  const channel_id =
    is_channel_canvas || args.channel_id ? requireWritableChannel(context, args.channel_id ?? "").channel_id : null;
  if (is_channel_canvas && context.store.count(canvases, { channel_id, is_channel_canvas }) > 0) {
    throwSlackError("channel_canvas_already_exists");
  }
  const content = args.document_content?.markdown ?? "";
  checkSize(content, "canvas_creation_failed");
  const { canvas_id } = context.store.insert(canvases, {
    canvas_id: generateId(context.ids, "F"),
    user_id: context.caller.id,
    title: args.title || null,
    content,
    channel_id,
    is_channel_canvas,
    created_at: toTimestamp(context.now),
  });
  return { canvas_id };
}

/** Returns the columns that `change` sets. */
function applyChange({ ids }: SlackContext, canvas: Canvas, change: z.output<typeof changeSchema>): Partial<Canvas> {
  if (change.operation === "rename") return { title: change.title_content.markdown.trim() };
  const sections = listSections(canvas);
  const sectionId = "section_id" in change ? change.section_id : undefined;
  const index = sections.findIndex(({ id }) => id === sectionId);
  if (sectionId !== undefined && index === -1) {
    throwSlackError("canvas_editing_failed", { detail: `section_id ${sectionId.slice(0, 100)} matches no section` });
  }
  const markdown = change.operation === "delete" ? "" : change.document_content.markdown;
  const idPrefix = `temp:C:${ids.string("abcdef0123456789", 24)}`;
  const added = splitSections(markdown).map((text, offset) => ({ id: idPrefix + offset, markdown: text }));
  if (change.operation === "replace" && sectionId !== undefined && added[0]) added[0].id = sectionId;
  const ranges: Record<typeof change.operation, [start: number, end: number]> = {
    insert_at_start: [0, 0],
    insert_at_end: [sections.length, sections.length],
    insert_before: [index, index],
    insert_after: [index + 1, index + 1],
    replace: sectionId === undefined ? [0, sections.length] : [index, index + 1],
    delete: [index, index + 1],
  };
  const [start, end] = ranges[change.operation];
  const columns = joinSections([...sections.slice(0, start), ...added, ...sections.slice(end)]);
  checkSize(columns.content, "canvas_too_large");
  return columns;
}

/** Returns a canvas that the caller can share, and the ids of the channels or users that the request names. */
function resolveGrantees(context: SlackContext, args: Arguments<typeof granteeArguments>): [Canvas, string[]] {
  const { channel_ids = [], user_ids = [] } = args;
  const canvas = requireWritableCanvas(context, args.canvas_id);
  if (canvas.is_channel_canvas) throwSlackError("canvas_not_found");
  if (channel_ids.length > 0 === user_ids.length > 0) {
    throwSlackErrorWithMessage("invalid_parameters", "exactly one of channel_ids and user_ids is required");
  }
  for (const id of channel_ids) requireNamedChannel(context, id);
  for (const id of user_ids) requireUser(context, id);
  return [canvas, [...channel_ids, ...user_ids]];
}

/** The previous owner keeps write access. */
function transferOwnership(
  { store }: SlackContext,
  { canvas_id, user_id, access }: Canvas,
  userIds: string[] = [],
): void {
  const [ownerId] = userIds;
  if (ownerId === undefined || userIds.length > 1) {
    throwSlackErrorWithMessage("invalid_arguments", "access_level owner requires exactly one id in user_ids");
  }
  if (access !== "owner") throwSlackError("restricted_action");
  store.update(canvases, { canvas_id }, { user_id: ownerId });
  upsertRow(store, canvasAccess, { canvas_id, grantee_id: user_id }, { access_level: "write" });
  store.delete(canvasAccess, { canvas_id, grantee_id: ownerId });
}

export const canvasMethods: Method[] = [
  defineWriteMethod({
    name: "canvases.create",
    description: "Creates a canvas from Markdown. It is private unless it is a tab of a conversation.",
    args: { ...newCanvasArguments, channel_id: optionalStringArgument("The conversation that gets it as a tab") },
    run: (context, args) => createCanvas(context, args, false),
  }),

  defineWriteMethod({
    name: "conversations.canvases.create",
    description: "Creates a conversation's own canvas, which its members can edit.",
    args: { channel_id: channelArgument, ...newCanvasArguments },
    run: (context, args) => createCanvas(context, args, true),
  }),

  defineReadMethod({
    name: "canvases.getContent",
    description: "Returns a canvas's content.",
    args: { ...canvasArguments, content_type: z.enum(["markdown", "html"]).optional() },
    run(context, args) {
      const canvas = requireCanvas(context, args.canvas_id);
      return { content: args.content_type === "html" ? renderHtml(canvas) : canvas.content };
    },
  }),

  defineReadMethod({
    name: "canvases.sections.lookup",
    description: "Finds the ids of a canvas's sections. Each line, code block and table is a section.",
    args: { ...canvasArguments, criteria: criteriaSchema },
    run(context, { canvas_id, criteria: { section_types, contains_text = "" } }) {
      const text = contains_text.toLowerCase();
      const sections = listSections(requireCanvas(context, canvas_id)).filter((section) => {
        const heading = getHeadingType(section);
        const hasType = section_types?.some((type) => heading && (type === heading || type === "any_header")) ?? true;
        return hasType && section.markdown.toLowerCase().includes(text);
      });
      return { sections: sections.map(({ id }) => ({ id })) };
    },
  }),

  defineWriteMethod({
    name: "canvases.edit",
    description: "Applies one change to a canvas. `replace` without a `section_id` replaces all of its content.",
    args: { ...canvasArguments, changes: z.array(changeSchema).min(1).max(1, "no more than 1 items allowed") },
    run(context, { canvas_id, changes }) {
      const canvas = requireWritableCanvas(context, canvas_id);
      const columns = applyChange(context, canvas, changes[0] as z.output<typeof changeSchema>);
      context.store.update(canvases, { canvas_id }, { ...columns, updated_at: toTimestamp(context.now) });
      return {};
    },
  }),

  defineWriteMethod({
    name: "canvases.delete",
    description: "Deletes a canvas.",
    args: canvasArguments,
    run(context, args) {
      deleteCanvas(context, requireCanvas(context, args.canvas_id), "restricted_action");
      return {};
    },
  }),

  defineWriteMethod({
    name: "canvases.access.set",
    description: "Gives channels or users access to a canvas, or makes one user its owner.",
    args: { ...granteeArguments, access_level: z.enum(["read", "write", "owner"]) },
    run(context, { access_level, ...args }) {
      const [canvas, granteeIds] = resolveGrantees(context, args);
      if (args.user_ids?.some((id) => !canBeMember(requireUser(context, id)))) throwSlackError("user_not_found");
      if (access_level === "owner") transferOwnership(context, canvas, args.user_ids);
      else {
        for (const grantee_id of granteeIds.filter((id) => id !== canvas.user_id)) {
          upsertRow(context.store, canvasAccess, { canvas_id: canvas.canvas_id, grantee_id }, { access_level });
        }
      }
      return {};
    },
  }),

  defineWriteMethod({
    name: "canvases.access.delete",
    description: "Removes the access of channels or users to a canvas.",
    args: granteeArguments,
    run(context, args) {
      const [{ canvas_id }, granteeIds] = resolveGrantees(context, args);
      for (const grantee_id of granteeIds) {
        context.store.delete(canvasAccess, { canvas_id, grantee_id });
        context.store.update(canvases, { canvas_id, channel_id: grantee_id }, { channel_id: null });
      }
      return {};
    },
  }),
];
