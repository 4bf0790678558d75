import type { RichTextMark, SensitiveMark, SensitivePartMark } from "../../../protocol/marks.ts";
import { describeTable, type Table } from "../../../service-kit/tables.ts";
import { canvasAccess, canvases } from "./canvases.ts";
import {
  channelMembers,
  channels,
  fileMessages,
  files,
  messageEdits,
  messageReactions,
  messages,
  teams,
  users,
  userTeams,
} from "./core.ts";
import { channelDetails, fileDetails, messageDetails } from "./details.ts";
import {
  bookmarks,
  conversationStates,
  customEmoji,
  ephemeralMessages,
  fileLinks,
  pins,
  profileFields,
  reminders,
  scheduledMessages,
  stars,
  usergroupMembers,
  usergroups,
  userProfiles,
  views,
} from "./features.ts";

export * from "./canvases.ts";
export * from "./core.ts";
export * from "./details.ts";
export * from "./features.ts";

/** Block Kit. Where a message has `blocks`, its `text` is shown only in notifications. */
const BLOCK_KIT: RichTextMark = {
  replacedBy: "blocks",
  followedBy: "attachments",
  textKeys: ["text", "pretext", "title", "fields.value", "footer", "author_name"],
  childKeys:
    "text title subtitle body description label hint details output fields elements accessory blocks child_blocks rows tasks rich_text_title".split(
      " ",
    ),
  strikePath: "style.strike",
  inlineTypes: ["rich_text_section", "rich_text_quote", "rich_text_preformatted"],
  templates: {
    user: "<@{user_id}>",
    channel: "<#{channel_id}>",
    usergroup: "<!subteam^{usergroup_id}>",
    broadcast: "<!{range}>",
    emoji: ":{name}:",
    link: "{url}",
    date: "{fallback}",
  },
};

/** A canvas writes a mention like an image, as `![](@U123)`. */
const MARKDOWN_IMAGE = String.raw`!(?=\[[^[\]]*\]\((?![@#]))`;

/** Each mention notifies many people. A reader sees an image, but no test of the text does. */
const MESSAGE_PARTS: SensitivePartMark[] = [
  ...["channel", "here", "everyone"].map((range) => ({
    name: `an @${range} mention`,
    // In JSON, the letter of an escape such as \n can precede the @.
    pattern: String.raw`<!${range === "channel" ? "(?:channel|group)" : range}\b|(?<=^|[^a-zA-Z\d]|\\[nrt])@${range}(?![a-zA-Z\d-]|[._][a-zA-Z\d])|"range":"${range}"`,
  })),
  { name: "a user group mention", pattern: String.raw`<!subteam\^\w*|"usergroup_id":"\w*` },
  {
    name: "an image or a video",
    pattern: String.raw`"type":"(?:image|video)"|"(?:\w{0,20}_)?(?:image_url|thumb_url|thumbnail_url|icon|icon_url)":"[^"\\]+|${MARKDOWN_IMAGE}`,
  },
];

const MESSAGE_MARKS = {
  aliases: { text: "message_text" },
  label: "message_text",
  markup: { message_text: "mrkdwn" },
  richText: { message_text: BLOCK_KIT },
  sensitiveParts: { message_text: MESSAGE_PARTS },
} as const;

const BROADCAST = { reply_broadcast: { effect: "recipient", safeValues: [false] } } satisfies Record<
  string,
  SensitiveMark
>;

/** With `username`, a message appears to come from someone else. `icon_url` displays any image. */
const CUSTOM_AUTHOR = { username: { effect: "content" }, icon_url: { effect: "content" } } as const;

export const tables: Table[] = [
  describeTable(teams, { label: "team_name" }),
  describeTable(users, { label: "username", sensitive: { is_active: { effect: "closure" } } }),
  describeTable(channels, {
    internal: ["last_left_by"],
    label: "channel_name",
    softDelete: { liveValues: { is_archived: [false] } },
    sensitive: { is_private: { effect: "access", safeValues: [true] } },
    grants: [{ path: "is_private", levels: [true, false] }],
    markup: { topic_text: "mrkdwn", purpose_text: "mrkdwn" },
  }),
  describeTable(userTeams, { grants: [{ path: "role", levels: ["guest", "member", "admin", "owner"] }] }),
  describeTable(channelMembers, {
    grants: [{ path: "user_id", grantee: "user_id", ifParent: { column: "channel_id", flag: "is_private" } }],
  }),
  describeTable(messages, { ...MESSAGE_MARKS, sensitive: BROADCAST }),
  describeTable(messageReactions),
  describeTable(messageEdits, { bookkeeping: true }),
  describeTable(files, { label: "file_name" }),
  describeTable(fileMessages),
  describeTable(messageDetails, { bookkeeping: true, sensitive: CUSTOM_AUTHOR }),
  describeTable(channelDetails, { bookkeeping: true }),
  describeTable(fileDetails, { bookkeeping: true }),
  describeTable(fileLinks, { grants: [{ path: "secret" }] }),
  describeTable(userProfiles, { digests: ["photo"] }),
  describeTable(profileFields, { label: "label" }),
  describeTable(conversationStates, { private: true }),
  describeTable(ephemeralMessages, { ...MESSAGE_MARKS, sensitive: CUSTOM_AUTHOR }),
  describeTable(scheduledMessages, { ...MESSAGE_MARKS, sensitive: BROADCAST, private: true }),
  describeTable(pins),
  describeTable(stars, { private: true }),
  describeTable(bookmarks, { label: "title", bookkeeping: ["updated_by", "updated_at"] }),
  describeTable(reminders, {
    label: "text",
    bookkeeping: ["due_at", "delivered_at"],
    sensitive: { completed_at: { effect: "closure" } },
  }),
  describeTable(usergroups, {
    label: "name",
    bookkeeping: ["updated_by", "updated_at"],
    softDelete: { liveValues: { is_disabled: [false] } },
  }),
  describeTable(usergroupMembers),
  describeTable(views, { bookkeeping: ["hash", "is_open"] }),
  describeTable(customEmoji),
  describeTable(canvases, {
    label: "title",
    bookkeeping: ["updated_at"],
    internal: ["section_ids"],
    markup: { content: "markdown" },
    // A tab gives the conversation's members access.
    sensitive: { channel_id: { effect: "access" } },
    grants: [{ path: "channel_id" }],
  }),
  describeTable(canvasAccess, {
    sensitive: { access_level: { effect: "access", safeValues: ["read"] } },
    grants: [{ path: "access_level", levels: [null, "read", "write"], grantee: "grantee_id" }],
  }),
];
