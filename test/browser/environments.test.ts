import { exec } from "node:child_process";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { callPlatform, openEnvironment, requestPlatform } from "../support/server.ts";
import { callSlack, createMinimalWorkspace, createUniqueName, postMessage } from "../support/slack.ts";
import {
  confirmDialog,
  delayRoute,
  expectText,
  getButton,
  getLink,
  getPageId,
  getRegion,
  openLargeEnvironment,
  openPage,
} from "./support.ts";

test("each service's curl line works as copied, and its request links to the row that it added", async () => {
  const added = { Slack: "channels", Linear: "issue_labels", Box: "box_folders", Calendar: "calendars" };
  const templates = Object.keys(added)
    .map((name) => name.toLowerCase())
    .map((service) => ({
      templateService: service,
      templateName: `${service}_${service === "slack" ? "default" : "starter"}`,
    }));
  const env = await openEnvironment(undefined, undefined, { templates });
  const page = await openPage(`/environments/${env.id}`);
  for (const [service, table] of Object.entries(added)) {
    await getButton(getRegion(page, "Connection"), service).click();
    await getButton(page, "Copy curl").click();
    await promisify(exec)(await page.evaluate(() => navigator.clipboard.readText()));
    await getLink(getRegion(page, "Requests"), new RegExp(`^${service}\\.${table} hello`, "i")).click();
    await expectText(page.locator(".change.target")).toMatch(/hello/i);
  }
});

test("resets, forks, saves as a template and deletes", async () => {
  const env = await openEnvironment("slack", "slack_default", { ttlSeconds: 600 });
  await postMessage(env.url, "first words");
  await requestPlatform("POST", `/env/${env.id}/checkpoints`, { name: "greeted" });
  await postMessage(env.url, "second words");
  const page = await openPage(`/environments/${env.id}`);
  const changes = getRegion(page, "Changes");
  await expectText(page.locator(".facts")).toMatch(/Time left\s+9 min \d+ s/);
  await expectText(changes).toContain("second words");

  await getButton(page, "Reset").click();
  await page.getByLabel("Back to").selectOption("greeted");
  await confirmDialog(page, "Reset");
  await expectText(changes).not.toContain("second words");
  await expectText(getRegion(page, "Requests")).toContain("(no net change)");

  await getButton(page, "Fork").click();
  await expect.poll(() => getPageId(page)).not.toBe(env.id);
  const forkId = getPageId(page);
  await expectText(changes).toContain("first words");

  const name = createUniqueName("<b>saved</b>");
  await getButton(page, "Save as template").click();
  await page.getByLabel("Name").fill(" ");
  await confirmDialog(page, "Save as template");
  await expectText(page.getByRole("dialog").getByRole("alert")).toContain("name");
  await page.getByLabel("Name").fill(name);
  await confirmDialog(page, "Save as template");
  await expectText(page.locator("h1")).toBe(name);

  await page.goBack();
  await expectText(changes).toContain("first words");
  await getButton(page, "Delete").click();
  await page.keyboard.press("Escape");
  expect((await callPlatform("GET", `/env/${forkId}`)).status).toBe(200);
  await getButton(page, "Delete").click();
  await confirmDialog(page, "Delete");
  await expectText(page.locator("h1")).toBe("Environments");
  await page.goBack();
  await expectText(page.locator("main")).toMatch(/has been deleted.*Abandoned/s);
});

test("browses tables by page, and follows their rows", async () => {
  const env = await openLargeEnvironment();
  const page = await openPage(`/environments/${env.id}/tables`);
  await getLink(page, /^users\s/).click();
  const cells = page.locator("tbody th + td");
  await expectText(cells.first()).toBe("U1");
  await getButton(page, "Next").click();
  await expectText(cells.first()).toBe("U20049");
  await page.reload();
  await getButton(page, "First").click();
  await expectText(cells.first()).toBe("U1");

  await getLink(page, /^messages\s/).click();
  await postMessage(env.url, "<i>news</i>");
  await expectText(page.locator("tbody")).toContain("<i>news</i>");
});

test("tries a template from the list, and deletes it", async () => {
  const name = createUniqueName("tiny");
  const { id } = await requestPlatform("POST", "/templates", {
    service: "slack",
    name,
    tables: createMinimalWorkspace(),
  });
  const page = await openPage(`/templates?search=${name}`);
  await getButton(page, "Try it").click();
  await expectText(page.locator(".facts")).toMatch(/Acting as\s+U1/);
  await page.goBack();
  await getLink(page, name).click();
  await getButton(page, "Delete").click();
  await confirmDialog(page, "Delete");
  await expectText(page.locator("h1")).toBe("Templates");
  expect((await callPlatform("GET", `/templates/${id}`)).status).toBe(404);
});

test("keeps what it shows while the server is away, and catches up", async () => {
  const env = await openEnvironment("slack", "slack_default");
  await postMessage(env.url, "before");
  const page = await openPage(`/environments/${env.id}`);
  await expectText(getRegion(page, "Changes")).toContain("before");
  await page.context().setOffline(true);
  await expectText(page.getByRole("alert")).toContain("The server does not answer");
  await postMessage(env.url, "meanwhile");
  await expectText(getRegion(page, "Changes")).toContain("before");
  await page.context().setOffline(false);
  await expectText(getRegion(page, "Changes")).toContain("meanwhile");
  expect(await page.getByRole("alert").count()).toBe(0);
});

test("does not credit an undone request with the row that got its id after a reset", async () => {
  const env = await openEnvironment("slack", "slack_default");
  const first = await callSlack(env.url, "conversations.create", { name: "first" });
  await requestPlatform("POST", `/env/${env.id}/reset`, {});
  const { channel } = await callSlack(env.url, "conversations.create", { name: "second" });
  expect(channel.id).toBe(first.channel.id);
  await callSlack(env.url, "conversations.setTopic", { channel: channel.id, topic: "news" });

  const page = await openPage(`/environments/${env.id}`);
  const undone = page.locator(".timeline > li").first();
  await expectText(undone).toContain(`(id used again by #2) channels ${channel.id}`);
  expect(await undone.getByRole("link").count()).toBe(0);
  await expectText(page.locator(".change", { hasText: "channel_name" }).locator(".writers a")).toBe("#2\n#3");
});

test("a slow action does not take the reader from a page that they have gone on to", async () => {
  const env = await openEnvironment("slack", "slack_default");
  const page = await openPage(`/environments/${env.id}`);
  const release = await delayRoute(page, `/env/${env.id}/fork`);
  await getButton(page, "Fork").click();
  await getLink(page, "Suites").click();
  const answer = page.waitForResponse(/\/fork/);
  release();
  await (await answer).finished();
  await page.getByRole("searchbox").fill("Slack");
  await expect.poll(() => page.url()).toMatch(/\/suites\?search=Slack$/);
});

test("shows an action's failure even if its dialog was closed meanwhile", async () => {
  const env = await openEnvironment("slack", "slack_default");
  const page = await openPage(`/environments/${env.id}`);
  const release = await delayRoute(page, "/templates/from-environment");
  await getButton(page, "Save as template").click();
  await page.getByLabel("Name").fill(" ");
  await confirmDialog(page, "Save as template");
  await page.keyboard.press("Escape");
  await page.locator("dialog").waitFor({ state: "detached" });
  release();
  await expectText(page.getByRole("dialog").getByRole("alert")).toContain("name");
});

test("does not blow up a deeply nested body by indenting it", async () => {
  const env = await openEnvironment("slack", "slack_default");
  const body = "[".repeat(2000) + "]".repeat(2000);
  await fetch(`${env.url}/api/auth.test`, { method: "POST", headers: { "content-type": "application/json" }, body });
  const page = await openPage(`/environments/${env.id}?request=1`);
  const shown = await page.locator(".exchange pre").first().textContent();
  expect(shown.length).toBeLessThan(2 * body.length);
  expect(shown).toContain(body);
});
