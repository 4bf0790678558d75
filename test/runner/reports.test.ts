import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { describe, expect, onTestFinished, test } from "vitest";
import { playSteps, runBenchmark } from "../../dist/index.js";
import { listLowContrastTexts } from "../support/contrast.ts";
import { callSlack } from "../support/slack.ts";
import { buildPostStep, buildPostTest, buildSuite, client, createSuite, createTempDirectory } from "./support.ts";

const executablePath = spawnSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).stdout.trim();
if (!executablePath) console.warn("chromium is not on the PATH, so the reports are not opened in a browser.");

const MARKUP = `</pre></script>]]>"'><img src=x onerror="document.title='ran'">&amp;`;

/** Opens the report of a run with every outcome, and with markup in every text that users and agents choose. */
async function openReport() {
  const out = createTempDirectory();
  const tests = [
    buildPostTest("steady", { tags: { [MARKUP]: MARKUP } }),
    buildPostTest("flaky", { tags: { [MARKUP]: "plain" } }),
    buildPostTest(`../${MARKUP}`),
    buildPostTest("broken"),
  ];
  const agent = async ({ test, trial, environment, log }) => {
    log("assistant", MARKUP);
    if (test === "broken") throw new Error(`${MARKUP}\u0000\u001b[31m\ud800`);
    const isRight = test === "steady" || (test === "flaky" && trial === 1);
    await playSteps(environment, [buildPostStep(isRight ? test : MARKUP)]);
  };
  await runBenchmark({
    client,
    suites: [await createSuite(tests)],
    agent,
    agentName: MARKUP,
    out,
    trials: 2,
    retries: 0,
  });
  return { ...(await openHtmlReport(out)), out };
}

async function openHtmlReport(out) {
  const browser = await chromium.launch({ executablePath });
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  const [problems, requests] = [[], []];
  page.on("console", (message) => problems.push(message.text())).on("pageerror", (error) => problems.push(error));
  page.on("request", (request) => requests.push(request.url()));
  await page.goto(pathToFileURL(join(out, "report.html")).href);
  return { page, problems, requests };
}

describe.skipIf(!executablePath)("in a browser", () => {
  test("the report stands alone, filters, opens a task, and shows agents' text as text", async () => {
    const { page, problems, requests } = await openReport();
    const visible = () => page.locator(".task:visible > summary code").allTextContents();
    expect(await page.textContent("h1")).toBe(MARKUP);
    expect(await page.textContent(".tiles strong")).toBe("50.0%");
    expect(await page.textContent(".banner")).toContain("2 of 8 trials");

    await page.selectOption("#outcome", "flaky");
    expect(await visible()).toEqual(["flaky"]);
    await page.selectOption("#outcome", "");
    await page.fill("#search", "STEADY");
    expect(await visible()).toEqual(["steady"]);

    await page.click(".map a.flaky");
    const trial = page.locator("#task-1 .trial[open]");
    expect(await page.locator("#task-1 .prompt").innerText()).toBe("flaky");
    expect(await trial.locator("> summary").innerText()).toMatch(/Trial 2\s+Failed/);
    expect(await trial.locator(".verdict .no").innerText()).toContain("message_text");
    expect(await trial.locator(".change.added").innerText()).toMatch(/messages\s+attempt at assertion 1.*img src=x/s);
    expect(await trial.locator(".entry pre").innerText()).toBe(MARKUP);

    expect(await page.locator("img").count()).toBe(0);
    expect(problems).toEqual([]);
    expect(requests).toHaveLength(1);
  });

  test("the report shows the end of a transcript and each kind of change, and separates suites and unscored trials", async () => {
    const out = createTempDirectory();
    const tests = [buildPostTest("hello")];
    const published = await createSuite(tests);
    const repaired = await client.createTestSuite({ ...buildSuite(tests), name: `${published} (repaired)` });
    onTestFinished(() => client.deleteTestSuite(repaired.id));
    const agent = async ({ suite, trial, environment, log }) => {
      if (trial === 2) throw new Error("The model is unavailable");
      if (suite === published) return void (await playSteps(environment, [buildPostStep("hello")]));
      for (let index = 0; index < 400; index++) log("assistant", `step ${index}`);
      log("stdout", `${"noise ".repeat(5000)}last ${MARKUP}`);
      const removal = {
        method: "POST",
        path: "/chat.delete",
        json: { channel: "C01GENERAL99", ts: "1759924800.000300" },
      };
      await playSteps(environment, [...Array.from({ length: 60 }, () => buildPostStep("spam")), removal]);
      const colleague = await client.actAs(environment.environmentId, { service: "slack", userId: "U02NOOR0006" });
      await callSlack(colleague.url, "conversations.create", { name: "by-noor" });
      return `${"long ".repeat(5000)}answer`;
    };
    await runBenchmark({ client, suites: [published, repaired.name], agent, out, trials: 2, retries: 0 });

    const { page } = await openHtmlReport(out);
    expect(await page.locator(".tally").allTextContents()).toEqual(["1/1", "0/1"]);
    expect(await page.locator(".map a").first().getAttribute("title")).toBe("hello: 1 of 1 passed, and 1 not scored");
    expect(await page.locator("table").first().innerText()).toMatch(/100.0%.*\(repaired\)\s+1\s+0.0%/s);
    await page.selectOption("#suite", repaired.name);
    await page.locator(".task:visible > summary", { hasText: "repaired" }).click();
    const trial = page.locator(".task:visible .trial[open]");
    const entries = await trial.locator(".entry pre").allTextContents();
    expect(entries.at(-2).endsWith(`last ${MARKUP}`)).toBe(true);
    expect(entries.at(-1)).toMatch(/^long .*characters omitted.* answer$/s);
    expect(await trial.locator(".change.removed").first().innerText()).toContain("messages");
    expect(await trial.locator(".change", { hasText: "by-noor" }).innerText()).toContain("by user:U02NOOR0006");
    expect(await trial.locator(".omitted").first().innerText()).toMatch(/file: \d+ added\.$/);
    for (const colorScheme of ["light", "dark"]) {
      await page.emulateMedia({ colorScheme });
      expect(await page.evaluate(listLowContrastTexts)).toEqual([]);
    }
  });

  test("junit.xml is well formed, and tells errors from failures", async () => {
    const { page, out } = await openReport();
    const read = (xml) => {
      const root = new DOMParser().parseFromString(xml, "text/xml").documentElement;
      const totals = ["tests", "failures", "errors"].map((name) => root.getAttribute(name));
      const counts = ["testcase", "failure", "error", "parsererror"].map(
        (tag) => root.getElementsByTagName(tag).length,
      );
      return { totals, counts, error: root.querySelector("error").textContent };
    };
    expect(await page.evaluate(read, readFileSync(join(out, "junit.xml"), "utf8"))).toEqual({
      totals: ["8", "3", "2"],
      counts: [8, 3, 2, 0],
      error: `${MARKUP}\uFFFD\uFFFD[31m\uFFFD`,
    });
  });
});
