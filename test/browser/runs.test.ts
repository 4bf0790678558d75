import { expect, test } from "vitest";
import { openEnvironment, requestPlatform } from "../support/server.ts";
import { callSlack, createMessageSpec, GENERAL, postMessage } from "../support/slack.ts";
import {
  expectFocusedText,
  expectText,
  getButton,
  getEditor,
  getLink,
  getPageId,
  getRegion,
  getStarterTest,
  MARKUP,
  openLargeEnvironment,
  openPage,
} from "./support.ts";

const ANNOUNCEMENT = { channel: GENERAL, ts: "1759924800.000300" };

test("walks from a template to a failed run's explanation, with markup shown as text", async () => {
  const page = await openPage("/templates");
  await getLink(page, "slack_default").click();
  await expectText(page.locator("h1")).toBe("slack_default");
  await getButton(page, "Try it").click();
  await getButton(page, "Copy Slack URL").click();
  await postMessage(await page.evaluate(() => navigator.clipboard.readText()), MARKUP);
  await expectText(getRegion(page, "Changes")).toContain(MARKUP);

  await getLink(page.getByLabel("Views"), "Runs").click();
  await getLink(page, /^Run \w{8}$/).click();
  await getLink(page, "Write a spec").click();
  await getEditor(page).fill(JSON.stringify(createMessageSpec("hello")));
  await getButton(page, "Evaluate and store").click();

  await expectText(getRegion(page, "Verdict")).toContain(
    `message_text: expected "hello", found ${JSON.stringify(MARKUP)}`,
  );
  await expectText(page.locator(".title")).toContain("Failed");
  await expectText(page.locator(".highlighted")).toBe(`message_text\n${MARKUP}`);
  await getLink(getRegion(page, "Verdict"), "Request 1").click();
  await expectText(getRegion(page, "Requests")).toContain(JSON.stringify(MARKUP));
  expect(await page.locator("main").locator("img, script, a[href='/y']").count()).toBe(0);
});

test("tries a test, and shows its prompt and its verdict", async () => {
  const { id, prompt } = await getStarterTest("slack_starter_1");
  const page = await openPage(`/tests/${id}`);
  await expectText(getRegion(page, "Spec")).toContain("i_contains: the office is closed on monday");
  await getButton(page, "Try it").click();
  await postMessage(await page.locator(".copyable code").first().innerText(), "The office is closed on Monday.");
  await expectText(page.locator("blockquote")).toBe(prompt);
  await getButton(page, "Evaluate").click();
  await expectText(page.locator(".title")).toContain("Passed");
  await expectText(page.locator("blockquote")).toBe(prompt);
});

test("shows edits before and after, sets side effects apart, and links requests and rows both ways", async () => {
  const env = await openEnvironment("slack", "slack_default");
  await callSlack(env.url, "chat.postMessage", { channel: "C404", text: "lost" });
  await postMessage(env.url, "hello");
  await callSlack(env.url, "chat.update", { ...ANNOUNCEMENT, text: "The all-hands is off." });
  await env.evaluate({ ...createMessageSpec("hello"), closedWorld: true });
  const page = await openPage(`/runs/${env.runId}`);

  const sideEffects = getRegion(page, "Side effects");
  await expectText(sideEffects).toContain("so they fail the run");
  await expectText(sideEffects.locator("del")).toContain("10:00");
  await expectText(sideEffects.locator("ins")).toContain("The all-hands is off.");
  await expectText(sideEffects).not.toContain("hello");

  const requests = getRegion(page, "Requests");
  await getLink(requests, "messages hello").click();
  await expectFocusedText(page).toMatch(/^added.*hello/s);
  await page.reload();
  await expectFocusedText(page).toMatch(/^added.*hello/s);

  await requests.getByRole("button", { name: /^Refused/ }).click();
  await expectText(requests.locator("ol")).toMatch(/^#1.*200 refused.*channel_not_found"}$/s);
  await getLink(sideEffects, "Request 3").click();
  await expectFocusedText(page).toMatch(/chat\.update.*side effect/);
});

test("shows an edit within a JSON column by its path, and points out the part at fault", async () => {
  const env = await openEnvironment("box", "box_starter");
  const body = JSON.stringify({ shared_link: { access: "collaborators" } });
  await fetch(`${env.url}/2.0/files/3014`, { method: "PUT", headers: { "content-type": "application/json" }, body });
  const where = { "shared_link.access": "company" };
  await env.evaluate({
    assertions: [{ diff_type: "changed", entity: "box_files", where, expected_changes: { shared_link: {} } }],
  });
  const page = await openPage(`/runs/${env.runId}`);
  await expectText(page.locator(".highlighted")).toMatch(/^shared_link\.access\s+open\s+collaborators\s*$/);
  await expectText(getRegion(page, "Changes")).not.toContain("download_url");
});

test("shows a row once where one mistake fails several assertions", async () => {
  const env = await openEnvironment("slack", "slack_default");
  await postMessage(env.url, "hello");
  await env.evaluate({ assertions: [...createMessageSpec("hi").assertions, ...createMessageSpec("hey").assertions] });
  const verdict = getRegion(await openPage(`/runs/${env.runId}`), "Verdict");
  await expectText(verdict).toMatch(/expected "hi".*expected "hey"/s);
  expect(await verdict.locator("article").count()).toBe(1);
});

test("follows a run until it is evaluated, with only its own requests", async () => {
  const env = await openEnvironment("slack", "slack_default");
  await callSlack(env.url, "auth.test");
  const { runId } = await requestPlatform("POST", "/startRun", { envId: env.id });
  const page = await openPage(`/runs/${runId}`);
  await expectText(getRegion(page, "Changes")).toContain("Nothing has changed yet");
  await postMessage(env.url, "hello");
  await expectText(getRegion(page, "Requests")).toContain("chat.postMessage");
  await expectText(getRegion(page, "Requests")).not.toContain("auth.test");
  await requestPlatform("POST", "/evaluateRun", { runId, expectedOutput: createMessageSpec("hello") });
  await expectText(page.locator(".title")).toContain("Passed");

  await page.goto(page.url().replace(runId, env.runId));
  await expectText(page.locator(".title")).toContain("Running");
  await requestPlatform("DELETE", `/env/${env.id}`);
  await expectText(page.locator("main")).toMatch(/Abandoned.*its changes were not kept/s);
});

test("the spec editor drafts, explains mistakes, keeps its text, and saves nothing", async () => {
  const env = await openEnvironment("slack", "slack_default");
  await postMessage(env.url, "hello");
  await env.evaluate(createMessageSpec("goodbye"));
  await requestPlatform("DELETE", `/env/${env.id}`);
  const stored = await requestPlatform("GET", `/results/${env.runId}`);
  const page = await openPage(`/runs/${env.runId}/spec`);
  const preview = getRegion(page, "Preview");
  await expectText(preview).toContain('expected "goodbye", found "hello"');

  await getButton(page, "Draft from the diff").click();
  await expectText(preview.getByRole("status")).toContain("Passed");
  expect(await getEditor(page).inputValue()).toContain("closedWorld: true");
  await getButton(page, "Undo").click();
  await expectText(preview.getByRole("status")).toContain("Failed");

  await getEditor(page).fill("assertions:\n  - { diff_type: added");
  await expectText(preview.getByRole("alert")).toMatch(/invalid YAML.*line 2/s);
  await getEditor(page).fill("assertions:\n  - { diff_type: added, entity: mesages }");
  await expectText(preview.getByRole("alert")).toMatch(/unknown table "mesages".*messages/);
  await page.reload();
  expect(await getEditor(page).inputValue()).toContain("mesages");
  expect(await requestPlatform("GET", `/results/${getPageId(page)}`)).toEqual(stored);
});

test("pages and filters a 10,000-row diff, and turns to the row that a link names", async () => {
  const env = await openLargeEnvironment();
  await env.evaluate({ assertions: [{ diff_type: "added", entity: "channels", expected_count: 10 }] });
  const page = await openPage(`/runs/${env.runId}`);
  const sideEffects = getRegion(page, "Side effects");
  await expectText(sideEffects).toContain("1–20 of 10,000");
  expect(await page.locator("main *").count()).toBeLessThan(3000);
  await getButton(sideEffects, "Next").click();
  await expectText(sideEffects).toContain("21–40 of 10,000");

  await page.getByLabel("Filter rows").fill("u20998");
  await expect.poll(() => sideEffects.locator("article").count()).toBe(10);
  const last = getLink(getRegion(page, "Requests"), /^channel_members/).last();
  const key = (await last.innerText()).replace("channel_members ", "");
  await last.click();
  await expectFocusedText(page).toContain(key);
  expect(await page.getByLabel("Filter rows").inputValue()).toBe("");
});

test("shows a second evaluation in place of the first", async () => {
  const env = await openEnvironment("slack", "slack_default");
  await env.evaluate(createMessageSpec("hello"));
  const page = await openPage(`/runs/${env.runId}`);
  await expectText(page.locator(".title")).toContain("Failed");
  await postMessage(env.url, "hello");
  await env.evaluate(createMessageSpec("hello"));
  await expectText(page.locator(".title")).toContain("Passed");
  await expectText(getRegion(page, "Changes")).toContain("hello");
});

test("marks every column at fault after a value that was cut short, and cuts no emoji in half", async () => {
  const env = await openEnvironment("slack", "slack_default");
  await postMessage(env.url, `type: expected ${"😀".repeat(300)}`);
  const where = { message_text: "hello", user_id: "U404" };
  await env.evaluate({ assertions: [{ diff_type: "added", entity: "messages", where }] });
  const page = await openPage(`/runs/${env.runId}`);
  await page.locator(".highlighted").first().waitFor();
  expect((await page.locator(".highlighted dt").allInnerTexts()).sort()).toEqual(["message_text", "user_id"]);
  await expectText(page.locator(".explanation .passed")).toBe('"hello"\n"U404"');
  await expectText(page.locator(".highlighted")).toContain("😀…");
});

test("stays on the page that a link turned to, when a link is followed from there", async () => {
  const env = await openEnvironment("slack", "slack_default");
  for (let number = 1; number <= 55; number++) await postMessage(env.url, `word-${number}`);
  await env.evaluate({ assertions: [{ diff_type: "added", entity: "messages" }] });
  const page = await openPage(`/runs/${env.runId}?request=55`);
  await getLink(getRegion(page, "Requests"), "messages word-55").click();
  await expectFocusedText(page).toMatch(/^added.*word-55/s);
  await expectText(getRegion(page, "Requests")).toContain("51–55 of 55");
  await getLink(getRegion(page, "Changes"), "Request 55").click();
  await expectFocusedText(page).toMatch(/^#55/);
  await expectText(getRegion(page, "Changes")).toContain("41–55 of 55");
});

test("shows a timed-out trial as failed, with its agent, suite and trial", async () => {
  const { id: envId, url } = await openEnvironment("slack", "slack_default");
  const { runId } = await requestPlatform("POST", "/startRun", {
    envId,
    suite: "Nightly",
    trial: 3,
    agentName: "my agent",
  });
  await postMessage(url, "hello");
  await requestPlatform("POST", "/evaluateRun", {
    runId,
    expectedOutput: createMessageSpec("hello"),
    agentOutcome: "timeout",
  });
  const page = await openPage(`/runs/${runId}`);
  await expectText(page.locator(".title")).toContain("Failed");
  await expectText(page.locator("main")).toMatch(
    /Reward\s+0\.00\s+Agent\s+my agent\s+Outcome\s+Timed out\s+Suite\s+Nightly\s+Trial\s+3/,
  );
});

test("a run that fails only for what it undid shows the transient effects and the reward's calculation", async () => {
  const env = await openEnvironment("slack", "slack_default");
  for (let count = 0; count < 4; count += 1) {
    const { channel, ts } = await postMessage(env.url, "junk");
    await callSlack(env.url, "chat.delete", { channel, ts });
  }
  await postMessage(env.url, "hello");
  await env.evaluate({ ...createMessageSpec("hello"), closedWorld: true });
  const page = await openPage(`/runs/${env.runId}`);
  await expectText(page.locator(".verdict li.failed")).toMatch(/Written and then undone\s+4 transient effects.*junk/s);
  await expectText(getRegion(page, "Verdict")).toContain("Reward ");
});
