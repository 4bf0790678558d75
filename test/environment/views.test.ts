import { describe, expect, test } from "vitest";
import { viewResponse } from "../../src/protocol/views.ts";
import { callPlatform, openEnvironment, requestPlatform } from "../support/server.ts";
import { callSlack, postMessage } from "../support/slack.ts";

const { services: manifests } = await requestPlatform("GET", "/manifests");
const { templates } = await requestPlatform("GET", "/templates");
const getTemplateName = (service) => (service === "slack" ? "slack_default" : `${service}_starter`);
const openStarter = (service, options) => openEnvironment(service, getTemplateName(service), options);
const toQuery = (query) => new URLSearchParams(Object.entries(query).filter(([, value]) => value !== undefined));
const getView = (service, query) => requestPlatform("GET", `/views/${service}?${toQuery(query)}`);
const getTable = (id, name, query) => requestPlatform("GET", `/env/${id}/tables/${name}?${toQuery(query)}`);

/** Returns the view at each location that links lead to, within the current week for an agenda. */
async function crawlView(service, source) {
  const locations = new Map([["{}", {}]]);
  const views = [];
  for (const location of locations.values()) {
    const view = await getView(service, { ...source, ...location });
    views.push(view);
    const { section, tab, sidebar, content } = view;
    const entries = content.items ?? content.events ?? content.messages?.flatMap(({ link }) => link ?? []) ?? [];
    const targets = [
      ...sidebar.map(({ to }) => ({ section: to.section })),
      ...(content.layout === "agenda" ? [] : (view.tabs ?? [])).map(({ to }) => ({ section, ...to })),
      ...entries.slice(0, 3).map(({ to }) => (to.section ? to : { section, tab, ...to })),
    ];
    for (const target of targets) locations.set(JSON.stringify(target), target);
  }
  return views;
}

describe.each(manifests.map(({ name }) => name))("the view of %s", (service) => {
  test("has only working links, and changes nothing", async () => {
    const { id } = await openStarter(service, { clock: "2025-10-13T12:00:00Z" });
    const readState = () =>
      Promise.all([`/env/${id}`, `/env/${id}/requests`].map((path) => requestPlatform("GET", path)));
    const before = await readState();
    const views = await crawlView(service, { envId: id });
    expect(views.length).toBeGreaterThan(3);
    for (const view of views) expect(viewResponse.parse(view)).toMatchObject({ isFallback: false });
    for (const user of views[0].users)
      expect((await getView(service, { envId: id, userId: user.id })).userId).toBe(user.id);
    expect(await readState()).toEqual(before);
  });

  test("shows a template, and falls back from a location that does not exist", async () => {
    for (const name of [getTemplateName(service), `${service}_base`]) {
      const templateId = templates.find((template) => template.builtIn && template.name === name).id;
      const view = await getView(service, { templateId });
      const fallback = await getView(service, { templateId, section: "'; --", tab: "\u0000", item: "x y:z" });
      expect(fallback).toMatchObject({ title: view.title, isFallback: true });
      expect((await getView(service, { templateId, page: 1000 })).hasNextPage).toBe(false);
    }
  });
});

test("a view marks the changes since a run's start, and hides what its user cannot see", async () => {
  const { id, url } = await openStarter("slack");
  const { channel } = await callSlack(url, "conversations.create", { name: "secret", is_private: true });
  const post = (text) => callSlack(url, "chat.postMessage", { channel: channel.id, text });
  const [, edited, deleted] = [await post("kept"), await post("draft"), await post("mistake")];
  const { runId } = await requestPlatform("POST", "/startRun", { envId: id });
  await callSlack(url, "chat.update", { channel: channel.id, ts: edited.ts, text: "final" });
  await callSlack(url, "chat.delete", { channel: channel.id, ts: deleted.ts });
  await post("new");
  const listMarks = async (query) =>
    (await getView("slack", { envId: id, section: channel.id, ...query })).content.messages.map(
      ({ body, mark }) => `${body} ${mark}`,
    );
  expect(await listMarks({ runId })).toEqual(["kept undefined", "final changed", "mistake removed", "new added"]);
  expect(await listMarks({})).toEqual(["kept added", "final added", "new added"]);

  const otherView = await getView("slack", { envId: id, section: channel.id, userId: "U02NOOR0006" });
  expect(otherView.isFallback).toBe(true);
  expect(JSON.stringify(otherView)).not.toMatch(/secret|final/);
});

test("in Sheets, another user sees only the spreadsheets that Drive shares with them", async () => {
  const choices = ["sheets", "drive"].map((service) => ({
    templateService: service,
    templateName: getTemplateName(service),
  }));
  const { id, url } = await openEnvironment(undefined, undefined, { templates: choices });
  await fetch(`${url}/v4/spreadsheets`, {
    method: "POST",
    body: JSON.stringify({ properties: { title: "Salaries" } }),
  });
  const own = await getView("sheets", { envId: id });
  expect(own.sidebar).toContainEqual(expect.objectContaining({ label: "Salaries", mark: "added" }));
  for (const user of own.users.filter((other) => other.id !== own.userId))
    expect(JSON.stringify(await getView("sheets", { envId: id, userId: user.id }))).not.toContain("Salaries");
});

test("bad input to the view routes is rejected with its cause", async () => {
  const { id } = await openStarter("slack");
  const getRejection = async (path) =>
    Object.values(await callPlatform("GET", path)).map((part) => part.detail ?? part);
  expect(await getRejection("/views/slack")).toEqual([400, "provide exactly one of envId and templateId"]);
  expect(await getRejection(`/views/box?envId=${id}`)).toEqual([404, "this environment has no box; it has slack"]);
  expect(await getRejection(`/views/slack?envId=${id}&userId=U0`)).toEqual([
    400,
    expect.stringMatching(/^user not found/),
  ]);
  expect(await getRejection(`/views/slack?envId=${id}&runId=${crypto.randomUUID()}`)).toEqual([
    404,
    expect.stringMatching(/^run not found/),
  ]);
  expect(await getRejection(`/files/${"0".repeat(64)}?envId=${id}`)).toEqual([
    404,
    expect.stringMatching(/^file not found/),
  ]);
  expect(await getRejection(`/env/${id}/tables/channels?sort=last_left_by`)).toEqual([
    400,
    expect.stringMatching(/^sort: channels has no column/),
  ]);
  expect(await getRejection(`/env/${id}/tables/users?where=[1]`)).toEqual([
    400,
    expect.stringMatching(/^where: expected a JSON object/),
  ]);
});

test("a table's sorted and filtered pages join to the whole list", async () => {
  const { id, url } = await openStarter("slack");
  for (const text of ["x".repeat(5000), "same", "same", "Same"]) await postMessage(url, text);
  for (const query of [{ sort: "message_text" }, { sort: "-parent_id" }, { sort: "-user_id", search: "E a" }]) {
    const whole = await getTable(id, "messages", { ...query, limit: 1000 });
    const rows = [];
    let cursor;
    do {
      const page = await getTable(id, "messages", { ...query, limit: 7, cursor });
      rows.push(...page.rows);
      cursor = page.nextCursor;
    } while (cursor);
    expect(rows).toEqual(whole.rows);
  }
  const { rows } = await getTable(id, "messages", { sort: "-parent_id", limit: 1000 });
  const parentIds = rows.flatMap(({ parent_id }) => parent_id ?? []);
  expect(rows.slice(0, parentIds.length).map(({ parent_id }) => parent_id)).toEqual(parentIds.toSorted().reverse());
  const where = JSON.stringify({ message_text: "same", parent_id: null });
  expect(await getTable(id, "messages", { where, limit: 1 })).toMatchObject({
    matchCount: 2,
    rows: [{ message_text: "same" }],
  });
});
