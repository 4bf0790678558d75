import { chromium } from "playwright-core";
import { afterAll, expect, inject, onTestFinished } from "vitest";
import { openEnvironment, requestPlatform, serverUrl } from "../support/server.ts";
import { callSlack, createMessageSpec, createMinimalWorkspace, createUniqueName } from "../support/slack.ts";

export const browser = await chromium.connect(inject("browserUrl"));
afterAll(() => browser.close());

/** Opens a page of the console. The test fails if it throws, breaks its policy, or calls on another site. */
export async function openPage(path, { url = serverUrl, ...options } = {}) {
  const context = await browser.newContext({ permissions: ["clipboard-read", "clipboard-write"], ...options });
  const faults = [];
  context.on("weberror", (error) => faults.push(error.error().message));
  context.on("dialog", (dialog) => faults.push(`a dialog said ${dialog.message()}`));
  context.on("request", (request) => request.url().startsWith(`${url}/`) || faults.push(`loaded ${request.url()}`));
  context.on("console", (message) => {
    if (message.type() === "error" && !message.text().startsWith("Failed to load resource"))
      faults.push(message.text());
  });
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  const page = await context.newPage();
  await page.goto(url + path);
  return page;
}

export const MARKUP = `<img src="/x" onerror="alert(1)"><script>alert(2)</script><a href="/y">**hi**</a>`;

export const getButton = (scope, name) => scope.getByRole("button", { name, exact: true });
export const getLink = (scope, name) => scope.getByRole("link", { name, exact: typeof name === "string" });
export const getRegion = (scope, name) => scope.getByRole("region", { name, exact: true });

export const getEditor = (page) => page.getByLabel("Spec, in YAML or JSON");

export async function confirmDialog(page, label) {
  await getButton(page.getByRole("dialog"), label).click();
}

/** An expectation on an element's text, which waits for it to hold. */
export const expectText = (locator) => expect.poll(async () => (await locator.allInnerTexts()).join("\n"));

export const expectFocusedText = (page) => expect.poll(() => page.evaluate(() => document.activeElement.textContent));

export const getPageId = (page) => new URL(page.url()).pathname.split("/")[2];

export async function getStarterTest(testId) {
  const { testSuites } = await requestPlatform("GET", "/testSuites?name=Slack Starter");
  const { tests } = await requestPlatform("GET", `/testSuites/${testSuites[0].id}?expand=tests`);
  return tests.find(({ test_id }) => test_id === testId);
}

/** An environment whose run has added ten channels of a thousand members each. */
export async function openLargeEnvironment() {
  const tables = createMinimalWorkspace();
  const ids = Array.from({ length: 999 }, (_, index) => `U2${String(index).padStart(4, "0")}`);
  tables.users.push(...ids.map((id) => ({ user_id: id, username: id.toLowerCase(), email: `${id}@example.com` })));
  tables.user_teams.push(...ids.map((id) => ({ user_id: id, team_id: "T1", role: "member" })));
  const name = createUniqueName("crowd");
  await requestPlatform("POST", "/templates", { service: "slack", name, defaultUser: "U1", tables });
  const env = await openEnvironment("slack", name);
  for (let index = 0; index < 10; index++) {
    const { channel } = await callSlack(env.url, "conversations.create", { name: `room-${index}` });
    await callSlack(env.url, "conversations.invite", { channel: channel.id, users: ids.join() });
  }
  return env;
}

/** Holds back the page's calls to a platform route, as a slow network would, until the function returned is called. */
export async function delayRoute(page, path) {
  let release;
  const released = new Promise((resolve) => {
    release = resolve;
  });
  await page.route(`**/api/platform${path}?*`, (route) => released.then(() => route.continue()));
  return release;
}

/** A suite whose one test expects the message "hello". `fields` go to the test. */
export async function createGreetingSuite(name, fields) {
  const item = { name: `Greet ${MARKUP}`, prompt: MARKUP, expectedOutput: createMessageSpec("hello"), ...fields };
  const suite = await requestPlatform("POST", "/testSuites", { name, templateName: "slack_default", tests: [item] });
  const { tests } = await requestPlatform("GET", `/testSuites/${suite.id}/tests`);
  return { ...suite, test: tests[0] };
}

export const expectNoMarkup = async (page) =>
  expect(await page.locator("#content, .top").locator("img, script, a[href='/y']").count()).toBe(0);
