import { expect, test } from "vitest";
import { openEnvironment, requestPlatform } from "../support/server.ts";
import { createUniqueName, postMessage } from "../support/slack.ts";
import {
  confirmDialog,
  createGreetingSuite,
  expectNoMarkup,
  expectText,
  getButton,
  getLink,
  getPageId,
  getRegion,
  MARKUP,
  openPage,
} from "./support.ts";

async function saveTemplate(page, name) {
  await getButton(page, "Save as template").click();
  await page.getByLabel("Name").fill(name);
  await confirmDialog(page, "Save as template");
}

test("a double click makes one fork, whose page and Reset dialog say that it is one", async () => {
  const env = await openEnvironment("slack", "slack_default");
  await postMessage(env.url, MARKUP);
  const page = await openPage(`/environments/${env.id}`);
  const forkRequests = [];
  page.on("request", (request) => request.url().includes("/fork") && forkRequests.push(request));
  await getButton(page, "Fork").dblclick();
  await expectText(page.locator("h1")).toBe(`Fork of slack_default · ${await waitForNewId(page, env.id)}`);
  // If the server is quick, the second click reaches the fork's own button.
  await getButton(page, "Fork").dispatchEvent("click", { detail: 2 });

  await getButton(page, "Reset").click();
  await expectText(page.getByRole("dialog")).toMatch(`This is a fork. Its parent, ${env.id.slice(0, 8)}, is not reset`);
  await page.keyboard.press("Escape");
  await getLink(page, env.id.slice(0, 8)).click();
  await expectText(page.locator("h1")).toBe(`slack_default · ${env.id.slice(0, 8)}`);
  expect(forkRequests).toHaveLength(1);
});

async function waitForNewId(page, previousId) {
  await expect.poll(() => getPageId(page)).not.toBe(previousId);
  return getPageId(page).slice(0, 8);
}

test("warns before an environment expires, extends it, and then says that it expired", async () => {
  const env = await openEnvironment("slack", "slack_default", { ttlSeconds: 200 });
  const page = await openPage(`/environments/${env.id}`);
  await getButton(getRegion(page, "Expiry"), "Extend").click();
  await page.getByRole("combobox").selectOption("2 hours");
  await confirmDialog(page, "Extend");
  await expectText(page.locator(".facts")).toMatch(/Time left\s+2 h [0-3] min/);
  expect(await getRegion(page, "Expiry").count()).toBe(0);

  await requestPlatform("PUT", `/env/${env.id}/ttl`, { ttlSeconds: 1 });
  await expectText(page.locator("main")).toContain("This environment has expired");
});

test("a template of several services is saved, versioned, tried and deleted as one", async () => {
  const templates = [{ templateSchema: "slack_default" }, { templateSchema: "box_starter" }];
  const env = await openEnvironment(undefined, undefined, { templates });
  const name = createUniqueName(MARKUP);
  const page = await openPage(`/environments/${env.id}`);
  await saveTemplate(page, name);
  await expectText(page.locator(".facts")).toMatch(/Services\s+Slack, Box.*Version\s+v1/s);
  await page.goBack();
  await saveTemplate(page, name);
  await expectText(getRegion(page, "Versions").getByRole("link")).toBe("v2\nv1");
  await getLink(page, "v1").click();
  await expectText(page.locator(".banner")).toContain("This is an older version");
  await getLink(page.getByLabel("Services"), "Box").click();
  await expectText(page.locator("main")).toContain("All Files");
  await expectNoMarkup(page);

  await getLink(page.getByLabel("Sections"), "Templates").click();
  await page.getByRole("searchbox").fill(name);
  await expectText(page.locator("tbody tr")).toMatch(/^[^\n]*\s+Slack, Box\s+v2\s+private\s+[\d,]+\s+Try it$/);
  await getButton(page, "Try it").click();
  await expectText(getRegion(page, "Connection").locator(".choices")).toBe("Slack\nBox");

  const suite = await createGreetingSuite(createUniqueName("<b>Uses it</b>"), { environmentTemplate: name });
  await page.goBack();
  await getLink(page, name).click();
  await expectText(getRegion(page, "Used by")).toContain(suite.name);
  await getButton(page, "Delete").click();
  await confirmDialog(page, "Delete");
  await expectText(page.getByRole("alert")).toContain(suite.name);
  await page.getByLabel("Delete it although suites use it").check();
  await confirmDialog(page, "Delete");
  await expectText(page.locator("h1")).toBe("Templates");
  const remaining = (await requestPlatform("GET", "/templates?versions=all")).templates;
  expect(remaining.filter((template) => template.name === name).map(({ version }) => version)).toEqual(["v1", "v1"]);
});

test("saving under a built-in's name needs a confirmation", async () => {
  const env = await openEnvironment("slack", "slack_default");
  const page = await openPage(`/environments/${env.id}`);
  await saveTemplate(page, "slack_base");
  await expectText(page.getByRole("alert")).toContain("built-in template");
  await page.getByLabel("Replace the built-in template").check();
  await confirmDialog(page, "Save as template");
  await expectText(page.locator("h1")).toBe("slack_base");
  await requestPlatform("DELETE", `/templates/${getPageId(page)}`);
});

test("a suite under a built-in's name shadows it, and both pages say which is which", async () => {
  const { id } = await createGreetingSuite("Box Starter");
  const page = await openPage("/suites?search=Box+Starter");
  const rows = page.locator("tbody tr", { has: getLink(page, "Box Starter") });
  await expectText(rows).toMatch(/^Box Starter\s+private.*Box Starter shadowed.*built in/s);
  await rows.last().getByRole("link").click();
  await expectText(page.locator(".banner")).toContain("This name resolves to another suite");
  await requestPlatform("DELETE", `/testSuites/${id}`);
});
