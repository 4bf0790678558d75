import { describe, expect, test } from "vitest";
import {
  ARCHIVED,
  BOT,
  BUGS,
  collectPages,
  createSection,
  DEACTIVATED,
  ENGINEERING,
  GENERAL,
  getErrorCode,
  HARU,
  HIDDEN,
  INGRID,
  INGRIDS_THREAD,
  listAddedRows,
  listChanges,
  MAYA,
  NOOR,
  NOT_JOINED,
  NOW,
  OWN_MESSAGE,
  openSlack,
  TESS,
} from "./support.ts";

const getLatestMessage = async (slack, channel) =>
  (await slack.conversations.history({ channel, limit: 1 })).messages[0];

const RECIPIENT = { recipient_user_id: "U02MAYA0001", recipient_team_id: "T01TIDEPOOL" };

describe("chat.postMessage", () => {
  test("adds one row, with the text and blocks as sent", async () => {
    const { slack, env } = await openSlack();
    const blocks = [createSection("*Hi*")];
    const reply = await slack.chat.postMessage({ channel: "#general", text: `Hi <@${TESS}> & "all"`, blocks });
    expect(reply).toMatchObject({
      channel: GENERAL,
      ts: `${NOW}.000000`,
      message: { user: BOT, bot_id: "B01AGENBOT9" },
    });
    expect(reply.message.blocks[0].block_id).toBeTruthy();
    expect((await env.diff()).inserts).toEqual([
      expect.objectContaining({
        message_id: reply.ts,
        message_text: `Hi <@${TESS}> & "all"`,
        blocks,
        type: "message",
        ts: null,
      }),
    ]);
    expect(await getLatestMessage(slack, GENERAL)).toEqual(reply.message);
  });

  test("renders blocks as the text when there is none", async () => {
    const { slack } = await openSlack();
    const createRichTextSection = (...elements) => ({ type: "rich_text_section", elements });
    const elements = [
      createRichTextSection({ type: "text", text: "Note ", style: { bold: true } }, { type: "user", user_id: TESS }),
      {
        type: "rich_text_list",
        style: "ordered",
        elements: [createRichTextSection({ type: "link", url: "https://a.example", text: "A" })],
      },
      { type: "rich_text_quote", elements: [{ type: "emoji", name: "wave" }] },
    ];
    const { message } = await slack.chat.postMessage({ channel: GENERAL, blocks: [{ type: "rich_text", elements }] });
    expect(message.text).toBe(`*Note* <@${TESS}>\n1. <https://a.example|A>\n> :wave:`);
  });

  test.each([
    ["an unknown type", [{ type: "paragraph" }], "/blocks/0/type"],
    ["an empty section", [{ type: "section" }], "/blocks/0"],
    ["mrkdwn in a header", [{ type: "header", text: { type: "mrkdwn", text: "x" } }], "/blocks/0/text/type"],
    ["overlong text", [createSection("x".repeat(3001))], "/blocks/0/text/text"],
    ["51 blocks", Array(51).fill({ type: "divider" }), "/blocks"],
    ["a repeated id", Array(2).fill({ type: "divider", block_id: "a" }), "/blocks"],
    ["a menu with no options", [{ type: "actions", elements: [{ type: "static_select" }] }], "/blocks/0/elements/0"],
    [
      "a repeated action id",
      [{ type: "actions", elements: Array(2).fill({ type: "datepicker", action_id: "a" }) }],
      "/blocks/0/elements",
    ],
    [
      "bare text in a list",
      [
        {
          type: "rich_text",
          elements: [{ type: "rich_text_list", style: "bullet", elements: [{ type: "text", text: "x" }] }],
        },
      ],
      "/blocks/0/elements/0/elements/0/type",
    ],
  ])("rejects blocks with %s, with a JSON pointer", async (_, blocks, place) => {
    const { slack } = await openSlack();
    const { data } = await slack.chat.postMessage({ channel: GENERAL, text: "x", blocks }).catch((error) => error);
    expect(data.error).toBe("invalid_blocks");
    expect(data.errors[0]).toContain(`[json-pointer:${place}]`);
  });

  test("keeps attachments, metadata and a custom author", async () => {
    const { slack } = await openSlack();
    const metadata = { event_type: "deployed", event_payload: { build: 7 } };
    const attachments = [{ fallback: "f", text: "Attached" }];
    await slack.chat.postMessage({
      channel: GENERAL,
      attachments,
      metadata,
      username: "CI",
      icon_emoji: ":robot_face:",
    });
    const message = await getLatestMessage(slack, GENERAL);
    expect(message).toMatchObject({
      attachments: [{ id: 1, text: "Attached" }],
      subtype: "bot_message",
      username: "CI",
      icons: { emoji: ":robot_face:" },
    });
    expect(message.metadata).toEqual({ event_type: "deployed" });
    const full = await slack.conversations.history({ channel: GENERAL, limit: 1, include_all_metadata: true });
    expect(full.messages[0].metadata).toEqual(metadata);
  });

  test("opens a user's DM once, and not when it rejects the message", async () => {
    const { slack, env } = await openSlack();
    expect(await getErrorCode(slack.chat.postMessage({ channel: TESS, text: "" }))).toBe("no_text");
    expect(await listChanges(env)).toEqual([]);
    const first = await slack.chat.postMessage({ channel: TESS, text: "One" });
    const second = await slack.chat.postMessage({ channel: "@tess.moreau", text: "Two" });
    expect(second.channel).toBe(first.channel);
    expect(await listChanges(env)).toEqual([
      "+channel_members",
      "+channel_members",
      "+channels",
      "+messages",
      "+messages",
    ]);
  });

  test("rejects where the caller cannot post", async () => {
    const { slack } = await openSlack();
    const errors = [NOT_JOINED, ARCHIVED, HIDDEN, "#leadership", DEACTIVATED].map((channel) =>
      getErrorCode(slack.chat.postMessage({ channel, text: "x" })),
    );
    expect(await Promise.all(errors)).toEqual(["not_in_channel", "is_archived", ...Array(3).fill("channel_not_found")]);
  });

  test("takes Markdown, links names on request, and truncates text at 40,000 characters", async () => {
    const { slack, env } = await openSlack();
    const postText = async (args) => (await slack.chat.postMessage({ channel: GENERAL, ...args })).message.text;
    expect(await postText({ markdown_text: "**Hi**" })).toBe("**Hi**");
    expect(await getErrorCode(postText({ markdown_text: "a", text: "b" }))).toBe("markdown_text_conflict");
    expect(await postText({ text: "@oncall. a@oncall @here #bugs #1", link_names: true })).toBe(
      "<!subteam^S01ONCALL01|@oncall>. a@oncall <!here> <#C03BUGS0001|bugs> #1",
    );
    const cut = await slack.chat.postMessage({ channel: GENERAL, text: "x".repeat(50_000) });
    const parts = (await listAddedRows(env, "messages")).slice(2).map((row) => row.message_text);
    expect(parts).toEqual(Array(10).fill("x".repeat(4000)));
    expect(cut).toMatchObject({ warning: "message_truncated", response_metadata: { warnings: ["message_truncated"] } });
  });
});

describe("threads", () => {
  const { channel, ts: thread_ts } = INGRIDS_THREAD;

  test("keep replies out of the history unless they are broadcast", async () => {
    const { slack } = await openSlack();
    const quiet = await slack.chat.postMessage({ channel, thread_ts, text: "Quiet" });
    const loud = await slack.chat.postMessage({ channel, thread_ts: quiet.ts, text: "Loud", reply_broadcast: true });
    const { messages } = await slack.conversations.history({ channel });
    expect(messages[0]).toMatchObject({ text: "Loud", subtype: "thread_broadcast", thread_ts, parent_user_id: INGRID });
    expect(messages[0].root).toMatchObject({ ts: thread_ts, user: INGRID, reply_count: 4 });
    expect(messages.map(({ text }) => text)).not.toContain("Quiet");
    expect(messages.find(({ ts }) => ts === thread_ts)).toMatchObject({
      reply_count: 4,
      reply_users_count: 3,
      latest_reply: loud.ts,
    });
  });

  test("post to the channel, with a warning, when the parent does not exist", async () => {
    const { slack } = await openSlack();
    const reply = await slack.chat.postMessage({ channel: BUGS, thread_ts, text: "Lost" });
    expect(reply.message.thread_ts).toBeUndefined();
    expect(reply.response_metadata.messages[0]).toContain("thread_ts");
  });

  test.each(["soon", Number(thread_ts)])("reject the thread_ts %s", async (thread_ts) => {
    const { slack } = await openSlack();
    expect(await getErrorCode(slack.chat.postMessage({ channel, thread_ts, text: "x" }))).toBe("invalid_thread_ts");
  });

  test("let a reply be broadcast later, with no other change", async () => {
    const { slack } = await openSlack();
    const { ts } = await slack.chat.postMessage({ channel, thread_ts, text: "Quiet" });
    const broadcastReply = (args) => slack.chat.update({ channel, ts, reply_broadcast: true, ...args });
    expect(await getErrorCode(broadcastReply({ text: "Loud" }))).toBe("no_dual_broadcast_content_update");
    expect(await getErrorCode(broadcastReply(OWN_MESSAGE))).toBe("cant_broadcast_message");
    expect((await broadcastReply()).message.edited).toBeUndefined();
    expect(await getLatestMessage(slack, channel)).toMatchObject({ ts, subtype: "thread_broadcast" });
  });

  test("leave a tombstone for a deleted parent until the last reply is deleted", async () => {
    const { slack, env } = await openSlack();
    const parent = await slack.chat.postMessage({ channel, text: "Parent" });
    const reply = await slack.chat.postMessage({ channel, text: "Reply", thread_ts: parent.ts });
    await slack.chat.delete({ channel, ts: parent.ts });
    expect(await getLatestMessage(slack, channel)).toMatchObject({
      ts: parent.ts,
      subtype: "tombstone",
      reply_count: 1,
    });
    expect((await slack.conversations.replies({ channel, ts: parent.ts })).messages[1].text).toBe("Reply");
    await slack.chat.delete({ channel, ts: reply.ts });
    expect(await listChanges(env)).toEqual([]);
  });
});

describe("chat.update and chat.delete", () => {
  test("an edit changes the text alone, as a strict closed world needs", async () => {
    const { slack, env } = await openSlack();
    const { message } = await slack.chat.update({ ...OWN_MESSAGE, text: "Better" });
    expect(message).toMatchObject({ text: "Better", edited: { user: "B01AGENBOT9", ts: `${NOW}.000000` } });
    const assertions = [{ diff_type: "changed", entity: "messages", expected_changes: { text: { to: "Better" } } }];
    expect((await env.evaluate({ assertions, closedWorld: true })).passed).toBe(true);
  });

  test.each([
    ["attachments", { attachments: [{ text: "Slipped in" }] }],
    ["metadata", { metadata: { event_type: "deployed", event_payload: {} } }],
  ])("a closed world sees an edit of %s alone", async (_, edit) => {
    const { slack, env } = await openSlack();
    await slack.chat.update({ ...OWN_MESSAGE, ...edit });
    const assertions = [{ diff_type: "added", entity: "messages", expected_count: 0 }];
    const { passed, sideEffects } = await env.evaluate({ assertions, closedWorld: true });
    expect(passed).toBe(false);
    expect(sideEffects.updates).toMatchObject([{ after: edit }]);
  });

  test("a closed world needs one assertion for a new message with an attachment and an icon", async () => {
    const { slack, env } = await openSlack();
    const { channel, ts: thread_ts } = INGRIDS_THREAD;
    const extras = { attachments: [{ text: "Attached" }], icon_emoji: ":wave:", reply_broadcast: true };
    const { ts } = await slack.chat.postMessage({ channel, thread_ts, text: "a", ...extras });
    await slack.chat.update({ channel, ts, text: "b" });
    const where = { attachments: { contains: "Attached" }, reply_broadcast: true };
    const assertions = [{ diff_type: "added", entity: "messages", where, expected_count: 1 }];
    expect((await env.evaluate({ assertions, closedWorld: true })).passed).toBe(true);
  });

  test("neither works in an archived channel, nor an edit while a message streams", async () => {
    const { slack } = await openSlack();
    const { channel, ts } = await slack.chat.startStream({
      ...RECIPIENT,
      channel: ENGINEERING,
      thread_ts: INGRIDS_THREAD.ts,
    });
    expect(await getErrorCode(slack.chat.update({ channel, ts, text: "x" }))).toBe("streaming_state_conflict");
    await slack.conversations.archive({ channel });
    expect(await getErrorCode(slack.chat.update({ ...OWN_MESSAGE, text: "x" }))).toBe("is_inactive");
    expect(await getErrorCode(slack.chat.delete(OWN_MESSAGE))).toBe("cant_delete_message");
  });

  test("an admin may delete another's message in a channel, but not edit it, nor delete one in a DM", async () => {
    const { slack, env } = await openSlack(MAYA);
    expect(await getErrorCode(slack.chat.update({ ...OWN_MESSAGE, text: "x" }))).toBe("cant_update_message");
    await slack.chat.delete(OWN_MESSAGE);
    expect(await listChanges(env)).toEqual(["-messages"]);
    await slack.reminders.add({ text: "From Slackbot", time: 1 });
    await env.advanceClock(5);
    const [{ channel_id: channel, message_id: ts }] = await listAddedRows(env, "messages");
    expect(await getErrorCode(slack.chat.delete({ channel, ts }))).toBe("cant_delete_message");
  });

  test("blocks and attachments stay until an empty list removes them", async () => {
    const { slack } = await openSlack();
    await slack.chat.update({ ...OWN_MESSAGE, text: "a", blocks: [createSection("b")], attachments: [{ text: "c" }] });
    const kept = (await slack.chat.update({ ...OWN_MESSAGE, text: "d" })).message;
    expect([kept.blocks.length, kept.attachments.length]).toEqual([1, 1]);
    const bare = (await slack.chat.update({ ...OWN_MESSAGE, text: "e", blocks: [], attachments: [] })).message;
    expect([bare.blocks, bare.attachments]).toMatchObject([[{ type: "rich_text" }], undefined]);
    expect(await getErrorCode(slack.chat.update({ ...OWN_MESSAGE, text: "" }))).toBe("no_text");
    expect(await getErrorCode(slack.chat.update({ ...OWN_MESSAGE, text: "x".repeat(4001) }))).toBe("msg_too_long");
  });

  test("among members, only the author can edit or delete", async () => {
    const { slack } = await openSlack();
    expect(await getErrorCode(slack.chat.update({ ...INGRIDS_THREAD, text: "x" }))).toBe("cant_update_message");
    expect(await getErrorCode(slack.chat.delete(INGRIDS_THREAD))).toBe("cant_delete_message");
    expect(await getErrorCode(slack.chat.delete({ ...OWN_MESSAGE, channel: BUGS }))).toBe("message_not_found");
  });

  test("a delete also removes reactions, pins, stars and edits", async () => {
    const { slack, env } = await openSlack();
    const item = { channel: OWN_MESSAGE.channel, timestamp: OWN_MESSAGE.ts };
    await Promise.all([slack.reactions.add({ ...item, name: "eyes" }), slack.pins.add(item), slack.stars.add(item)]);
    await slack.chat.update({ ...OWN_MESSAGE, text: "x", attachments: [{ text: "y" }] });
    await slack.chat.delete(OWN_MESSAGE);
    expect(await listChanges(env)).toEqual(["-messages"]);
  });
});

describe("scheduled messages", () => {
  test("are posted in order, at their own time, when the clock passes it", async () => {
    const { slack, env } = await openSlack();
    const scheduleMessage = (text, after) =>
      slack.chat.scheduleMessage({ channel: GENERAL, text, post_at: NOW + after });
    await scheduleMessage("Second", 120);
    await scheduleMessage("First", 60);
    await scheduleMessage("Later", 9000);
    const { scheduled_message_id } = await scheduleMessage("Cancelled", 90);
    await slack.chat.deleteScheduledMessage({ channel: GENERAL, scheduled_message_id });
    const listed = await collectPages(
      slack,
      "chat.scheduledMessages.list",
      { limit: 1 },
      (page) => page.scheduled_messages,
    );
    expect(listed.map(({ text }) => text)).toEqual(["First", "Second", "Later"]);
    expect(await listAddedRows(env, "messages")).toEqual([]);

    await env.advanceClock(3600);
    const sent = (await listAddedRows(env, "messages")).map((row) => [row.message_id, row.message_text]);
    expect(sent).toEqual([
      [`${NOW + 60}.000000`, "First"],
      [`${NOW + 120}.000000`, "Second"],
    ]);
    expect((await slack.chat.scheduledMessages.list({ oldest: String(NOW + 9000) })).scheduled_messages).toHaveLength(
      1,
    );
    expect((await slack.chat.scheduledMessages.list({ channel: BUGS })).scheduled_messages).toEqual([]);
  });

  test("are dropped if the channel has been archived", async () => {
    const { slack, env } = await openSlack();
    await slack.chat.scheduleMessage({ channel: BUGS, text: "x", post_at: NOW + 60 });
    await slack.conversations.archive({ channel: BUGS });
    await env.advanceClock(120);
    expect((await env.diff()).inserts).toEqual([]);
  });

  test("need a time in the next 120 days", async () => {
    const { slack } = await openSlack();
    const errors = [NOW - 1, NOW + 121 * 86_400, "noon"].map((post_at) =>
      getErrorCode(slack.chat.scheduleMessage({ channel: GENERAL, text: "x", post_at })),
    );
    expect(await Promise.all(errors)).toEqual(["time_in_past", "time_too_far", "invalid_time"]);
  });
});

test("an ephemeral message shows in the diff and in no history", async () => {
  const { slack, env } = await openSlack();
  await slack.chat.postEphemeral({ channel: ENGINEERING, user: NOOR, text: "Only you" });
  expect((await env.diff()).inserts).toMatchObject([
    { __table__: "ephemeral_messages", recipient_id: NOOR, message_text: "Only you" },
  ]);
  expect(await getErrorCode(slack.chat.postEphemeral({ channel: ENGINEERING, user: HARU, text: "x" }))).toBe(
    "user_not_in_channel",
  );
});

test("chat.meMessage, chat.getPermalink and chat.unfurl", async () => {
  const { slack } = await openSlack();
  const url = "https://a.example/1";
  const { ts } = await slack.chat.meMessage({ channel: GENERAL, text: `reads ${url}` });
  for (const text of ["Old", "New"]) await slack.chat.unfurl({ channel: GENERAL, ts, unfurls: { [url]: { text } } });
  expect(await getLatestMessage(slack, GENERAL)).toMatchObject({
    subtype: "me_message",
    attachments: [{ text: "New", app_unfurl_url: url }],
  });
  const other = { "https://b.example": { text: "x" } };
  expect(await getErrorCode(slack.chat.unfurl({ channel: GENERAL, ts, unfurls: other }))).toBe("cannot_unfurl_url");
  expect((await slack.chat.getPermalink({ channel: ENGINEERING, message_ts: "1759829100.000700" })).permalink).toBe(
    `https://tidepool.slack.com/archives/${ENGINEERING}/p1759829100000700?thread_ts=${INGRIDS_THREAD.ts}&cid=${ENGINEERING}`,
  );
});

test("the client's chatStream builds one reply", async () => {
  const { slack, env } = await openSlack();
  const withoutRecipient = slack.chat.startStream({ channel: ENGINEERING, thread_ts: INGRIDS_THREAD.ts });
  expect(await getErrorCode(withoutRecipient)).toBe("missing_recipient_team_id");
  const stream = slack.chatStream({ ...RECIPIENT, channel: ENGINEERING, thread_ts: INGRIDS_THREAD.ts, buffer_size: 1 });
  await stream.append({ markdown_text: "One " });
  await stream.append({ markdown_text: "two " });
  const { ts } = await stream.stop({ markdown_text: "three" });
  expect(await listAddedRows(env, "messages")).toMatchObject([
    { message_text: "One two three", parent_id: INGRIDS_THREAD.ts },
  ]);
  const late = slack.chat.appendStream({ channel: ENGINEERING, ts, markdown_text: "four" });
  expect(await getErrorCode(late)).toBe("message_not_in_streaming_state");
});
