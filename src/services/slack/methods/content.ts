import { z } from "zod";
import { booleanArgument, objectArgument, optionalStringArgument, stringArgument } from "../arguments.ts";
import { checkBlockKit } from "../blocks/schema.ts";
import { toMrkdwn } from "../blocks/text.ts";
import type { SlackContext } from "../context.ts";
import { throwSlackError, throwSlackErrorWithMessage } from "../errors.ts";
import type { Arguments } from "../method.ts";
import { type JsonObject, usergroups } from "../tables/index.ts";
import { findChannelByName } from "../workspace/channels.ts";
import type { MessageDetails } from "../workspace/messages.ts";

export const MAX_TEXT_LENGTH = 40_000;
export const MAX_ATTACHMENTS = 100;
const MAX_MARKDOWN_LENGTH = 12_000;
/** Slack does not document this total. It is the length at which a public report saw it reject a message. */
const MAX_BLOCK_TEXT_LENGTH = 13_200;

/** The only keys that an attachment may have beside `blocks`. */
const BLOCK_ATTACHMENT_KEYS = ["blocks", "color", "fallback", "id"];

export const destinationArgument = stringArgument("A conversation's id, a channel's name, or a user's id for a DM");

export const blocksArgument = z.array(z.unknown(), "invalid_blocks_format").optional().describe("Block Kit blocks");

export const markdownArgument = z
  .string()
  .max(MAX_MARKDOWN_LENGTH, "msg_too_long")
  .optional()
  .describe("Text in standard Markdown");

const unfurlArgument = booleanArgument("Has no effect: links are never fetched");

/** The arguments that make up a message's content. */
export const contentArguments = {
  text: z.string().optional().describe("The message, in mrkdwn. Mention with <@USER_ID> and <#CHANNEL_ID>"),
  markdown_text: markdownArgument,
  blocks: blocksArgument,
  attachments: z
    .array(objectArgument("An attachment", "invalid_attachments"), "invalid_attachments")
    .max(MAX_ATTACHMENTS, "too_many_attachments")
    .optional(),
  link_names: booleanArgument("Turn @here, a user group's @handle and #channel into mentions"),
  parse: optionalStringArgument("`full` has the effect of `link_names`"),
};

export const displayArguments = {
  mrkdwn: booleanArgument("Whether markup in `text` is formatted. Defaults to true"),
  unfurl_links: unfurlArgument,
  unfurl_media: unfurlArgument,
  unfurl_app_links: unfurlArgument,
};

export const threadArguments = {
  thread_ts: optionalStringArgument("The `ts` of the message to reply to"),
  reply_broadcast: booleanArgument("Show the reply in the channel too"),
};

export const authorArguments = {
  username: optionalStringArgument("The name to show"),
  icon_emoji: optionalStringArgument("The emoji to show as the icon"),
  icon_url: optionalStringArgument("The image to show as the icon"),
};

export const metadataArgument = objectArgument("`{event_type, event_payload}`", "invalid_metadata_format").optional();

/** A field is undefined if it was not sent, and null if it was sent empty. */
export interface Content {
  text: string | undefined;
  blocks: JsonObject[] | null | undefined;
  attachments: JsonObject[] | null | undefined;
}

export type ContentArguments = Arguments<typeof contentArguments>;

export function readContent(context: SlackContext, args: ContentArguments): Content {
  if (args.markdown_text && (args.text || args.blocks?.length)) throwSlackError("markdown_text_conflict");
  const blocks = readBlocks(args.blocks);
  for (const [index, attachment] of args.attachments?.entries() ?? []) {
    if (!checkAttachmentBlocks(attachment, ["attachments", index])) continue;
    const key = Object.keys(attachment).find(
      (name) => attachment[name] !== null && !BLOCK_ATTACHMENT_KEYS.includes(name),
    );
    if (key === undefined) continue;
    throwSlackErrorWithMessage(
      "invalid_attachments",
      `invalid_keys: attachment ${index} has both blocks and the legacy key ${key.slice(0, 100)}`,
    );
  }
  const sent = args.markdown_text || args.text;
  const text = !sent && blocks ? toMrkdwn(blocks) : sent;
  return {
    text: text && truncateText(context, args.link_names || args.parse === "full" ? linkNames(context, text) : text),
    blocks,
    attachments: args.attachments?.length === 0 ? null : args.attachments,
  };
}

/** Validates the blocks of an attachment or a link's preview, and returns whether it has any. */
export function checkAttachmentBlocks({ blocks }: JsonObject, path: PropertyKey[]): boolean {
  if (blocks === undefined || blocks === null) return false;
  checkBlockKit("blocks", blocks, "invalid_attachments", [...path, "blocks"]);
  return (blocks as unknown[]).length > 0;
}

/** Returns the content columns of a new message, and rejects an empty one. */
export function readNewContent(
  context: SlackContext,
  args: ContentArguments,
): { message_text: string; blocks: JsonObject[] | null; attachments: JsonObject[] | null } {
  const { text, blocks, attachments } = readContent(context, args);
  if (!text && !blocks && !attachments) throwSlackError("no_text");
  return { message_text: text ?? "", blocks: blocks ?? null, attachments: attachments ?? null };
}

export function readBlocks(blocks: unknown[] | undefined): JsonObject[] | null | undefined {
  if (blocks === undefined) return undefined;
  checkBlockKit("blocks", blocks, "invalid_blocks");
  const valid = blocks as JsonObject[];
  checkTextLength(
    "the markdown blocks",
    valid.filter(({ type }) => type === "markdown"),
    MAX_MARKDOWN_LENGTH,
  );
  checkTextLength("the blocks", valid, MAX_BLOCK_TEXT_LENGTH);
  return valid.length === 0 ? null : valid;
}

function checkTextLength(subject: string, blocks: JsonObject[], limit: number): void {
  const { length } = toMrkdwn(blocks, "");
  if (length <= limit) return;
  throwSlackErrorWithMessage(
    "msg_blocks_too_long",
    `${subject} have ${length} characters of text, over the limit of ${limit}`,
  );
}

export function readMetadata(metadata: JsonObject | undefined): JsonObject | null | undefined {
  if (metadata === undefined) return undefined;
  if (Object.keys(metadata).length === 0) return null;
  const isEvent = typeof metadata.event_type === "string" && typeof metadata.event_payload === "object";
  return isEvent || Array.isArray(metadata.entities) ? metadata : throwSlackError("invalid_metadata_schema");
}

export function readAuthor(args: Arguments<typeof authorArguments>): Pick<MessageDetails, keyof typeof args> {
  return { username: args.username || null, icon_emoji: args.icon_emoji || null, icon_url: args.icon_url || null };
}

function truncateText(context: SlackContext, text: string): string {
  if (text.length <= MAX_TEXT_LENGTH) return text;
  context.warnings.push({
    code: "message_truncated",
    message: `only the first ${MAX_TEXT_LENGTH} characters were kept`,
  });
  return text.slice(0, MAX_TEXT_LENGTH).toWellFormed();
}

function linkNames(context: SlackContext, text: string): string {
  const groups = context.store.all(usergroups, { team_id: context.caller.teamId, is_disabled: false });
  const mentions = new Map<string, string>([
    ...["here", "channel", "everyone"].map((range) => [`@${range}`, `<!${range}>`] as const),
    ...groups.map(({ handle, usergroup_id }) => [`@${handle}`, `<!subteam^${usergroup_id}|@${handle}>`] as const),
  ]);
  const linkChannel = (name: string): string => {
    const channel = name.startsWith("#") ? findChannelByName(context, name) : undefined;
    return channel ? `<#${channel.channel_id}|${channel.channel_name}>` : name;
  };
  return text.replace(/(?<![\w<|/&])[@#][\w-]+(?:\.[\w-]+)*/g, (name) =>
    mentions.getOrInsertComputed(name, linkChannel),
  );
}
