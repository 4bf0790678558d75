import { describe, expect, test } from "vitest";
import {
  ARCHIVED,
  BOT,
  BUGS,
  collectPages,
  DEACTIVATED,
  DIEGO,
  DM,
  ENGINEERING,
  GENERAL,
  getErrorCode,
  HARU,
  HIDDEN,
  INGRID,
  listAddedRows,
  listChanges,
  MAYA,
  NOOR,
  NOT_JOINED,
  NOW,
  openSlack,
  PRIVATE,
  TESS,
} from "./support.ts";

const getIds = (channels) => channels.map(({ id }) => id);

describe("paging", () => {
  test.each([
    ["conversations.list", { types: "public_channel,private_channel,im,mpim" }, "channels", 11],
    ["users.conversations", { user: DIEGO, types: "public_channel,private_channel" }, "channels", 4],
    ["conversations.history", { channel: ENGINEERING }, "messages", 7],
    ["conversations.members", { channel: GENERAL }, "members", 9],
    ["users.list", {}, "members", 11],
    ["reactions.list", { user: INGRID }, "items", 3],
  ])("%s gives the same items at any page size", async (method, args, key, count) => {
    const { slack } = await openSlack();
    const whole = (await slack.apiCall(method, args))[key];
    expect(whole).toHaveLength(count);
    for (const limit of [1, 2, count])
      expect(await collectPages(slack, method, { ...args, limit }, (page) => page[key])).toEqual(whole);
    expect(await getErrorCode(slack.apiCall(method, { ...args, cursor: "nonsense" }))).toBe("invalid_cursor");
  });

  test("each page of a thread has the parent, and pages go back in time unless `oldest` is the only bound", async () => {
    const { slack } = await openSlack();
    const { channel, ts } = await slack.chat.postMessage({ channel: GENERAL, text: "P" });
    const replies = [];
    for (const text of "12345") replies.push(await slack.chat.postMessage({ channel, thread_ts: ts, text }));
    const listPages = (args) =>
      collectPages(slack, "conversations.replies", { channel, ts, limit: 2, ...args }, ({ messages }) => [
        messages.map(({ text }) => text).join(""),
      ]);
    expect(await listPages({})).toEqual(["P45", "P23", "P1"]);
    expect(await listPages({ oldest: replies[0].ts })).toEqual(["P23", "P45"]);
    expect(await listPages({ latest: replies[3].ts })).toEqual(["P23", "P1"]);
    expect(await listPages({ ts: replies[1].ts })).toEqual(["2"]);
  });

  test("a history cursor is unaffected by new messages", async () => {
    const { slack } = await openSlack();
    const { messages } = await slack.conversations.history({ channel: BUGS });
    const first = await slack.conversations.history({ channel: BUGS, limit: 2 });
    await slack.chat.postMessage({ channel: BUGS, text: "New" });
    const rest = await slack.conversations.history({ channel: BUGS, cursor: first.response_metadata.next_cursor });
    expect([...first.messages, ...rest.messages]).toEqual(messages);
  });

  test("a time window is exclusive unless asked, and `oldest` alone pages forward", async () => {
    const { slack } = await openSlack();
    const listTimestamps = async (args) =>
      (await slack.conversations.history({ channel: BUGS, ...args })).messages.map(({ ts }) => ts);
    const all = await listTimestamps({ oldest: "0" });
    expect(await listTimestamps({ oldest: all[3], latest: all[1] })).toEqual([all[2]]);
    expect(await listTimestamps({ oldest: all[3], latest: all[1], inclusive: true })).toEqual(all.slice(1, 4));
    expect(await listTimestamps({ latest: `${NOW}000`, oldest: "999" })).toEqual(all);
    const paged = await collectPages(
      slack,
      "conversations.history",
      { channel: BUGS, oldest: all[4], limit: 2 },
      (page) => page.messages,
    );
    expect(paged.map(({ ts }) => ts)).toEqual([all[2], all[3], all[0], all[1]]);
  });
});

describe("visibility", () => {
  test("a private channel does not exist for outsiders", async () => {
    const { slack } = await openSlack();
    for (const method of ["info", "history", "members", "join", "archive"]) {
      expect(await getErrorCode(slack.conversations[method]({ channel: HIDDEN }))).toBe("channel_not_found");
    }
    expect(getIds((await slack.conversations.list({ types: "private_channel" })).channels)).toEqual([PRIVATE]);
    expect((await slack.users.conversations({ user: MAYA, types: "private_channel" })).channels).toEqual([]);
    expect((await slack.search.messages({ query: "budget" })).messages.total).toBe(0);
  });

  test("a person reads any public channel, and a bot only those that it is in", async () => {
    const [bot, person] = await Promise.all([openSlack(), openSlack(TESS)]);
    expect(await getErrorCode(bot.slack.conversations.history({ channel: NOT_JOINED }))).toBe("not_in_channel");
    expect((await person.slack.conversations.history({ channel: NOT_JOINED })).messages).toHaveLength(3);
    await bot.slack.conversations.join({ channel: NOT_JOINED });
    expect((await bot.slack.conversations.history({ channel: NOT_JOINED })).messages).toHaveLength(3);
    await bot.slack.conversations.leave({ channel: NOT_JOINED });
    expect(await listChanges(bot.env)).toEqual([]);
  });
});

describe("channels", () => {
  test("a channel's lifecycle adds one row, and posts no messages", async () => {
    const { slack, env } = await openSlack();
    const channel = (await slack.conversations.create({ name: "計画-é", is_private: false })).channel.id;
    expect(channel).toMatch(/^C[A-Z0-9]{10}$/);
    await slack.conversations.rename({ channel, name: "plans" });
    await slack.conversations.setTopic({ channel, topic: "Line one\nline two" });
    await slack.conversations.setPurpose({ channel, purpose: "Planning" });
    await slack.conversations.archive({ channel });
    expect((await slack.conversations.info({ channel, include_num_members: true })).channel).toMatchObject({
      name: "plans",
      previous_names: ["計画-é"],
      creator: BOT,
      created: NOW,
      is_archived: true,
      num_members: 1,
      topic: { value: "Line one\nline two", creator: BOT, last_set: NOW },
      purpose: { value: "Planning" },
    });
    expect(await listChanges(env)).toEqual(["+channel_details", "+channel_members", "+channels"]);
  });

  test.each([
    ["", "invalid_name_required"],
    ["Plans", "invalid_name_specials"],
    ["a.b", "invalid_name_specials"],
    ["--", "invalid_name_punctuation"],
    ["x".repeat(81), "invalid_name_maxlength"],
    ["leadership", "name_taken"],
    ["offsite-2024", "name_taken"],
  ])("the name %j is rejected with %s", async (name, error) => {
    const { slack } = await openSlack();
    expect(await getErrorCode(slack.conversations.create({ name }))).toBe(error);
    expect(await getErrorCode(slack.conversations.rename({ channel: BUGS, name }))).toBe(error);
  });

  test("general is protected, and an archived channel is frozen until it is unarchived", async () => {
    const { slack, env } = await openSlack();
    const { conversations } = slack;
    expect(await getErrorCode(conversations.archive({ channel: GENERAL }))).toBe("cant_archive_general");
    expect(await getErrorCode(conversations.leave({ channel: GENERAL }))).toBe("cant_leave_general");
    expect(await getErrorCode(conversations.rename({ channel: GENERAL, name: "all" }))).toBe("not_authorized");
    expect(await getErrorCode(conversations.setTopic({ channel: ARCHIVED, topic: "x" }))).toBe("is_archived");
    await conversations.unarchive({ channel: ARCHIVED });
    expect((await conversations.join({ channel: ARCHIVED })).warning).toBe("already_in_channel");
    expect(await listAddedRows(env, "channel_members")).toMatchObject([{ channel_id: ARCHIVED, user_id: BOT }]);
  });

  test("the last member to leave a channel can rename it, and no other non-member can", async () => {
    const { slack, env } = await openSlack();
    const { conversations } = slack;
    expect(await getErrorCode(conversations.rename({ channel: NOT_JOINED, name: "help" }))).toBe("not_in_channel");
    await conversations.leave({ channel: BUGS });
    expect(await listChanges(env)).toEqual(["-channel_members"]);
    expect((await conversations.rename({ channel: BUGS, name: "defects" })).channel.name).toBe("defects");
    expect(await getErrorCode(conversations.setTopic({ channel: BUGS, topic: "x" }))).toBe("not_in_channel");
  });

  test("an invitation is all or nothing unless forced", async () => {
    const { slack, env } = await openSlack();
    const invitation = { channel: PRIVATE, users: [HARU, DEACTIVATED, INGRID].join(", ") };
    const { data } = await slack.conversations.invite(invitation).catch((error) => error);
    expect(data.errors.map(({ error }) => error)).toEqual(["cant_invite", "already_in_channel"]);
    expect(await listChanges(env)).toEqual([]);
    await slack.conversations.invite({ ...invitation, force: true });
    expect(await listAddedRows(env, "channel_members")).toMatchObject([{ user_id: HARU }]);
  });

  test("the last member cannot leave a private channel", async () => {
    const { slack } = await openSlack();
    for (const user of [DIEGO, INGRID]) await slack.conversations.kick({ channel: PRIVATE, user });
    expect(await getErrorCode(slack.conversations.leave({ channel: PRIVATE }))).toBe("last_member");
  });
});

describe("DMs", () => {
  test("are found by their exact members", async () => {
    const { slack } = await openSlack();
    const openDirectChannel = async (...users) => (await slack.conversations.open({ users: users.join() })).channel.id;
    expect(await openDirectChannel(NOOR, BOT)).toBe(DM);
    const [self, pair, three] = [
      await openDirectChannel(BOT),
      await openDirectChannel(NOOR, TESS),
      await openDirectChannel(NOOR, TESS, HARU),
    ];
    expect([self[0], pair[0], three[0]]).toEqual(["D", "G", "G"]);
    expect(new Set([DM, self, pair, three]).size).toBe(4);
    expect([await openDirectChannel(BOT), await openDirectChannel(TESS, NOOR)]).toEqual([self, pair]);
    await slack.conversations.leave({ channel: pair });
    expect(await openDirectChannel(TESS, NOOR)).not.toBe(pair);
    expect(await getErrorCode(openDirectChannel(DEACTIVATED))).toBe("user_disabled");
    expect(await getErrorCode(openDirectChannel())).toBe("users_list_not_supplied");
  });

  test("close, reopen and keep a read marker", async () => {
    const { slack, env } = await openSlack();
    const getChannelInfo = async () => (await slack.conversations.info({ channel: DM })).channel;
    await slack.conversations.close({ channel: DM });
    expect(await getChannelInfo()).toMatchObject({ is_open: false, user: NOOR });
    expect((await slack.conversations.close({ channel: DM })).already_closed).toBe(true);
    await slack.conversations.open({ channel: DM });
    expect(await listChanges(env)).toEqual([]);
    await slack.conversations.mark({ channel: DM, ts: "1759860000.003800" });
    expect(await getChannelInfo()).toMatchObject({ is_open: true, last_read: "1759860000.003800" });
    expect(await getErrorCode(slack.conversations.close({ channel: BUGS }))).toBe(
      "method_not_supported_for_channel_type",
    );
  });
});

test("a DM shows its newest message and its unread count, and has no name to post to", async () => {
  const { slack, env } = await openSlack();
  const getChannelInfo = async () => (await slack.conversations.info({ channel: DM })).channel;
  const { latest, ...before } = await getChannelInfo();
  expect(before).toMatchObject({ unread_count: 1, is_user_deleted: false });
  expect(latest.user).toBe(NOOR);
  await slack.conversations.mark({ channel: DM, ts: latest.ts });
  await slack.chat.postMessage({ channel: DM, text: "Read" });
  expect(await getChannelInfo()).toMatchObject({ unread_count: 0, latest: { text: "Read" } });

  expect((await slack.conversations.open({ users: TESS, return_im: true })).channel.latest).toBeNull();
  const [{ channel_name }] = await listAddedRows(env, "channels");
  expect(await getErrorCode(slack.chat.postMessage({ channel: channel_name, text: "x" }))).toBe("channel_not_found");
});

test("users.conversations leaves out is_member, which describes the caller", async () => {
  const { slack } = await openSlack();
  const { channels } = await slack.users.conversations({ user: NOOR });
  expect(channels[0]).not.toHaveProperty("is_member");
});

test("history takes `now` for latest", async () => {
  const { slack } = await openSlack();
  const getHistoryPage = async (args) =>
    (await slack.conversations.history({ channel: GENERAL, limit: 2, ...args })).messages;
  expect(await getHistoryPage({ oldest: "1", latest: "now" })).toEqual(await getHistoryPage());
});
