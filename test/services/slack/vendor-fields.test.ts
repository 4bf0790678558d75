// The fields and values that responses recorded from Slack have, beyond those that other tests read.
import { expect, test } from "vitest";
import { toRichTextBlock } from "../../../src/services/slack/blocks/rich-text.ts";
import {
  createSection,
  ENGINEERING,
  GENERAL,
  getErrorCode,
  INGRIDS_THREAD,
  listAddedRows,
  listChanges,
  MAYA,
  openSlack,
} from "./support.ts";

const listImageKeys = (prefix, sizes) => sizes.map((size) => `${prefix}image_${size}`).join(" ");
const CHANNEL_FIELDS = "internal_team_ids is_moved priority properties is_shared";
const PROFILE_FIELDS = `${listImageKeys("", [24, 32, 48, 72, 192, 512])} avatar_hash status_text_canonical
  status_emoji_display_info status_clear_on_focus_end huddle_state`;
const FILE_FIELDS = `editable external_type display_as_bot username permalink_public edit_link preview_highlight lines
  lines_more is_starred has_more_shares has_rich_preview file_access`;

function expectFields(value, paths) {
  for (const path of paths.split(/\s+/)) expect(JSON.parse(JSON.stringify(value))).toHaveProperty(path);
}

test("conversations, users and the team", async () => {
  const { slack, env } = await openSlack();
  expectFields((await slack.conversations.list()).channels[0], CHANNEL_FIELDS);
  expectFields((await slack.conversations.create({ name: "new" })).channel, CHANNEL_FIELDS);
  expectFields((await slack.conversations.list({ types: "im" })).channels[0], "is_shared");
  expectFields(await slack.conversations.history({ channel: GENERAL }), "channel_actions_ts channel_actions_count");
  expectFields((await slack.conversations.replies(INGRIDS_THREAD)).messages[0], "subscribed");
  expectFields(await slack.auth.test(), "enterprise_id");
  const { user } = await slack.users.info({ user: MAYA });
  expectFields(user, "who_can_share_contact_card enterprise_user");
  expectFields(user.profile, PROFILE_FIELDS);
  expect((await fetch(user.profile.image_24.replace("https://files.slack.com", env.url))).status).toBe(200);
  expectFields((await slack.users.profile.get()).profile, "always_active");
  expectFields(
    (await slack.team.info()).team,
    `${listImageKeys("icon.", [34, 44, 68, 88, 102, 132, 230])} avatar_base_url discoverable lob_sales_home_enabled
    is_sfdc_auto_slack enterprise_id enterprise_name enterprise_domain`,
  );
});

test("messages and search", async () => {
  const { slack } = await openSlack();
  const blocks = [{ type: "image", image_url: "https://example.com/a.png", alt_text: "okapi" }];
  const { message, ts } = await slack.chat.postMessage({ channel: GENERAL, text: "okapi", blocks });
  expectFields(message, "bot_profile.user_id bot_profile.icons bot_profile.updated");
  expectFields(message.blocks[0], "image_width image_height image_bytes is_animated fallback");
  await slack.chat.update({ channel: GENERAL, ts, text: "okapi", blocks: message.blocks });
  const found = await slack.search.messages({ query: "okapi" });
  expectFields(found, "users teams bots");
  expectFields(found.messages.matches[0], "iid score db_message no_reactions");
  expectFields(
    found.messages.matches[0].channel,
    "is_org_shared is_ext_shared is_pending_ext_shared pending_shared teams",
  );
  expect((await slack.search.messages({ query: "zebra" })).messages.pagination.first).toBe(1);
});

test("a file, and the tombstone that its deletion leaves", async () => {
  const { slack } = await openSlack();
  const upload = await slack.filesUploadV2({ channel_id: ENGINEERING, filename: "a.txt", content: "a < b" });
  const [file] = upload.files[0].files;
  expectFields(file, FILE_FIELDS);
  expectFields(file.shares.public[ENGINEERING][0], "reply_count reply_users reply_users_count source is_silent_share");
  expect(file.mode).toBe("snippet");
  expect((await slack.files.info({ file: file.id })).content_highlight_html).toContain("a &lt; b");
  expect((await fetch(file.permalink_public)).status).toBe(404);
  await slack.files.sharedPublicURL({ file: file.id });
  expect(await (await fetch(file.permalink_public)).text()).toBe("a < b");
  await slack.files.delete({ file: file.id });
  expect((await slack.conversations.history({ channel: ENGINEERING, limit: 1 })).messages).toMatchObject([
    { files: [{ id: file.id, mode: "tombstone" }], upload: false, display_as_bot: false },
  ]);
});

test("Slackbot is a member with no row until it is in a DM", async () => {
  const { slack, env } = await openSlack();
  expect((await slack.users.info({ user: "USLACKBOT" })).user).toMatchObject({ name: "slackbot", is_bot: false });
  expect(await getErrorCode(slack.conversations.invite({ channel: ENGINEERING, users: "USLACKBOT" }))).toBe(
    "cant_invite",
  );
  expect(await listChanges(env)).toEqual([]);
  await slack.chat.postMessage({ channel: "@slackbot", text: "Hello" });
  expect(await listAddedRows(env, "users")).toMatchObject([{ user_id: "USLACKBOT" }]);
  expect((await slack.users.list()).members.filter(({ id }) => id === "USLACKBOT")).toHaveLength(1);
});

test("mrkdwn becomes rich text", () => {
  const text = "*a _b_* <@U1> <https://a.example/?x&amp;y|c> :+1::skin-tone-2: `*d*` 2*3*4 10:30:00\n> e\n```f```";
  expect(toRichTextBlock(text).elements).toMatchObject([
    {
      type: "rich_text_section",
      elements: [
        { text: "a ", style: { bold: true } },
        { text: "b", style: { bold: true, italic: true } },
        ...[
          { type: "user", user_id: "U1" },
          { type: "link", url: "https://a.example/?x&y", text: "c" },
          { type: "emoji", name: "+1", skin_tone: 2 },
          { text: "*d*", style: { code: true } },
        ].flatMap((element) => [{ text: " " }, element]),
        { text: " 2*3*4 10:30:00\n" },
      ],
    },
    { type: "rich_text_quote", elements: [{ text: "e" }] },
    { type: "rich_text_preformatted", elements: [{ text: "f" }] },
  ]);
  expect(toRichTextBlock("*a*", true).elements[0].elements).toEqual([{ type: "text", text: "*a*" }]);
});

test("long text is split at line breaks, in the same thread, unless it has blocks", async () => {
  const { slack, env } = await openSlack();
  const lines = ["a".repeat(3000), "b".repeat(3000)];
  const reply = { channel: ENGINEERING, thread_ts: INGRIDS_THREAD.ts };
  await slack.chat.postMessage({ ...reply, text: lines.join("\n") });
  await slack.chat.postMessage({ ...reply, text: lines.join("\n"), blocks: [createSection("c")] });
  await slack.chat.postMessage({ ...reply, text: `a${"😀".repeat(2500)}` });
  const texts = [...lines, lines.join("\n"), `a${"😀".repeat(1999)}`, "😀".repeat(501)];
  expect(await listAddedRows(env, "messages")).toMatchObject(
    texts.map((message_text) => ({ message_text, parent_id: reply.thread_ts })),
  );
});

const createButton = (fields) => ({
  type: "actions",
  elements: [{ type: "button", text: { type: "plain_text", text: "a" }, ...fields }],
});

test.each([
  ["msg_blocks_too_long", Array(5).fill(createSection("a".repeat(3000)))],
  ["msg_blocks_too_long", Array(2).fill({ type: "markdown", text: "a".repeat(6001) })],
  ["invalid_blocks", [{ type: "section", text: { type: "mrkdwn", text: "a", emoji: true } }]],
  ["invalid_blocks", [{ type: "divider", color: "red" }]],
  ["invalid_blocks", [{ type: "image", image_url: "cat.png", alt_text: "a" }]],
  ["invalid_blocks", [createButton({ value: "" })]],
  [
    "no error",
    [createButton({ value: "a", url: "https://example.com" }), ...Array(4).fill(createSection("a".repeat(3000)))],
  ],
])("blocks %# give %s", async (code, blocks) => {
  const { slack } = await openSlack();
  expect(await getErrorCode(slack.chat.postMessage({ channel: GENERAL, text: "a", blocks }))).toBe(code);
  const update = { channel: ENGINEERING, ts: "1759946400.001100", text: "a", blocks };
  expect(await getErrorCode(slack.chat.update(update))).toBe(code);
});
