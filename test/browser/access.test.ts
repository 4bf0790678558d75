import { once } from "node:events";
import { createServer } from "node:http";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { startServer } from "../../dist/server/index.js";
import { openEnvironment, requestPlatform, serverUrl } from "../support/server.ts";
import { getAddedTexts, postMessage } from "../support/slack.ts";
import { browser, expectText, getButton, getLink, MARKUP, openPage } from "./support.ts";

const adminKey = crypto.randomUUID();
const server = await startServer({ adminKey });
afterAll(() => server.close());

const { url } = server;
const makeKey = () => requestPlatform("POST", "/keys", { name: MARKUP }, { url, key: adminKey });

async function signIn(page, key) {
  await page.getByLabel("API key").fill(key);
  await getButton(page, "Sign in").click();
}

async function anotherTab(page) {
  const tab = await page.context().newPage();
  await tab.goto(url);
  return tab.locator("h1");
}

test("asks for a key, shows only that key's things, and shows a newcomer how to begin", async () => {
  const [mine, theirs] = [await makeKey(), await makeKey()];
  const as = { url, key: theirs.key };
  const env = await requestPlatform(
    "POST",
    "/initEnv",
    { templateService: "slack", templateName: "slack_default" },
    as,
  );
  const { runId } = await requestPlatform("POST", "/startRun", { envId: env.environmentId }, as);

  const page = await openPage(`/runs/${runId}`, { url });
  await signIn(page, "wrong");
  await expectText(page.getByRole("alert")).toBe("invalid api key");
  await signIn(page, ` ${mine.key} `);
  await expectText(page.getByRole("alert")).toContain("This belongs to another key");
  await expectText(page.locator(".account")).toContain(`Key: ${MARKUP}`);
  await getLink(page, "Environments").click();
  await expectText(page.locator("main")).toContain("No environment is live");
  await getLink(page, "Runs").click();
  await expectText(page.locator("main")).toMatch(/No runs yet.*agent-diff run --url/s);

  await getButton(page, "Sign out").click();
  await signIn(page, theirs.key);
  await expectText(page.locator("tbody")).toContain(runId.slice(0, 8));
  await getLink(page, "Get started").click();
  await expectText(page.locator("main")).toMatch(/Get started.*agent-diff run --url/s);

  await getButton(page, "Sign out").click();
  await signIn(page, adminKey);
  await expectText(page.locator(".account")).toContain("Admin key");
});

test("keeps a key for the tab unless told to remember it, and asks again once it is revoked", async () => {
  const { id, key } = await makeKey();
  const page = await openPage("/", { url });
  await signIn(page, key);
  await getButton(page, "Sign out").waitFor();
  await page.reload();
  await expectText(page.locator("h1")).toBe("No runs yet");
  expect(JSON.stringify(await page.context().storageState())).not.toContain(key);
  await expectText(await anotherTab(page)).toBe("Enter your API key");

  await getButton(page, "Sign out").click();
  await page.getByLabel("Remember it on this device").check();
  await signIn(page, key);
  await getButton(page, "Sign out").waitFor();
  await expectText(await anotherTab(page)).toBe("No runs yet");

  await requestPlatform("DELETE", `/keys/${id}`, undefined, { url, key: adminKey });
  await expectText(page.locator("main")).toContain("no longer works");
});

test("another site can neither frame the console nor act on a keyless server", async () => {
  const env = await openEnvironment("slack", "slack_default");
  await postMessage(env.url, "still here");
  const site = createServer((_, response) => {
    response.setHeader("content-type", "text/html").end(`<iframe src="${serverUrl}/environments/${env.id}"></iframe>`);
  });
  await once(site.listen(0, "127.0.0.1"), "listening");
  const page = await browser.newPage();
  onTestFinished(() => page.close().then(() => void site.close()));

  await page.goto(`http://127.0.0.1:${site.address().port}`);
  expect(page.frames()[1].url()).toMatch(/^chrome-error:/);
  const reset = `${serverUrl}/api/platform/env/${env.id}/reset`;
  await page.evaluate((target) => fetch(target, { method: "POST", mode: "no-cors", body: "{}" }), reset);
  expect(getAddedTexts(await env.diff())).toEqual(["still here"]);
});

test("signing out leaves nothing on show, in another tab or behind Back", async () => {
  const { key } = await makeKey();
  const page = await openPage("/templates", { url });
  await page.getByLabel("Remember it on this device").check();
  await signIn(page, key);
  await getLink(page, "slack_default").waitFor();
  const other = await page.context().newPage();
  await other.goto(`${url}/suites`);
  await getLink(other, "Slack Starter").waitFor();

  await getButton(page, "Sign out").click();
  await page.getByLabel("API key").waitFor();
  await page.evaluate(() => history.back());
  await expect.poll(() => page.url()).toBe(`${url}/templates`);
  await expectText(page.locator("h1")).toBe("Enter your API key");
  await expectText(other.locator("h1")).toBe("Enter your API key");
});
