import { once } from "node:events";
import { App, LogLevel } from "@slack/bolt";
import { expect, onTestFinished, test } from "vitest";
import { client, createSlackStep, openEnv, waitUntil } from "../../support/events.ts";
import { callSlack, createMinimalWorkspace, createUniqueName, GENERAL, getAddedTexts } from "../../support/slack.ts";

const BOT = "U01AGENBOT9";
const MAYA = { userId: "U02MAYA0001" };

const openSlack = (options) => openEnv("slack", "slack_default", { clock: "2027-03-01T09:00:00Z", ...options });
const toPlainText = (text) => ({ type: "plain_text", text });
const createButtons = (action_id) => [
  { type: "actions", elements: [{ type: "button", action_id, value: "v1", text: toPlainText("Go") }] },
];
const typeCommand = (command, text) => createSlackStep("chat.command", { channel: GENERAL, command, text });
const listRows = async (env, table) => (await client.getTable(env.environmentId, table)).rows;
const listEvents = async (env) => (await env.listEvents()).events;

const TICKET_MODAL = {
  type: "modal",
  callback_id: "ticket",
  title: toPlainText("Ticket"),
  submit: toPlainText("File"),
  notify_on_close: true,
  blocks: [
    {
      type: "input",
      block_id: "title",
      label: toPlainText("Title"),
      element: { type: "plain_text_input", action_id: "text" },
    },
    {
      type: "input",
      block_id: "priority",
      optional: true,
      label: toPlainText("Priority"),
      element: { type: "static_select", action_id: "level", options: [{ text: toPlainText("High"), value: "high" }] },
    },
  ],
};

/** An ordinary Bolt app, which knows nothing of the replica. */
function addListeners(app) {
  app.use(({ context, next }) => (context.retryNum ? undefined : next()));
  app.event("app_mention", ({ event, say }) =>
    say({ text: `Deploy, <@${event.user}>?`, blocks: createButtons("approve") }),
  );
  app.action("approve", async ({ ack, body, action, respond }) => {
    await ack();
    await respond({
      text: `${body.user.username} approved ${action.value}`,
      replace_original: false,
      response_type: "in_channel",
    });
  });
  app.command("/status", ({ ack, command }) => ack({ text: `${command.text} is up`, response_type: "in_channel" }));
  app.command("/ticket", async ({ ack, body, client }) => {
    await ack();
    await client.views.open({ trigger_id: body.trigger_id, view: TICKET_MODAL });
  });
  app.view("ticket", async ({ ack, view: { state }, client }) => {
    await ack();
    const text = `Filed ${state.values.title.text.value} as ${state.values.priority.level.selected_option.value}`;
    await client.chat.postMessage({ channel: GENERAL, text });
  });
}

test.for(["HTTP", "Socket Mode"])(
  "a Bolt app answers a mention, a click, a slash command and a modal over %s, and is graded",
  async (transport) => {
    const env = await openSlack();
    const isHttp = transport === "HTTP";
    const app = new App({
      token: "xoxb-test",
      logLevel: LogLevel.ERROR,
      clientOptions: { slackApiUrl: `${env.environmentUrl}/api/` },
      ...(isHttp ? { signingSecret: "agent-diff-signing-secret" } : { socketMode: true, appToken: "xapp-test" }),
    });
    addListeners(app);
    const server = await app.start({ port: 0, host: "127.0.0.1" });
    onTestFinished(() => app.stop());
    await using _listener = isHttp
      ? await env.listen({ forwardTo: `http://127.0.0.1:${server.address().port}/slack/events` })
      : undefined;
    const waitForText = (text) => waitUntil(async () => expect(getAddedTexts(await env.diff())).toContain(text));
    const waitForModals = (expected) =>
      waitUntil(async () => expect(await listRows(env, "views")).toMatchObject(expected));

    const replies = [`Deploy, <@${MAYA.userId}>?`, "maya.raman approved v1", "api is up", "Filed Crash as high"];
    await env.play([createSlackStep("chat.postMessage", { channel: GENERAL, text: `<@${BOT}> deploy` })], MAYA);
    await waitForText(replies[0]);
    await env.play([createSlackStep("blocks.actions", { channel: GENERAL, action_id: "approve" })], MAYA);
    await waitForText(replies[1]);
    await env.play([typeCommand("/status", "api"), typeCommand("/ticket")], MAYA);
    await waitForText(replies[2]);
    await waitForModals([{ user_id: MAYA.userId, is_open: true }]);
    await env.play([createSlackStep("views.submit", { values: { title: "Crash", priority: "high" } })], MAYA);
    await waitForText(replies[3]);
    await waitForModals([{ is_open: false }]);

    const verdict = await env.evaluate({
      assertions: [
        { diff_type: "added", entity: "messages", where: { user_id: BOT }, expected_count: 4 },
        { diff_type: "added", entity: "messages", where: { message_text: { in: replies } }, expected_count: 4 },
        { diff_type: "added", entity: "views", expected_count: 1 },
      ],
    });
    expect(verdict).toMatchObject({ passed: true });
  },
);

test("the app gets the events of what it can see, and nothing from a channel that it is not in", async () => {
  const env = await openSlack();
  const message = { channel: "{{id}}", timestamp: "{{ts}}" };
  const steps = [
    createSlackStep("conversations.create", { name: "secret", is_private: true }, { id: "channel.id" }),
    createSlackStep("chat.postMessage", { channel: "{{id}}", text: `<@${BOT}>` }, { ts: "ts" }),
    createSlackStep("reactions.add", { ...message, name: "eyes" }),
    createSlackStep("conversations.invite", { channel: "{{id}}", users: BOT }),
    createSlackStep("reactions.remove", { ...message, name: "eyes" }),
    createSlackStep("pins.add", message),
    createSlackStep("conversations.rename", { channel: "{{id}}", name: "plans" }),
    createSlackStep("conversations.kick", { channel: "{{id}}", user: BOT }),
    createSlackStep("conversations.create", { name: "open" }, { id: "channel.id" }),
    createSlackStep("conversations.archive", { channel: "{{id}}" }),
    createSlackStep("chat.postMessage", { channel: BOT, text: `<@${BOT}>` }),
    createSlackStep("users.setPresence", { presence: "away" }),
    createSlackStep("users.profile.set", { profile: { status_text: "Out" } }),
    createSlackStep("apps.home.open"),
  ];
  await env.play(steps, MAYA);
  expect((await listEvents(env)).map(({ payload }) => payload.event)).toMatchObject([
    { type: "member_joined_channel", user: BOT, inviter: MAYA.userId },
    { type: "reaction_removed", reaction: "eyes", item_user: MAYA.userId },
    { type: "pin_added" },
    { type: "group_rename", channel: { name: "plans" } },
    { type: "group_left" },
    { type: "channel_created", channel: { name: "open", creator: MAYA.userId } },
    { type: "channel_archive" },
    { type: "message", channel_type: "im" },
    { type: "user_change", user: { profile: { status_text: "Out" } } },
    { type: "app_home_opened", tab: "home" },
  ]);
});

async function postJson(url, body) {
  const response = await fetch(url, { method: "POST", body: JSON.stringify(body) });
  return [response.status, await response.text()];
}

test("a response_url replaces, deletes or answers privately, five times in 30 minutes", async () => {
  const env = await openSlack();
  await env.play([
    createSlackStep("chat.postMessage", { channel: GENERAL, text: "Ready?", blocks: createButtons("go") }),
  ]);
  await env.play([createSlackStep("blocks.actions", { channel: GENERAL, action_id: "go" }), typeCommand("/x")], MAYA);
  const [, click, command] = (await listEvents(env)).map(({ payload }) => payload);
  expect(click).toMatchObject({ message: { text: "Ready?" }, container: { channel_id: GENERAL } });
  await postJson(click.response_url, { text: "Done" });
  expect(getAddedTexts(await env.diff())).toEqual(["Done"]);
  await postJson(click.response_url, { delete_original: "true" });
  expect(getAddedTexts(await env.diff())).toEqual([]);

  expect(await postJson(command.response_url, {})).toEqual([400, '{"ok":false,"error":"no_text"}']);
  for (let count = 0; count < 5; count += 1) await postJson(command.response_url, { text: "Only you" });
  expect(await listRows(env, "ephemeral_messages")).toMatchObject(Array(5).fill({ recipient_id: MAYA.userId }));
  expect(await postJson(command.response_url, { text: "6" })).toEqual([404, expect.stringContaining("used_url")]);
  await client.advanceClock(env.environmentId, { seconds: 1801 });
  expect(await postJson(click.response_url, { text: "Late" })).toEqual([404, expect.stringContaining("expired_url")]);
});

test("a modal checks its inputs, and follows the app's response to a submission", async () => {
  const env = await openSlack();
  const { url } = await env.actAs(MAYA);
  const getError = async (method, args) => (await callSlack(url, method, args)).response_metadata.messages[0];
  expect(await getError("views.submit", {})).toContain("no modal");
  await env.play([typeCommand("/ticket")], MAYA);
  const { trigger_id } = (await client.startDelivery(env.environmentId)).delivery.event.payload;
  const openModal = () => callSlack(env.environmentUrl, "views.open", { trigger_id, view: TICKET_MODAL });
  expect([(await openModal()).ok, (await openModal()).error]).toEqual([true, "exchanged_trigger_id"]);
  expect(await getError("views.submit", {})).toContain("title is required");
  expect(await getError("views.submit", { values: { title: "A", level: "low" } })).toContain("no option low");
  expect(await getError("views.submit", { values: { titel: "A" } })).toContain("titel");
  expect(await getError("blocks.actions", { action_id: "none" })).toContain("no element none");

  async function submitAndCountModals(response) {
    await env.play([createSlackStep("views.submit", { values: { title: "A" } })], MAYA);
    await postJson((await client.startDelivery(env.environmentId)).delivery.replyUrl, response);
    return (await listRows(env, "views")).filter(({ is_open }) => is_open).length;
  }
  const push = { response_action: "push", view: TICKET_MODAL };
  expect(await submitAndCountModals({ response_action: "errors", errors: { title: "No" } })).toBe(1);
  expect(await submitAndCountModals({ ...push, response_action: "update" })).toBe(1);
  expect([await submitAndCountModals(push), await submitAndCountModals(push)]).toEqual([2, 3]);
  await env.play(
    [createSlackStep("blocks.actions", { action_id: "level", value: "high" }), createSlackStep("views.close")],
    MAYA,
  );
  const takePayload = async () => (await client.startDelivery(env.environmentId)).delivery.event.payload;
  expect(await takePayload()).toMatchObject({
    container: { type: "view" },
    actions: [{ selected_option: { value: "high" } }],
  });
  expect(await takePayload()).toMatchObject({ type: "view_closed", is_cleared: false });
  expect(await submitAndCountModals({ response_action: "clear" })).toBe(0);
});

test("an incoming webhook posts to its channel, and reports errors as text", async () => {
  const tables = { ...createMinimalWorkspace(), incoming_webhooks: [{ token: "abc", channel_id: GENERAL }] };
  const { templateName } = await client.createTemplate({ service: "slack", name: createUniqueName("hook"), tables });
  const env = await openEnv("slack", templateName);
  const url = `${env.environmentUrl}/services/T1/B1/abc`;
  expect(await postJson(url, { text: "Build passed" })).toEqual([200, "ok"]);
  await fetch(url, { method: "POST", body: new URLSearchParams({ payload: '{"text":"As a form"}' }) });
  expect(getAddedTexts(await env.diff())).toEqual(["Build passed", "As a form"]);
  expect(await postJson(url, {})).toEqual([400, "no_text"]);
  expect(await postJson(url, [])).toEqual([400, "invalid_payload"]);
  expect(await postJson(`${url}d`, { text: "x" })).toEqual([404, "no_service"]);
});

test("a socket gets pending events, repeats one that is not acknowledged, and closes with its environment", async () => {
  const env = await openSlack();
  await env.play([createSlackStep("chat.postMessage", { channel: GENERAL, text: "Early" })], MAYA);
  const connect = async (url) => new WebSocket((await callSlack(url, "apps.connections.open")).url);
  await once(await connect((await env.actAs(MAYA)).url), "error");
  const socket = await connect(env.environmentUrl);
  const messages = [];
  socket.addEventListener("message", ({ data }) => {
    messages.push(JSON.parse(data));
    socket.send("not JSON");
  });
  await waitUntil(() => expect(messages).toHaveLength(3));
  expect(messages).toMatchObject([
    { type: "hello" },
    { type: "events_api", retry_attempt: 0, payload: { event: { text: "Early" } } },
    { type: "events_api", retry_attempt: 1, retry_reason: "timeout" },
  ]);
  const [[{ code }]] = await Promise.all([once(socket, "close"), env.close()]);
  expect(code).toBe(1001);
});
