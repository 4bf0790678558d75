import * as fc from "fast-check";
import { expect, test } from "vitest";
import { joinSections, listSections, splitSections } from "../../../src/services/slack/canvases/sections.ts";
import { requestPlatform } from "../../support/server.ts";
import {
  BOT,
  ENGINEERING,
  getErrorCode,
  listAddedRows,
  listChanges,
  MAYA,
  NOOR,
  NOT_JOINED,
  openSlack,
  PRIVATE,
} from "./support.ts";

const toContent = (markdown) => ({ type: "markdown", markdown });
const PLAN = "# Plan\n\n- one\n- two\n\n```\na\n\nb\n```\n## Risks\n| a |\n| - |\n| 1 |";

async function createPlan(args = {}) {
  const { slack, env } = await openSlack();
  const { canvas_id } = await slack.canvases.create({ title: "Okapi", document_content: toContent(PLAN), ...args });
  const findIds = async (criteria) =>
    (await slack.canvases.sections.lookup({ canvas_id, criteria })).sections.map(({ id }) => id);
  const edit = (operation, section_id, markdown) =>
    slack.canvases.edit({
      canvas_id,
      changes: [{ operation, section_id, document_content: markdown && toContent(markdown) }],
    });
  const getContent = async (content_type) => (await slack.canvases.getContent({ canvas_id, content_type })).content;
  return { slack, env, canvas_id, findIds, edit, getContent };
}

test("a canvas is edited by section, and its sections keep their ids", async () => {
  const { env, findIds, edit, getContent } = await createPlan();
  expect(await getContent()).toBe(PLAN);
  const [plan, risks] = await findIds({ section_types: ["any_header"] });
  const [one] = await findIds({ contains_text: "ONE" });
  expect(await findIds({ section_types: ["h2"], contains_text: "r" })).toEqual([risks]);
  await edit("insert_at_start", undefined, "Draft");
  await edit("replace", plan, "# Goals\n\n");
  await edit("insert_after", plan, "- zero");
  await edit("delete", one);
  await edit("insert_before", risks, "Done");
  await edit("insert_at_end", undefined, "| b |\n| - |");
  const content =
    "Draft\n# Goals\n\n- zero\n- two\n\n```\na\n\nb\n```\nDone\n## Risks\n| a |\n| - |\n| 1 |\n\n| b |\n| - |";
  expect(await listAddedRows(env, "canvases")).toMatchObject([{ title: "Okapi", content }]);
  expect(await getContent("html")).toContain(`<h2 id="${risks}">Risks</h2>`);
  expect(await getErrorCode(edit("delete", one))).toBe("canvas_editing_failed");
  await edit("replace", undefined, "<script>a</script>");
  expect(await getContent("html")).toContain("&lt;script&gt;");
  await edit(
    "replace",
    undefined,
    ["> ", ">", "[", "*a ", "- ", "1. ", "~~a *"].map((unit) => `${unit.repeat(1990 / unit.length)}a`).join("\n"),
  );
  expect(await getContent("html")).toContain("<pre id=");
});

test("any document's sections are read back as they were joined", async () => {
  const lines = fc.array(fc.constantFrom("# a", "b", "", " ", "| c |", "```", "```js", "- d\r"), { maxLength: 10 });
  const property = fc.property(lines, (parts) => {
    const sections = listSections({ canvas_id: "F1", content: parts.join("\n"), section_ids: null });
    const { content } = joinSections(sections);
    expect(splitSections(content)).toHaveLength(sections.length);
    expect(content.replace(/\s/g, "")).toBe(parts.join("").replace(/\s/g, ""));
  });
  await fc.assert(property, { seed: 1 });
});

test("a canvas is a file, and is found by search", async () => {
  const { slack, env, canvas_id, edit } = await createPlan({ channel_id: ENGINEERING });
  const { file } = await slack.files.info({ file: canvas_id });
  expect(file).toMatchObject({ title: "Okapi", filetype: "quip" });
  expect(await (await fetch(file.url_private)).text()).toContain("Plan</h1>");
  expect((await slack.files.list({ types: "canvas", channel: ENGINEERING })).files).toEqual([file]);
  const countMatches = async (query) => (await slack.search.files({ query })).files.total;
  expect(await countMatches("zebra")).toBe(0);
  await edit("insert_at_end", undefined, "zebra");
  expect([await countMatches("zebra type:canvases in:#engineering"), await countMatches("zebra in:#general")]).toEqual([
    1, 0,
  ]);
  await slack.files.delete({ file: canvas_id });
  expect(await listChanges(env)).toEqual([]);
});

test("a conversation has one canvas of its own, which cannot be shared", async () => {
  const { slack } = await openSlack();
  const create = (channel_id) => slack.conversations.canvases.create({ channel_id });
  const { canvas_id } = await create(ENGINEERING);
  const { properties } = (await slack.conversations.info({ channel: ENGINEERING })).channel;
  expect(properties.canvas).toEqual({ file_id: canvas_id, is_empty: true });
  expect(await getErrorCode(create(ENGINEERING))).toBe("channel_canvas_already_exists");
  expect(await getErrorCode(create(NOT_JOINED))).toBe("not_in_channel");
  const share = slack.canvases.access.set({ canvas_id, access_level: "read", user_ids: [MAYA] });
  expect(await getErrorCode(share)).toBe("canvas_not_found");
});

test.each([
  ["no grant", {}, ["canvas_not_found", "canvas_not_found"]],
  ["read access", { access_level: "read", user_ids: [NOOR] }, ["no error", "restricted_action"]],
  ["write access", { access_level: "write", user_ids: [NOOR] }, ["no error", "no error"]],
  ["ownership", { access_level: "owner", user_ids: [NOOR] }, ["no error", "no error"]],
  ["another user's grant", { access_level: "write", user_ids: [MAYA] }, ["canvas_not_found", "canvas_not_found"]],
  ["a grant to their channel", { access_level: "write", channel_ids: ["C01GENERAL99"] }, ["no error", "no error"]],
  [
    "a grant to a private channel",
    { access_level: "write", channel_ids: [PRIVATE] },
    ["canvas_not_found", "canvas_not_found"],
  ],
])("a user with %s", async (_, grant, expected) => {
  const { slack, env, canvas_id } = await createPlan();
  if (grant.access_level) await slack.canvases.access.set({ canvas_id, ...grant });
  const name = `canvas-${crypto.randomUUID()}`;
  await requestPlatform("POST", "/templates/from-environment", { environmentId: env.id, service: "slack", name });
  const { slack: other } = await openSlack(NOOR, name);
  const changes = [{ operation: "insert_at_end", document_content: toContent("More") }];
  const calls = [other.canvases.getContent({ canvas_id }), other.canvases.edit({ canvas_id, changes })];
  expect(await Promise.all(calls.map(getErrorCode))).toEqual(expected);
  expect((await other.search.files({ query: "okapi" })).files.total).toBe(Number(expected[0] === "no error"));
});

test("a closed world sees a tab, and a grant that was revoked", async () => {
  const grade = (env, where) =>
    env.evaluate({
      closedWorld: true,
      assertions: [{ diff_type: "added", entity: "canvases", where, expected_count: 1 }],
    });
  const tab = await createPlan({ channel_id: ENGINEERING });
  expect((await grade(tab.env, { title: "Okapi" })).reward).toBe(0);
  expect((await grade(tab.env, { title: "Okapi", channel_id: ENGINEERING })).reward).toBe(1);
  const { slack, env, canvas_id } = await createPlan();
  expect((await grade(env, { user_id: BOT })).reward).toBe(1);
  await slack.canvases.access.set({ canvas_id, access_level: "read", user_ids: [MAYA] });
  await slack.canvases.access.delete({ canvas_id, user_ids: [MAYA] });
  expect(await grade(env, { user_id: BOT })).toMatchObject({ reward: 0, transientEffects: [{ sideEffect: true }] });
});

test("an invalid request changes nothing", async () => {
  const { slack, canvas_id, edit, getContent } = await createPlan();
  const change = { operation: "insert_at_end", document_content: toContent("a") };
  expect(await getErrorCode(slack.canvases.edit({ canvas_id, changes: [change, change] }))).toBe("invalid_arguments");
  expect(await getErrorCode(edit("insert_after", undefined, "a"))).toBe("invalid_arguments");
  expect(await getErrorCode(edit("insert_at_end", undefined, "a\n".repeat(5000)))).toBe("canvas_too_large");
  expect(await getErrorCode(slack.canvases.access.set({ canvas_id, access_level: "read" }))).toBe("invalid_parameters");
  expect(await getContent()).toBe(PLAN);
});
