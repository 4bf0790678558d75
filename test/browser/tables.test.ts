import { expect, test } from "vitest";
import { openEnvironment, requestPlatform } from "../support/server.ts";
import { postMessage } from "../support/slack.ts";
import { expectText, getButton, getLink, getRegion, openPage } from "./support.ts";

const MARKUP = "<img src=x onerror=alert(1)>";

test("sorts, filters and opens rows, and follows their references", async () => {
  const env = await openEnvironment("slack", "slack_default");
  await postMessage(env.url, `${MARKUP} zebra`);
  const page = await openPage(`/environments/${env.id}/tables?table=slack.users`);
  const labels = page.locator("tbody th");
  await getLink(page, "username").click();
  await expectText(page.locator("th[aria-sort=ascending]")).toContain("username");
  await getLink(page, /^username/).click();
  const isDescending = (texts) => texts.length > 5 && texts.join() === texts.toSorted().reverse().join();
  await expect.poll(async () => isDescending(await labels.allInnerTexts())).toBe(true);

  const { x } = await labels.first().boundingBox();
  await page.locator(".grid").evaluate((grid) => grid.scrollBy(300, 0));
  expect(await page.locator(".grid").evaluate((grid) => grid.scrollLeft)).toBe(300);
  expect((await labels.first().boundingBox()).x).toBe(x);

  await getLink(page, /^messages\s/).click();
  await expectText(page.locator("section h2")).toBe("messages");
  await page.getByLabel("Filter rows").fill(" ZEBRA ");
  await expectText(labels).toBe(`${MARKUP} zebra`);
  await expectText(page.locator(".tally")).toMatch(/^1 of \d+ rows$/);
  await labels.getByRole("link").click();
  await getLink(page.locator(".row-columns"), "general").click();
  await expectText(page.locator(".row-columns")).toContain("Company news");
  await getLink(page, "channel_members.channel_id").click();
  await expectText(page.locator(".filter")).toMatch(/channel_id = C01GENERAL99\s+general/);
  await expectText(page.locator(".tally")).toMatch(/^9 of/);
  await getLink(page, "Remove the filter on channel_id").click();
  await expectText(page.locator(".tally")).not.toContain("of");
});

test("returns to the first page when a reset removes the rows of the fourth", async () => {
  const env = await openEnvironment("slack", "slack_default");
  for (let index = 0; index < 160; index++) await postMessage(env.url, `note ${index}`);
  const page = await openPage(`/environments/${env.id}/tables?table=slack.messages`);
  const firstLabel = page.locator("tbody th").first();
  const firstPageLabel = await firstLabel.innerText();
  for (let index = 0; index < 3; index++) {
    const label = await firstLabel.innerText();
    await getButton(page, "Next").click();
    await expectText(firstLabel).not.toBe(label);
  }
  await expectText(firstLabel).toMatch(/^note/);
  await requestPlatform("POST", `/env/${env.id}/reset`);
  await expectText(firstLabel).toBe(firstPageLabel);
});

test("a diff shows ids with their names, also after the environment is deleted", async () => {
  const env = await openEnvironment("slack", "slack_default");
  await postMessage(env.url, "hello");
  const page = await openPage(`/runs/${env.runId}`);
  const changes = getRegion(page, "Changes");
  await expectText(changes).toMatch(/C01GENERAL99 general/);
  await env.evaluate({ assertions: [{ diff_type: "added", entity: "messages" }] });
  await requestPlatform("DELETE", `/env/${env.id}`);
  await page.reload();
  await expectText(changes).toMatch(/C01GENERAL99 general.*user_id\s+U\w+ scout/s);
});
