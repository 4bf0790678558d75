import { describe, expect, test } from "vitest";
import {
  BOT,
  BUGS,
  collectPages,
  DIEGO,
  ENGINEERING,
  getErrorCode,
  INGRID,
  INGRIDS_THREAD,
  listAddedRows,
  listChanges,
  NOT_JOINED,
  openSlack,
  TESS,
} from "./support.ts";

const item = { channel: ENGINEERING, timestamp: INGRIDS_THREAD.ts };

describe("reactions", () => {
  test("list an emoji by its canonical name, and treat an emoji's aliases as one", async () => {
    const { slack, env } = await openSlack();
    for (const name of [":ThumbsUp:", "ship-it", "wave::skin-tone-3"]) await slack.reactions.add({ ...item, name });
    expect((await slack.reactions.get(item)).message.reactions).toEqual(
      ["+1", "ship-it", "wave::skin-tone-3"].map((name) => ({ name, users: [BOT], count: 1 })),
    );
    expect(await getErrorCode(slack.reactions.add({ ...item, name: "+1" }))).toBe("already_reacted");
    await slack.reactions.remove({ ...item, name: "+1" });
    expect((await listAddedRows(env, "message_reactions")).map((row) => row.reaction_type)).toEqual([
      "ship-it",
      "wave::skin-tone-3",
    ]);
  });

  test("reject an unknown emoji, another user's reaction, and a 24th reaction", async () => {
    const { slack } = await openSlack();
    for (const name of ["", "nonesuch", "rocket::skin-tone-2", "wave::skin-tone-9", "🚀", "constructor"]) {
      expect(await getErrorCode(slack.reactions.add({ ...item, name }))).toBe("invalid_name");
    }
    const ingrids = { channel: BUGS, timestamp: "1759763520.001400", name: "white_check_mark" };
    expect(await getErrorCode(slack.reactions.remove(ingrids))).toBe("no_reaction");
    const names = (await slack.emoji.list({ include_categories: true })).categories[0].emoji_names;
    for (const name of names.slice(0, 23)) await slack.reactions.add({ ...item, name });
    expect(await getErrorCode(slack.reactions.add({ ...item, name: names[23] }))).toBe("too_many_reactions");
  });

  test("are listed by page number too", async () => {
    const { slack } = await openSlack();
    const { items, paging } = await slack.reactions.list({ user: INGRID, count: 2, page: 2 });
    expect(paging).toEqual({ count: 2, total: 3, page: 2, pages: 2 });
    expect(items).toMatchObject([{ type: "message", message: { ts: "1759460400.003200" } }]);
  });
});

test("pins show in the list and on the message", async () => {
  const { slack, env } = await openSlack();
  await slack.pins.add(item);
  expect(await getErrorCode(slack.pins.add(item))).toBe("already_pinned");
  expect((await slack.pins.list({ channel: ENGINEERING })).items).toMatchObject([
    { created_by: BOT, message: { ts: item.timestamp, pinned_to: [ENGINEERING] } },
    { created_by: DIEGO },
  ]);
  expect((await slack.conversations.history({ channel: ENGINEERING })).pin_count).toBe(2);
  await slack.pins.remove(item);
  expect(await getErrorCode(slack.pins.remove(item))).toBe("no_pin");
  expect(await getErrorCode(slack.pins.add({ channel: NOT_JOINED, timestamp: "1759766400.002300" }))).toBe(
    "not_in_channel",
  );
  expect(await listChanges(env)).toEqual([]);
});

test("stars save messages, files and channels", async () => {
  const { slack, env } = await openSlack(TESS);
  const targets = [{ file: "F01RUNBOOK1" }, { channel: BUGS }, item];
  for (const target of targets) await slack.stars.add(target);
  expect(await getErrorCode(slack.stars.add(item))).toBe("already_starred");
  expect(await collectPages(slack, "stars.list", { limit: 1 }, (page) => page.items)).toMatchObject([
    { type: "file", file: { id: "F01RUNBOOK1" } },
    { type: "channel", channel: BUGS },
    { type: "message", channel: ENGINEERING, message: { ts: item.timestamp } },
  ]);
  expect((await slack.stars.list({ count: 2 })).paging.pages).toBe(2);
  for (const target of targets) await slack.stars.remove(target);
  expect(await getErrorCode(slack.stars.remove(item))).toBe("not_starred");
  expect(await listChanges(env)).toEqual([]);
});

test("bookmarks are added, edited and removed", async () => {
  const { slack } = await openSlack();
  const channel_id = ENGINEERING;
  const fields = { channel_id, type: "link", title: "Docs", link: "https://docs.example" };
  const bookmark_id = (await slack.bookmarks.add({ ...fields, emoji: "book" })).bookmark.id;
  await slack.bookmarks.edit({ channel_id, bookmark_id, title: "Manual" });
  expect((await slack.bookmarks.list({ channel_id })).bookmarks).toMatchObject([
    { title: "Status page" },
    { title: "Manual", link: fields.link, emoji: ":book:" },
  ]);
  expect(await getErrorCode(slack.bookmarks.add({ ...fields, link: "docs" }))).toBe("invalid_link");
  expect(await getErrorCode(slack.bookmarks.remove({ channel_id: BUGS, bookmark_id }))).toBe("not_found");
  await slack.bookmarks.remove({ channel_id, bookmark_id });
  expect((await slack.bookmarks.list({ channel_id })).bookmarks).toHaveLength(1);
});

describe("views", () => {
  const text = (words) => ({ type: "plain_text", text: words });
  const createModal = (title, extra) => ({
    type: "modal",
    title: text(title),
    blocks: [{ type: "divider" }],
    ...extra,
  });

  test("modals stack three deep, and update by id or external id", async () => {
    const { slack } = await openSlack();
    const pushModal = () => slack.views.push({ trigger_id: "t", view: createModal("More") });
    expect(await getErrorCode(pushModal())).toBe("not_found");
    const { view } = await slack.views.open({ trigger_id: "t", view: createModal("First", { external_id: "one" }) });
    const second = (await pushModal()).view;
    expect((await pushModal()).view).toMatchObject({ root_view_id: view.id, previous_view_id: second.id });
    expect(await getErrorCode(pushModal())).toBe("push_limit_reached");

    const updated = await slack.views.update({ external_id: "one", hash: view.hash, view: createModal("Changed") });
    expect(updated.view).toMatchObject({ id: view.id, title: text("Changed") });
    expect(
      await getErrorCode(slack.views.update({ view_id: view.id, hash: view.hash, view: createModal("Stale") })),
    ).toBe("hash_conflict");
  });

  test("a view is checked", async () => {
    const { slack } = await openSlack();
    const blocks = [{ type: "input", label: text("Name"), element: { type: "plain_text_input" } }];
    const openModal = (view) => getErrorCode(slack.views.open({ trigger_id: "t", view }));
    expect(await openModal(createModal("Form", { blocks }))).toBe("invalid_arguments");
    expect(await openModal(createModal("x".repeat(25)))).toBe("invalid_arguments");
    expect(await openModal({ type: "home", blocks: [] })).toBe("invalid_arguments");
    expect(await openModal(createModal("Form", { blocks, submit: text("Send") }))).toBe("no error");
  });

  test("a user has one Home tab", async () => {
    const { slack, env } = await openSlack();
    for (const callback_id of ["old", "new"])
      await slack.views.publish({ user_id: TESS, view: { type: "home", blocks: [], callback_id } });
    expect(await listAddedRows(env, "views")).toMatchObject([{ user_id: TESS, view: { callback_id: "new" } }]);
    const stale = slack.views.publish({ user_id: TESS, hash: "stale", view: { type: "home", blocks: [] } });
    expect(await getErrorCode(stale)).toBe("hash_conflict");
  });
});

test("Slack's own emoji can be reactions, and an unknown file is not found", async () => {
  const { slack } = await openSlack();
  expect(await getErrorCode(slack.reactions.add({ ...item, name: "simple_smile" }))).toBe("no error");
  expect(await getErrorCode(slack.reactions.get({ file: "F0" }))).toBe("file_not_found");
});
