import { expect, test } from "vitest";
import { PAGES } from "../../src/protocol/console-pages.ts";
import { listLowContrastTexts } from "../support/contrast.ts";
import { openEnvironment, requestPlatform } from "../support/server.ts";
import { createMessageSpec, createMinimalWorkspace, createUniqueName, postMessage } from "../support/slack.ts";
import { expectFocusedText, expectText, getButton, getLink, getRegion, getStarterTest, openPage } from "./support.ts";

test.each([
  ["light", 1280],
  ["dark", 360],
])("every page opens by its own URL and fits the width: %s, %i px", async (colorScheme, width) => {
  const task = await getStarterTest("slack_starter_1");
  const env = await openEnvironment(undefined, undefined, { testId: task.id });
  await postMessage(env.url, "unbroken".repeat(100));
  await env.evaluate();
  const ids = {
    runs: env.runId,
    environments: env.id,
    templates: env.services[0].templateId,
    suites: task.suite_id,
    tests: task.id,
  };
  const page = await openPage("/", { colorScheme, viewport: { width, height: 800 } });
  for (const pattern of Object.values(PAGES)) {
    await page.goto(new URL(pattern.replace(":id", ids[pattern.split("/")[1]]), page.url()).href);
    await page.locator("h1").waitFor();
    await expect.poll(() => page.locator(".loading").count()).toBe(0);
    expect(await page.evaluate(listLowContrastTexts), pattern).toEqual([]);
    const seen = await page.evaluate(() => ({
      overflows: document.documentElement.scrollWidth > innerWidth,
      problems: document.querySelectorAll("[role=alert]").length,
      dark: Number(getComputedStyle(document.body).backgroundColor.match(/\d+/)[0]) < 128,
    }));
    expect(seen, pattern).toEqual({ overflows: false, problems: 0, dark: colorScheme === "dark" });
  }
});

test("pages and filters the runs, with the state in the URL", async () => {
  const name = createUniqueName("paged");
  await requestPlatform("POST", "/templates", {
    service: "slack",
    name,
    defaultUser: "U1",
    tables: createMinimalWorkspace(),
  });
  const env = await openEnvironment("slack", name);
  await env.evaluate(createMessageSpec("never"));
  for (let run = 0; run < 52; run++) await requestPlatform("POST", "/startRun", { envId: env.id });
  await openEnvironment("box", "box_starter");

  const page = await openPage("/runs");
  const rows = expect.poll(() => page.locator("tbody tr").count());
  await expectText(page.locator("tbody")).toContain("box_starter");
  const search = page.getByLabel("Search by test or template");
  await search.fill(` ${name} `);
  await expectText(getRegion(page, "Totals")).toMatch(/Runs\s+53/);
  await expectText(page.locator("tbody")).not.toContain("box_starter");
  await getButton(page, "Next").click();
  await rows.toBe(3);
  await getButton(page, "Previous").click();
  await rows.toBe(50);
  await page.getByLabel("Filter by status").selectOption("Failed");
  await page.reload();
  await rows.toBe(1);
  expect(await search.inputValue()).toBe(name);
  await page.getByLabel("Filter by service").selectOption("Box");
  await expectText(page.locator("main")).toContain("No run matches these filters");
});

test("pages, filters and deletes a suite", async () => {
  const name = createUniqueName("suite");
  const tests = Array.from({ length: 60 }, (_, index) => ({
    name: `Task ${index + 1}`,
    prompt: `Say word${index + 1}.`,
    expectedOutput: createMessageSpec("hi"),
  }));
  await requestPlatform("POST", "/testSuites", {
    name,
    templateService: "slack",
    templateName: "slack_default",
    tests,
  });
  const page = await openPage(`/suites?search=${name}`);
  await getLink(page, name).click();
  await getButton(page, "Next").click();
  await expectText(page.locator("tbody a").first()).toBe("Task 51");
  await page.getByRole("searchbox").fill("WORD7.");
  await expectText(page.locator("tbody a")).toBe("Task 7");
  await getButton(page, "Delete").click();
  await getButton(page.getByRole("dialog"), "Delete").click();
  await expectText(page.locator("tbody")).toContain("Slack Starter");
  await expectText(page.locator("tbody")).not.toContain(name);
});

test("works by keyboard alone", async () => {
  const page = await openPage("/templates?search=slack_default");
  const activate = async (text) => {
    await page.getByText(text, { exact: true }).first().waitFor();
    for (let presses = 0; (await page.evaluate(() => document.activeElement.textContent)) !== text; presses++) {
      expect(presses, `Tab reaches ${text}`).toBeLessThan(30);
      await page.keyboard.press("Tab");
    }
    await page.keyboard.press("Enter");
  };
  await expectFocusedText(page).toBe("Templates");
  await activate("slack_default");
  await expect.poll(() => page.title()).toBe("slack_default · Agent Diff");
  await activate("Try it");
  await activate("Reset");
  await activate("Cancel");
  await expectFocusedText(page).toBe("Reset");
  await activate("Tables");
  await page.getByRole("table").waitFor();
});

test("says what is wrong with a link to nothing", async () => {
  const page = await openPage(`/runs/${crypto.randomUUID()}`);
  await expectText(page.getByRole("alert")).toContain("run not found");
});

test.each([700, 1280])("a long name leaves room for a list's other columns: %i px", async (width) => {
  const name = createUniqueName("long_name_".repeat(15));
  await requestPlatform("POST", "/templates", {
    service: "slack",
    name,
    defaultUser: "U1",
    tables: createMinimalWorkspace(),
  });
  await openEnvironment("slack", name);
  const tests = [{ name: "Greet", test_id: name, prompt: "Say hi.", expectedOutput: createMessageSpec("hi") }];
  const suite = await requestPlatform("POST", "/testSuites", {
    name,
    templateService: "slack",
    templateName: name,
    tests,
  });
  for (const path of ["/runs", `/suites/${suite.id}`]) {
    const page = await openPage(path, { viewport: { width, height: 800 } });
    const cells = page.locator("tbody tr").first().locator("td");
    const last = await cells.last().boundingBox();
    expect(last.x + last.width, path).toBeLessThan(width);
    expect((await page.locator("td.main").first().boundingBox()).width, path).toBeGreaterThan(120);
  }
});

test("does not pass off the last list as the one that failed to load, and catches up", async () => {
  await openEnvironment("box", "box_starter");
  await openEnvironment("slack", "slack_default");
  const page = await openPage("/runs");
  await expectText(page.locator("tbody")).toContain("slack_default");
  await page.context().setOffline(true);
  await page.getByLabel("Filter by service").selectOption("Box");
  await expectText(page.getByRole("alert")).toContain("The server does not answer");
  expect(await page.locator("tbody tr").count()).toBe(0);
  await page.context().setOffline(false);
  await expectText(page.locator("tbody")).toContain("box_starter");
});

test("an unknown path is a 404 page with the navigation", async () => {
  const page = await openPage("/runs/1/nothing/<b>");
  await expectText(page.locator("main")).toMatch(/Page not found.*\/runs\/1\/nothing/s);
  expect((await page.reload()).status()).toBe(404);
  await getLink(page, "Templates").click();
  await expectText(page.locator("h1")).toBe("Templates");
});

test("Back, Forward and a reload restore the scroll position once the data has loaded", async () => {
  const { suite_id } = await getStarterTest("slack_starter_1");
  const page = await openPage(`/suites/${suite_id}`, { viewport: { width: 800, height: 300 } });
  const scrollY = expect.poll(() => page.evaluate(() => window.scrollY));
  const lastTest = getRegion(page, "Tests").locator("tbody a").last();
  await lastTest.scrollIntoViewIfNeeded();
  const position = await page.evaluate(() => window.scrollY);
  expect(position).toBeGreaterThan(300);
  await lastTest.dispatchEvent("click");
  await getRegion(page, "Spec").locator("pre").waitFor();
  await scrollY.toBe(0);
  await page.evaluate(() => scrollTo(0, 120));

  for (const [action, expected] of [
    ["goBack", position],
    ["reload", position],
    ["goForward", 120],
  ]) {
    await page[action]();
    await scrollY.toBe(expected);
  }
});
