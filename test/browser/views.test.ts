import { readFile } from "node:fs/promises";
import { expect, test } from "vitest";
import { openEnvironment, requestPlatform } from "../support/server.ts";
import { callSlack, postMessage } from "../support/slack.ts";
import { expectText, getButton, getLink, openPage } from "./support.ts";

const MARKUP = `<img src=x onerror=alert(1)>"'&`;
const NOOR = "U02NOOR0006";

async function callReplica(env, method, path, body) {
  const isForm = body instanceof FormData;
  const headers = isForm ? {} : { "content-type": "application/json" };
  const response = await fetch(env.url + path, { method, headers, body: isForm ? body : JSON.stringify(body) });
  const text = await response.text();
  expect(response.ok, text).toBe(true);
  return text && JSON.parse(text);
}

async function openView(env, query = "") {
  const page = await openPage(`/environments/${env.id}/views${query}`);
  const [sidebar, pane, detail] = [".sidebar", ".pane", ".detail"].map((selector) => page.locator(selector));
  return { page, sidebar, pane, detail };
}

/** Asserts that `locator` shows `MARKUP` as text, and that no element was created from it. */
async function expectInertMarkup(locator) {
  await expectText(locator).toContain(MARKUP);
  expect(await locator.page().locator("main :is(img, script, iframe, a[href^='javascript'])").count()).toBe(0);
}

async function downloadFile(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), getButton(page, `Download ${name}`).click()]);
  return Buffer.concat(await (await download.createReadStream()).toArray());
}

test("Slack: a run's changes in a channel and a thread, as the chosen user sees them", async () => {
  const env = await openEnvironment("slack", "slack_default");
  const { channel } = await callSlack(env.url, "conversations.create", { name: "plans", is_private: true });
  const post = (text, thread_ts) => callSlack(env.url, "chat.postMessage", { channel: channel.id, text, thread_ts });
  const [parent, mistake] = [await post(`*Lunch* with <@${NOOR}>? :tada:`), await post("mistake")];
  const { runId } = await requestPlatform("POST", "/startRun", { envId: env.id });
  const page = await openPage(`/runs/${runId}`);
  await getLink(page, "Views").click();
  await getLink(page, /^plans/).click();
  await expectText(page.locator(".rich-text").first()).toBe("Lunch with @Noor Haddad? 🎉");
  await expectText(page.locator(".rich-text strong")).toBe("Lunch");
  expect(await page.locator(".marked").count()).toBe(0);

  await callSlack(env.url, "chat.delete", { channel: channel.id, ts: mistake.ts });
  await post(`${MARKUP} <javascript:alert(1)|link>`, parent.ts);
  await expectText(page.locator(".message.removed")).toContain("mistake");
  await getLink(page, /^1 reply/).click();
  await expectInertMarkup(page.locator(".detail .message.added"));

  await page.getByLabel("View as").selectOption("Noor Haddad");
  await expectText(page.getByRole("status")).toContain("this user cannot see it");
  await expectText(page.locator(".screen")).not.toMatch(/plans|Lunch with/);
  expect((await requestPlatform("GET", `/env/${env.id}/requests`)).requests).toHaveLength(5);

  await requestPlatform("DELETE", `/env/${env.id}`);
  await expectText(page.locator(".empty")).toContain("which has been deleted");
});

test("Slack: older pages, and the first page again after a reset", async () => {
  const env = await openEnvironment("slack", "slack_default");
  for (let index = 0; index < 55; index++) await postMessage(env.url, `note ${index}.`);
  const { page, pane } = await openView(env);
  await expectText(pane).toContain("note 54.");
  await getButton(page, "Older").click();
  await expectText(pane).toContain("note 0.");
  await requestPlatform("POST", `/env/${env.id}/reset`);
  await expect.poll(() => page.url()).not.toContain("page=");
  await expectText(pane).toContain("Expenses for September");
});

test("Linear: issues by status, and an issue's Markdown and comments", async () => {
  const env = await openEnvironment("linear", "linear_starter");
  const mutate = (name, type, input) =>
    callReplica(env, "POST", "/graphql", {
      query: `mutation ($input: ${type}!) { ${name}(input: $input) { success } }`,
      variables: { input },
    });
  const { data } = await callReplica(env, "POST", "/graphql", { query: '{ issue(id: "ENG-11") { id team { id } } }' });
  const description = `## Steps\n\n1. **Open** it\n2. [Click](javascript:alert(1))\n\n${MARKUP}`;
  await mutate("issueCreate", "IssueCreateInput", { teamId: data.issue.team.id, title: MARKUP, description });
  await mutate("commentCreate", "CommentCreateInput", { issueId: data.issue.id, body: MARKUP });
  const { sidebar, pane, detail } = await openView(env);
  await getLink(sidebar, /^Engineering/).click();
  await expectText(pane.locator("h4")).toMatch(/In Progress.*Todo.*Backlog.*Done/s);
  await expectInertMarkup(pane.locator(".item.added"));
  await pane.locator(".item.added").click();
  await expectText(detail.locator("ol li")).toBe("Open it\nClick");
  await expectInertMarkup(detail.locator(".rich-text"));
  await getLink(sidebar, /^Changed issues/).click();
  await expectText(pane.locator("h2")).toBe("Changed issues");
  await pane.locator(".item.changed", { hasText: "ENG-11" }).click();
  await expectInertMarkup(detail.locator(".message.added"));
});

test("Calendar: a week has each instance of a series, also for an invited user", async () => {
  const env = await openEnvironment("calendar", "calendar_starter");
  const at = (time) => ({ dateTime: `2025-10-14T${time}:00`, timeZone: "America/New_York" });
  const event = await callReplica(env, "POST", "/calendars/primary/events", {
    summary: MARKUP,
    description: MARKUP,
    start: at("15:00"),
    end: at("15:30"),
    recurrence: ["RRULE:FREQ=DAILY;COUNT=8"],
    attendees: [{ email: "tess.moreau@tidepool.example" }],
  });
  await callReplica(env, "DELETE", `/calendars/primary/events/${event.id}_20251015T190000Z`);
  const { page, pane, detail } = await openView(env);
  const instances = pane.locator(".event.added");
  await expectInertMarkup(instances.first());
  await expectText(instances.first()).toMatch(/3:00\sPM – 3:30\sPM/);
  expect(await instances.count()).toBe(5);
  expect(
    await pane
      .getByRole("region", { name: /October 15/ })
      .locator(".event.removed")
      .count(),
  ).toBe(1);
  await getLink(page, /^Next week/).click();
  await expect.poll(() => instances.count()).toBe(2);
  await page.getByLabel("View as").selectOption("Tess Moreau");
  await expectText(instances.first()).toContain("Invitation");
  await instances.first().click();
  await expectText(detail).toMatch(/Monday, October 20.*Tess Moreau · no reply/s);
  await expectInertMarkup(detail.locator(".rich-text"));
});

test("Box: a folder tree, an inert preview, and a download of several chunks", async () => {
  const env = await openEnvironment("box", "box_starter");
  const folder = await callReplica(env, "POST", "/2.0/folders", { name: MARKUP, parent: { id: "0" } });
  const html = Buffer.from(`${MARKUP}<script>alert(2)</script>\n`.repeat(60_000));
  const png = await readFile("seeds/templates/box_starter/logo.png");
  for (const [name, bytes] of Object.entries({
    "page.html": html,
    "logo.png": png,
    "fake.png": html.subarray(0, 99),
  })) {
    const form = new FormData();
    form.append("attributes", JSON.stringify({ name, parent: { id: folder.id } }));
    form.append("file", new Blob([bytes], { type: "text/html" }), name);
    await callReplica(env, "POST", "/2.0/files/content", form);
  }
  const { page, sidebar, pane, detail } = await openView(env);
  await expectInertMarkup(sidebar);
  await pane.locator(".item.added").click();
  await getLink(pane, /^page\.html/).click();
  await expectInertMarkup(detail.locator("pre"));
  await expectText(detail).toContain("The preview ends here.");
  expect((await downloadFile(page, "page.html")).equals(html)).toBe(true);
  await getLink(pane, /^logo\.png/).click();
  await expect.poll(() => detail.locator("canvas").getAttribute("width")).toBe(String(png.readUInt32BE(16)));
  await getLink(pane, /^fake\.png/).click();
  await expectText(detail).toContain("No preview.");
});

test("Drive: a template's folders and previews, and a run's changes", async () => {
  const env = await openEnvironment("drive", "drive_starter");
  const { services } = await requestPlatform("GET", `/env/${env.id}`);
  const page = await openPage(`/templates/${services[0].templateId}`);
  const [pane, detail] = [page.locator(".pane"), page.locator(".detail")];
  await getLink(pane, /^Week View Launch/).click();
  await getLink(pane, /^Press release/).click();
  await expectText(detail.locator("pre")).toMatch(/week view/i);
  expect(String(await downloadFile(page, "Press release"))).toBe(await detail.locator("pre").textContent());

  const { search, searchParams } = new URL(page.url());
  const path = `/drive/v3/files/${searchParams.get("item")}`;
  await callReplica(env, "POST", `${path}/comments?fields=id`, { content: MARKUP });
  await callReplica(env, "PATCH", path, { name: MARKUP, trashed: true });
  await page.goto(new URL(`/environments/${env.id}/views${search}`, page.url()).href);
  await expectInertMarkup(pane.locator(".item.removed"));
  await expectInertMarkup(detail.locator(".message.added"));
});

test("Gmail: opening a thread leaves it unread, and HTML mail is text", async () => {
  const env = await openEnvironment("gmail", "gmail_starter");
  const html = `<p>Dear <b>reader</b></p><script>alert(1)</script><img src="https://tracker.example/a.png">`;
  const mime = `From: Eve <eve@example.com>\r\nSubject: ${MARKUP}\r\nContent-Type: text/html\r\n\r\n${html}`;
  const raw = Buffer.from(mime).toString("base64url");
  await callReplica(env, "POST", "/gmail/v1/users/me/messages", { raw, labelIds: ["INBOX", "UNREAD"] });
  const { page, sidebar, pane, detail } = await openView(env);
  await pane.locator(".item.added.unread", { hasText: "Eve" }).click();
  await expectText(detail.locator(".rich-text")).toBe("Dear reader");
  await expectInertMarkup(detail.locator("h2"));
  await page.reload();
  await expectInertMarkup(pane.locator(".item.unread"));
  await getLink(sidebar, /^Drafts/).click();
  await expectText(pane.locator(".item-prefix")).toContain("To: Tess Moreau");
});

test("Sheets: changed cells, a deleted row and formulas, at phone width", async () => {
  const env = await openEnvironment("sheets", "sheets_starter");
  const path = "/v4/spreadsheets/pipeline";
  await callReplica(env, "PUT", `${path}/values/Deals!D4?valueInputOption=RAW`, { values: [[MARKUP]] });
  const [{ properties }] = (await callReplica(env, "GET", path)).sheets;
  const range = { sheetId: properties.sheetId, dimension: "ROWS", startIndex: 2, endIndex: 3 };
  await callReplica(env, "POST", `${path}:batchUpdate`, { requests: [{ deleteDimension: { range } }] });
  const { page, sidebar, pane } = await openView(env);
  await page.setViewportSize({ width: 375, height: 700 });
  await getLink(sidebar, /^Sales Pipeline/).click();
  await expectInertMarkup(pane.locator("td.changed"));
  await expectText(pane.locator("tbody tr:nth-child(3).removed")).toContain("Brightwater Law");
  expect(await pane.locator("td.changed").count()).toBe(1);
  await pane.getByRole("cell", { name: MARKUP }).click();
  await expectText(pane.locator(".formula-bar")).toMatch(/^D3.*was \w+/s);
  await pane.locator("tbody tr:nth-child(2) td").nth(6).click();
  await expectText(pane.locator(".formula-bar")).toMatch(/^G2\s+=/);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
});

test("GitHub: issues, and a pull request with its patch", async () => {
  const env = await openEnvironment("github", "github_starter");
  await callReplica(env, "POST", "/repos/tidepool/booking/issues", {
    title: MARKUP,
    body: `\`code\` ${MARKUP}`,
    labels: [MARKUP],
  });
  await callReplica(env, "POST", "/repos/tidepool/booking/issues/9/comments", { body: `> ${MARKUP}` });
  const { page, pane, detail } = await openView(env);
  await expectInertMarkup(pane.locator(".item.added .tag"));
  await pane.locator(".item.added").click();
  await expectInertMarkup(detail.locator(".rich-text"));
  await page.keyboard.press("Escape");
  await expect.poll(() => detail.count()).toBe(0);
  await getLink(pane, /^Pull requests/).click();
  await pane.locator(".item.changed", { hasText: "#9" }).click();
  await expectText(detail.locator(".line.added")).toContain("+export const getNext");
  await expectInertMarkup(detail.locator(".message.added blockquote"));
});
