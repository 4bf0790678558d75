import { expect, test } from "vitest";
import { listLowContrastTexts } from "../support/contrast.ts";
import { openEnvironment, requestPlatform, serverUrl } from "../support/server.ts";
import { createMessageSpec, createUniqueName, GENERAL, postMessage } from "../support/slack.ts";
import {
  confirmDialog,
  createGreetingSuite,
  delayRoute,
  expectNoMarkup,
  expectText,
  getButton,
  getEditor,
  getLink,
  getPageId,
  getRegion,
  MARKUP,
  openPage,
} from "./support.ts";

/** Posts `text` in a new environment of the suite's test, and evaluates that run. */
async function gradeRun(suite, agentName, text) {
  const { environmentId: envId, environmentUrl } = await requestPlatform("POST", "/initEnv", { testId: suite.test.id });
  const { runId } = await requestPlatform("POST", "/startRun", { envId, agentName });
  await postMessage(serverUrl + environmentUrl, text);
  await requestPlatform("POST", "/evaluateRun", { runId });
  await requestPlatform("DELETE", `/env/${envId}`);
}

test("a suite shows its pass rates and leads to its runs, which differ from the repaired suite's", async () => {
  const [name, test_id, agentName] = ["<i>Bench</i>", "<u>task", MARKUP].map(createUniqueName);
  const published = await createGreetingSuite(name, { test_id });
  const repaired = await createGreetingSuite(`${name} (repaired)`, { test_id });
  await gradeRun(published, agentName, "hello");
  await gradeRun(published, agentName, "bye");
  await gradeRun(published, "other", "hello");
  await gradeRun(repaired, agentName, "bye");

  const page = await openPage(`/suites/${published.id}`);
  const [totals, rows] = [getRegion(page, "Totals"), page.locator("tbody tr")];
  await expectText(totals).toMatch(/Runs\s+3\s+Passed\s+2\s+Failed\s+1\s+Pass rate\s+66.7%/);
  await expectText(rows.filter({ hasText: agentName })).toMatch(/1\/2\s+50.0%/);
  await getLink(page, agentName).click();
  await expectText(totals).toMatch(/Runs\s+2.*50.0%/s);
  expect(await page.locator(".chip.repaired").count()).toBe(0);

  await page.getByLabel("Filter by suite").selectOption("");
  await expectText(totals).toMatch(/Runs\s+3.*33.3%/s);
  await page.getByLabel("Filter by agent").selectOption("");
  await page.getByLabel("Exact test_id").fill(` ${test_id} `);
  await expectText(totals).toMatch(/Runs\s+4.*50.0%/s);
  await expectNoMarkup(page);
  await rows
    .filter({ has: page.locator(".chip.repaired") })
    .getByRole("link")
    .click();
  await expectText(page.locator(".title")).toContain("repaired");
  await getLink(page, test_id).click();
  await expectText(page.locator(".parent")).toBe(repaired.name);
});

test("a run shows its labels, questions, answer, reward and colleagues' changes, and its test their sources", async () => {
  const colleague = "U02NOOR0006";
  const reply = { method: "POST", path: "/chat.postMessage", json: { channel: GENERAL, text: `Noor: ${MARKUP}` } };
  const suite = await createGreetingSuite(createUniqueName("<b>Colleagues"), {
    setup: { channels: [{ channel_id: "C9SETUP", channel_name: "from-setup" }] },
    user: { replies: [{ when: { contains: "Which" }, reply: `This: ${MARKUP}` }] },
    actors: [{ service: "slack", userId: colleague, when: { diff_type: "added", entity: "messages" }, steps: [reply] }],
  });
  const env = await openEnvironment(undefined, undefined, { testId: suite.test.id });
  const { runId } = await requestPlatform("POST", "/startRun", { envId: env.id, agentName: MARKUP, trial: 7 });
  for (const question of [`Which ${MARKUP}?`, "Why?"])
    await fetch(serverUrl + env.askUserUrl, { method: "POST", body: JSON.stringify({ question }) });
  await postMessage(env.url, "hello");

  const page = await openPage(`/runs/${runId}`);
  const others = getRegion(page, "Other actors' changes");
  await expectText(others).toMatch(/by U02NOOR0006\s*Noor.*Noor: <img/is);
  await requestPlatform("POST", "/evaluateRun", { runId, answer: `Done: ${MARKUP}`, agentOutcome: "timeout" });
  await expectText(getRegion(page, "Answer")).toContain(`Done: ${MARKUP}`);
  await expectText(others).toContain(`by ${colleague}`);
  expect(await others.innerText()).not.toContain("hello");
  await expectText(page.locator(".facts")).toMatch(/Agent\s+<img.*Outcome\s+Timed out\s+Suite\s+<b>Coll.*Trial\s+7/s);
  await expectText(getRegion(page, "Verdict")).toMatch(/Failed because .* time limit.*Reward 0, because/s);
  await expectText(getRegion(page, "Questions").locator("dd")).toMatch(
    /^Which <img.*\nThis: <img.*\nWhy\?\n.*no reply matched$/,
  );
  expect(await page.evaluate(listLowContrastTexts)).toEqual([]);
  await expectNoMarkup(page);

  await page.goto(`${serverUrl}/tests/${suite.test.id}`);
  await expectText(getRegion(page, "Setup")).toContain("from-setup");
  await expectText(getRegion(page, "Actors")).toContain(colleague);
  await expectText(getRegion(page, "Requester")).toContain("This: <img");
  await expectNoMarkup(page);
});

test("a pending preview shows no verdict, and an edited spec stores no pass of the test", async () => {
  const suite = await createGreetingSuite(createUniqueName("edited"));
  const env = await openEnvironment(undefined, undefined, { testId: suite.test.id });
  await postMessage(env.url, MARKUP);
  const page = await openPage(`/runs/${env.runId}/spec`);
  await expectText(getRegion(page, "Preview")).toContain("Failed");

  const release = await delayRoute(page, `/runs/${env.runId}/preview`);
  await getEditor(page).fill(JSON.stringify(createMessageSpec(MARKUP)));
  await expectText(getRegion(page, "Preview")).toMatch(/^Preview\s+Grading…$/);
  expect(await getButton(page, "Copy as JSON").count()).toBe(0);
  release();
  await getButton(page, "Copy as JSON").click();
  expect(JSON.parse(await page.evaluate(() => navigator.clipboard.readText()))).toEqual(createMessageSpec(MARKUP));

  await getButton(page, "Evaluate and store").click();
  await expectText(page.locator(".title .badge")).toBe("Edited spec");
  await page.goto(`${serverUrl}/tests/${suite.test.id}`);
  await expectText(getRegion(page, "Totals")).toMatch(/^Runs\s+1\s+Edited spec\s+1$/);
  expect(await page.locator("tbody").innerText()).not.toContain("Passed");
});

test("the spec editor saves a test into a new and an existing suite, as the ended environment began", async () => {
  const [user, clock] = ["U02NOOR0006", "2027-03-01T09:00:00.000Z"];
  const env = await openEnvironment("slack", "slack_default", { impersonateUserId: user, clock });
  await postMessage(env.url, MARKUP);
  await env.evaluate(createMessageSpec(MARKUP));
  await requestPlatform("DELETE", `/env/${env.id}`);
  const page = await openPage(`/runs/${env.runId}/spec`);
  const suiteName = createUniqueName("<b>Mine</b>");
  const saveTest = async (name, selectSuite) => {
    await getButton(page, "Save as test").click();
    await selectSuite();
    await page.getByLabel("Name", { exact: true }).fill(name);
    await page.getByLabel("Prompt").fill(MARKUP);
    await confirmDialog(page, "Save as test");
  };

  await saveTest("First", () => page.getByLabel("The new suite's name").fill(suiteName));
  await expectText(page.locator("h1")).toBe(suiteName);
  const suiteId = getPageId(page);
  await page.goBack();
  await saveTest("Second", () => page.getByRole("dialog").getByRole("combobox").selectOption(suiteId));
  await expectText(page.locator("h1")).toBe("Second");

  const { tests } = await requestPlatform("GET", `/testSuites/${suiteId}/tests`);
  const saved = { prompt: MARKUP, expected_output: createMessageSpec(MARKUP), clock };
  const templates = [{ service: "slack", template: "slack_default", user }];
  expect(tests).toMatchObject(["First", "Second"].map((name) => ({ name, templates, ...saved })));
});
