import { describe, expect, test } from "vitest";
import { callPlatform, openEnvironment, requestPlatform } from "../../support/server.ts";
import {
  BOT,
  createClient,
  createSection,
  GENERAL,
  getErrorCode,
  HARU,
  INGRIDS_THREAD,
  listAddedRows,
  listChanges,
  openSlack,
  PRIVATE,
  TESS,
} from "./support.ts";

const JSON_TYPE = { "content-type": "application/json" };
const UTF8_JSON_TYPE = { "content-type": "application/json; charset=utf-8" };

async function postRequest(env, path, body, headers) {
  const response = await fetch(env.url + path, { method: "POST", body, headers });
  expect(response.status).toBe(200);
  return response.json();
}

describe("arguments", () => {
  const args = { channel: GENERAL, text: '{"a": [1]} + żółć &', blocks: [createSection("Hi")] };
  const form = new URLSearchParams({ ...args, blocks: JSON.stringify(args.blocks) });
  const multipart = new FormData();
  for (const [name, value] of form) multipart.append(name, value);

  test.each([
    ["a query string", `?${form}`],
    ["a form", "", form],
    ["multipart", "", multipart],
    ["JSON", "", JSON.stringify(args), JSON_TYPE],
    ["JSON labelled as text", "", JSON.stringify(args)],
    ["JSON labelled as a form", "", JSON.stringify(args), { "content-type": "application/x-www-form-urlencoded" }],
    ["JSON with blocks as text", "", JSON.stringify(Object.fromEntries(form)), JSON_TYPE],
    [
      "both the query and the body",
      `?channel=${GENERAL}&text=lost`,
      JSON.stringify({ ...args, channel: undefined }),
      JSON_TYPE,
    ],
  ])("are read from %s", async (_, query, body, headers) => {
    const { env } = await openSlack();
    await postRequest(env, `/api/chat.postMessage${query}`, body, headers);
    expect((await env.diff()).inserts).toMatchObject([{ message_text: args.text, blocks: args.blocks }]);
  });

  test("take a list of ids in any of its spellings", async () => {
    const { env } = await openSlack();
    const ids = [];
    for (const users of [`${TESS}, ${HARU}`, [TESS, HARU], JSON.stringify([TESS, HARU])]) {
      ids.push((await postRequest(env, "/conversations.open", JSON.stringify({ users }))).channel.id);
    }
    expect(new Set(ids).size).toBe(1);
  });

  test.each([
    ["/chat.postMessage", "{broken", "invalid_json"],
    ["/chat.postMessage", "[]", "json_not_object"],
    ["/chat.postMessage", `{"channel":"${GENERAL}","blocks":"[oops"}`, "invalid_blocks_format"],
    [
      "/chat.postMessage",
      `{"channel":"${GENERAL}","blocks":${"[".repeat(50_000)}${"]".repeat(50_000)}}`,
      "msg_blocks_too_long",
    ],
    ["/chat.postMessage", `{"channel":{},"text":"x"}`, "invalid_arguments"],
    ["/conversations.create", '{"name":"a","is_private":"maybe"}', "invalid_arguments"],
    ["/conversations.list?limit=-1", "{}", "invalid_limit"],
    ["/chat.startStream", JSON.stringify({ chunks: Array(66_000).fill({}) }), "invalid_arguments"],
    ["/chat.startStream", JSON.stringify({ chunks: Array(19_999).fill({}) }), "invalid_arguments"],
    ["/chat.send", "{}", "unknown_method"],
    ["/channels.list", "{}", "method_deprecated"],
    ["/files.upload", "{}", "method_deprecated"],
  ])("case %# at %s is rejected", async (path, body, error) => {
    const { env } = await openSlack();
    expect(await postRequest(env, path, body, JSON_TYPE)).toMatchObject({ ok: false, error });
  });

  test("in a JSON body are ignored, with a warning, by a method that takes only forms", async () => {
    const { env } = await openSlack();
    const warning = expect.stringContaining("ignores a JSON body");
    expect(await postRequest(env, "/conversations.info", JSON.stringify({ channel: GENERAL }), JSON_TYPE)).toEqual({
      ok: false,
      error: "invalid_arguments",
      response_metadata: { messages: ["[ERROR] missing required field: channel", warning] },
    });
    const listed = await postRequest(env, "/users.list?limit=2", '{"limit":1}', JSON_TYPE);
    expect(listed).toMatchObject({ members: [{}, {}], response_metadata: { messages: [warning] } });
  });

  test("in JSON without a charset get a warning, on an error too", async () => {
    const { env } = await openSlack();
    const join = (args, headers) => postRequest(env, "/conversations.join", JSON.stringify(args), headers);
    expect(await join({ channel: GENERAL }, JSON_TYPE)).toMatchObject({
      warning: "already_in_channel,missing_charset",
      response_metadata: { warnings: ["already_in_channel", "missing_charset"] },
    });
    for (const args of [{}, { channel: "C404" }]) {
      expect(await join(args, JSON_TYPE)).toMatchObject({ ok: false, warning: "missing_charset" });
    }
    expect((await join({ channel: GENERAL }, UTF8_JSON_TYPE)).warning).toBe("already_in_channel");
  });

  test("that are missing or unknown are named", async () => {
    const { env } = await openSlack();
    expect((await postRequest(env, "/conversations.info")).response_metadata.messages).toEqual([
      "[ERROR] missing required field: channel",
    ]);
    const { response_metadata } = await postRequest(env, "/conversations.list?name=bugs&token=x");
    expect(response_metadata).toEqual({
      next_cursor: "",
      messages: ["[WARN] conversations.list has no argument name"],
    });
  });
});

describe("templates", () => {
  const user = (id, extra) => ({ user_id: id, username: id, email: `${id}@example.com`, ...extra });
  const createTemplate = (tables) =>
    callPlatform("POST", "/templates", { service: "slack", name: `t-${crypto.randomUUID()}`, tables });

  test("slack_base gives any user a workspace to post in", async () => {
    const env = await openEnvironment("slack", "slack_base", { impersonateUserId: "U_NEW" });
    const { message } = await createClient(env.url).chat.postMessage({ channel: "#general", text: "First" });
    expect(message.user).toBe("U_NEW");
    expect(await listChanges(env)).toEqual(["+messages"]);
  });

  test("a new message follows the seeded ones even if the clock is behind them", async () => {
    const env = await openEnvironment("slack", "slack_default", { clock: "2020-01-01T00:00:00Z" });
    const slack = createClient(env.url);
    for (const text of ["One", "Two"]) await slack.chat.postMessage({ channel: GENERAL, text });
    const { messages } = await slack.conversations.history({ channel: GENERAL, limit: 2 });
    expect(messages).toMatchObject([{ text: "Two", user: BOT }, { text: "One" }]);
  });

  test("a seeded reminder is delivered, and a seeded file knows its size", async () => {
    const { body } = await createTemplate({
      users: [user("a")],
      reminders: [{ reminder_id: "Rm1", creator_id: "a", user_id: "a", text: "Go", remind_at: "2026-03-02T12:30:00Z" }],
      files: [{ file_id: "F1", user_id: "a" }],
      file_details: [{ file_id: "F1", content: { text: "four" } }],
    });
    const { env, slack } = await openSlack("a", body.name);
    await env.advanceClock(3600);
    expect(await listAddedRows(env, "messages")).toMatchObject([{ message_text: "Reminder: Go" }]);
    expect((await slack.files.info({ file: "F1" })).file.size).toBe(4);
  });

  test("a guest sees only their channels, and nobody sees another team's", async () => {
    const { body } = await createTemplate({
      teams: ["T1", "T2"].map((id) => ({ team_id: id, team_name: id })),
      users: ["guest", "member", "outsider"].map((id) => user(id)),
      user_teams: [
        ["guest", "T1", "guest"],
        ["member", "T1"],
        ["outsider", "T2"],
      ].map(([user_id, team_id, role]) => ({ user_id, team_id, role })),
      channels: [
        ["C1", "T1"],
        ["C2", "T1"],
        ["C3", "T2"],
      ].map(([id, team_id]) => ({ channel_id: id, channel_name: id, team_id })),
      channel_members: [{ channel_id: "C1", user_id: "guest" }],
    });
    const [guest, member] = await Promise.all(
      ["guest", "member"].map(async (id) => (await openSlack(id, body.name)).slack),
    );
    const listChannelIds = async (slack) => (await slack.conversations.list()).channels.map(({ id }) => id);
    expect([await listChannelIds(guest), await listChannelIds(member)]).toEqual([["C1"], ["C1", "C2"]]);
    expect(await getErrorCode(member.users.info({ user: "outsider" }))).toBe("user_not_found");
    expect(await getErrorCode(guest.conversations.invite({ channel: "C1", users: "member" }))).toBe(
      "user_is_restricted",
    );
    expect(await getErrorCode(guest.conversations.create({ name: "mine" }))).toBe("restricted_action");
  });

  test("a bad time zone or an orphaned reply is rejected by row and column", async () => {
    const zone = await createTemplate({ users: [user("a"), user("b", { timezone: "Mars/Olympus" })] });
    expect(zone).toMatchObject({
      status: 400,
      body: { detail: expect.stringContaining("users, row 2, column timezone") },
    });
    const messages = [
      { message_id: "1700000000.000002", parent_id: "1700000000.000001", channel_id: "C", user_id: "a" },
    ];
    const orphan = await createTemplate({
      users: [user("a")],
      channels: [{ channel_id: "C", channel_name: "c" }],
      messages,
    });
    expect(orphan.body.detail).toContain("messages, row 1, column parent_id");
  });

  test("a used environment can be saved as a template", async () => {
    const { env, slack } = await openSlack("U02INGRID03");
    await slack.chat.delete(INGRIDS_THREAD);
    await slack.filesUploadV2({ channel_id: PRIVATE, content: "kept", filename: "a.txt" });
    await slack.files.getUploadURLExternal({ filename: "unsent.txt", length: 1 });
    await slack.reminders.add({ text: "x", time: 1 });
    await env.advanceClock(5);
    const name = `saved-${crypto.randomUUID()}`;
    await requestPlatform("POST", "/templates/from-environment", { environmentId: env.id, service: "slack", name });
    const copy = (await openSlack("U02INGRID03", name)).slack;
    expect((await copy.conversations.replies(INGRIDS_THREAD)).messages).toEqual(
      (await slack.conversations.replies(INGRIDS_THREAD)).messages,
    );
    expect((await copy.search.files({ query: "kept" })).files.total).toBe(1);
  });
});
