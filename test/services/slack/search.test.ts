import { expect, test } from "vitest";
import { requestPlatform, serverUrl } from "../../support/server.ts";
import {
  BOT,
  BUGS,
  collectPages,
  createClient,
  createSection,
  ENGINEERING,
  GENERAL,
  getErrorCode,
  INGRID,
  NOOR,
  openSlack,
  TESS,
} from "./support.ts";

const searchTexts = async (slack, query, args) =>
  (await slack.search.messages({ query, sort: "timestamp", sort_dir: "asc", ...args })).messages.matches.map(
    ({ text }) => text,
  );

test.each([
  ["ANDROID", ["The Android app", "Fixed in Android"]],
  ["android crash", ["The Android app"]],
  ["droid", []],
  ["andr*", ["The Android app", "Fixed in Android"]],
  ["android -fixed", ["The Android app"]],
  ["charged", ["Checkout charges", "Harbor Yoga wants"]],
  ['"double charges"', ["Harbor Yoga wants"]],
  ['"double charge"', []],
  ["double-click", ["Checkout charges"]],
  ["guest's zone", ["Confirmation emails"]],
  ["sticky OR chapter", ["My dog", "Book club"]],
  ["ラーメン", ["今日"]],
  [`<@${TESS}|tess>`, ["Please welcome"]],
  ["harbor in:#support", ["Harbor Yoga wants"]],
  [`harbor in:<#${BUGS}|bugs>`, ["Checkout charges"]],
  ["harbor in:bugs in:support", ["Checkout charges", "Harbor Yoga wants"]],
  ["harbor -in:bugs", ["Harbor Yoga wants"]],
  ["harbor in:#nowhere", []],
  ["in:@noor.haddad", ["Hi Scout"]],
  ["to:me", ["Hi Scout"]],
  [`is:dm with:<@${NOOR}>`, ["Hi Scout"]],
  ["with:@tess in:bugs", ["CSV export", "Fixed in deploy 483"]],
  [`fixed from:<@${INGRID}> deploy`, ["Fixed in deploy 482"]],
  ['from:"Sam Okafor" in:bugs', ["Fixed in Android"]],
  ["deploy from:me", ["Deploy 482", "Deploy 483"]],
  ["has:link", ["Final waitlist", "Launch plan"]],
  ["has:pin", ["On-call order", "Launch plan"]],
  ["has:file", ["Here is the runbook"]],
  ["has::eyes:", ["Checkout charges", "Who can join"]],
  ["hasmy::eyes:", ["Checkout charges"]],
  ["is:thread in:design", ["Final waitlist", "Thanks!"]],
  ["before:2025-10-01", ["That is a wrap"]],
  ["during:2025-07", ["That is a wrap"]],
  ["deploy from:me after:2025-10-07", ["Deploy 483"]],
  // Posted on the 6th in UTC, which is the 5th for the caller.
  ["on:2025-10-05", ["Final waitlist"]],
  ["%", []],
  ["harbor in: #support", ["Harbor Yoga wants"]],
  ["from:okafor in:bugs", ["Fixed in Android"]],
  ["harbor in:bugs OR in:support yoga wants", ["Harbor Yoga wants"]],
  ["harbor in:bugs OR in:support quokka", []],
  ["@tess.moreau in:general", ["Please welcome"]],
])("%s", async (query, starts) => {
  const { slack } = await openSlack();
  const texts = await searchTexts(slack, query);
  expect(texts.map((text, index) => text.slice(0, starts[index]?.length))).toEqual(starts);
});

test("blocks and attachments are searched, and an edit is found at once", async () => {
  const { slack } = await openSlack();
  const { ts } = await slack.chat.postMessage({ channel: GENERAL, text: "One", blocks: [createSection("Quokka")] });
  await slack.chat.postMessage({ channel: GENERAL, text: "Two", attachments: [{ title: "Quokkas" }] });
  expect(await searchTexts(slack, "quokka")).toEqual(["One", "Two"]);
  await slack.chat.update({ channel: GENERAL, ts, text: "Łódź, ŁÓDŹ", blocks: [] });
  expect(await searchTexts(slack, "łódź", { highlight: true })).toEqual(["\ue000Łódź\ue001, \ue000ŁÓDŹ\ue001"]);
});

test("environments that share a template's index each find only their own rows, after reset and fork too", async () => {
  const { name } = await requestPlatform("POST", "/templates", {
    service: "slack",
    name: `search_${crypto.randomUUID()}`,
    tables: {
      teams: [{ team_id: "T1", team_name: "Team" }],
      users: [{ user_id: BOT, username: "bot", email: "bot@example.com" }],
      channels: [{ channel_id: GENERAL, channel_name: "general" }],
      channel_members: [{ channel_id: GENERAL, user_id: BOT }],
      messages: ["quokka one", "quokka two", "quokka three"].map((message_text, index) => ({
        message_id: `170000000${index}.000000`,
        channel_id: GENERAL,
        user_id: BOT,
        message_text,
      })),
    },
  });
  const [first, second] = [await openSlack(BOT, name), await openSlack(BOT, name)];
  const original = ["quokka one", "quokka two", "quokka three"];
  const changed = ["quokka three", "quokka four"];
  await first.slack.chat.update({ channel: GENERAL, ts: "1700000000.000000", text: "wombat" });
  await first.slack.chat.delete({ channel: GENERAL, ts: "1700000001.000000" });
  await first.slack.chat.postMessage({ channel: GENERAL, text: "quokka four" });
  // This search builds the index, from an environment that differs from the template.
  expect(await searchTexts(first.slack, "quokka")).toEqual(changed);
  expect(await searchTexts(second.slack, "quokka")).toEqual(original);
  await second.slack.chat.update({ channel: GENERAL, ts: "1700000002.000000", text: "numbat" });
  expect(await searchTexts(second.slack, "quokka OR numbat")).toEqual(["quokka one", "quokka two", "numbat"]);

  const [fork] = (await requestPlatform("POST", `/env/${first.env.environmentId}/fork`, {})).environments;
  await requestPlatform("POST", `/env/${first.env.environmentId}/reset`, {});
  expect(await searchTexts(first.slack, "quokka")).toEqual(original);
  expect(await searchTexts(createClient(serverUrl + fork.environmentUrl), "quokka")).toEqual(changed);
});

test("a link in a block counts for has:link, and a match in a DM is of type im", async () => {
  const { slack } = await openSlack();
  await slack.chat.postMessage({ channel: TESS, text: "Quokka", blocks: [createSection("<https://a.example|A>")] });
  expect((await slack.search.messages({ query: "quokka has:link" })).messages.matches).toMatchObject([{ type: "im" }]);
});

test("case is folded in every script, and a long phrase is found whole", async () => {
  const { slack } = await openSlack();
  const texts = [
    "İSTANBUL",
    "ПРИВЕТ",
    "東京都".repeat(9),
    "one two three four five six seven eight nine ten eleven twelve",
  ];
  for (const text of texts) await slack.chat.postMessage({ channel: GENERAL, text });
  const queries = ["istanbul", "привет", texts[2], `"${texts[3]}"`];
  expect((await Promise.all(queries.map((query) => searchTexts(slack, query)))).flat()).toEqual(texts);
});

test("a match names its channel and author, and pages by number or cursor", async () => {
  const { slack } = await openSlack();
  const { matches, total } = (await slack.search.messages({ query: "deploy", sort: "timestamp" })).messages;
  expect(total).toBe(4);
  expect(matches[1]).toMatchObject({
    username: "scout",
    channel: { id: ENGINEERING, name: "engineering", is_private: false },
  });
  const second = (await slack.search.messages({ query: "deploy", sort: "timestamp", count: 3, page: 2 })).messages;
  expect(second).toMatchObject({ matches: [matches[3]], paging: { pages: 2 }, pagination: { first: 4, last: 4 } });
  const args = { query: "deploy", sort: "timestamp", count: 1, cursor: "*" };
  expect(await collectPages(slack, "search.messages", args, (page) => page.messages.matches)).toEqual(matches);
});

test("files are found by title, text and modifiers", async () => {
  const { slack } = await openSlack();
  const total = async (query) => (await slack.search.files({ query })).files.total;
  const queries = [
    "replication lag",
    "runbook in:engineering from:@ingrid type:text on:2025-10-09",
    "runbook in:bugs",
    "type:pdfs",
  ];
  expect(await Promise.all(queries.map(total))).toEqual([1, 1, 0, 0]);
  expect(await slack.search.all({ query: "runbook" })).toMatchObject({ messages: { total: 1 }, files: { total: 1 } });
});

test("a phrase with too many words is rejected", async () => {
  const { slack } = await openSlack();
  await slack.chat.postMessage({ channel: GENERAL, text: "a ".repeat(20_000) });
  expect(await getErrorCode(searchTexts(slack, `"${"a ".repeat(400)}b"`))).toBe("query_too_long");
});

test("an invalid query is rejected", async () => {
  const { slack } = await openSlack();
  const queries = [" ", "before:2025-02-30", "has:wings", "a ".repeat(31), "with:me ".repeat(30), "@tess ".repeat(30)];
  const errors = await Promise.all(queries.map((query) => getErrorCode(slack.search.all({ query }))));
  expect(errors).toEqual([
    "no_query",
    "invalid_arguments",
    "invalid_arguments",
    "query_too_long",
    "no error",
    "no error",
  ]);
});

test("assistant.search.context pages each type of content, and reads only public channels by default", async () => {
  const { slack } = await openSlack();
  for (const channel of ["#general", "#general", "C07INCIDENT"])
    await slack.chat.postMessage({ channel, text: "okapi" });
  await slack.canvases.create({ title: "Notes", document_content: { type: "markdown", markdown: "An okapi" } });
  await slack.conversations.create({ name: "okapi-fans" });
  const search = (args) => slack.assistant.search.context({ query: "okapi", ...args });
  const first = await search({
    content_types: ["messages", "files", "channels"],
    limit: 1,
    include_context_messages: true,
  });
  expect(first.results).toMatchObject({
    messages: [
      {
        content: "okapi",
        channel_name: "general",
        is_author_bot: true,
        context_messages: { before: [{}, { text: "okapi" }], after: [] },
      },
    ],
    files: [{ title: "Notes", content: "An okapi" }],
    channels: [{ name: "okapi-fans", channel_type: "public_channel" }],
  });
  const second = await search({ limit: 1, cursor: first.response_metadata.next_cursor });
  expect(second).toMatchObject({
    results: { messages: [{ channel_name: "general" }] },
    response_metadata: { next_cursor: "" },
  });
  expect((await search({ channel_types: ["private_channel"] })).results.messages).toMatchObject([
    { channel_id: "C07INCIDENT" },
  ]);
  expect(
    (await search({ query: "*", channel_types: ["private_channel"], content_types: ["channels"] })).results.channels,
  ).toHaveLength(1);
  expect((await search({ query: "noor", content_types: ["users"] })).results.users).toMatchObject([
    { user_id: "U02NOOR0006" },
  ]);
});
