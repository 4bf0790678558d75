import { readFileSync } from "node:fs";
import { Miniflare } from "miniflare";
import { expect, onTestFinished, test } from "vitest";
import { createRuntimeOptions } from "../../../src/server/runtime-options.ts";
import { createTempDirectory } from "../../support/command.ts";
import { callPlatform, requestPlatform } from "../../support/server.ts";
import { createMessageSpec, postMessage } from "../../support/slack.ts";

const SLACK = { templateService: "slack", templateName: "slack_default" };

test("a release with other tables ends live environments, keeps their results and deletes their objects", async () => {
  const release = readFileSync("dist/worker.js", "utf8");
  const next = release.replace(/JSON\.stringify\(\[\w+, this\.tables\]\)/, '"other tables"');
  expect(next === release).toBe(false);
  const data = createTempDirectory();
  const options = (contents) => createRuntimeOptions({ modules: { "worker.js": contents }, data });
  const runtime = new Miniflare(options(release));
  onTestFinished(() => runtime.dispose());
  let url = (await runtime.ready).origin;
  const api = (method, path, body) => requestPlatform(method, path, body, { url });

  const [live, idle] = [await api("POST", "/initEnv", SLACK), await api("POST", "/initEnv", SLACK)];
  await api("DELETE", `/env/${idle.environmentId}`);
  await api("GET", "/env");
  const { runId } = await api("POST", "/startRun", { envId: live.environmentId });
  await postMessage(url + live.environmentUrl, "Before");
  await api("POST", "/evaluateRun", { runId, expectedOutput: createMessageSpec("Before") });

  await runtime.setOptions(options(next));
  url = (await runtime.ready).origin;
  const fresh = await api("POST", "/initEnv", SLACK);
  expect((await postMessage(url + fresh.environmentUrl, "After")).ok).toBe(true);
  expect((await callPlatform("GET", `/env/${live.environmentId}`, undefined, { url })).body.detail).toMatch("expired");

  // Left idle, they would be offered to each new environment again, and reject it again.
  const d1 = await runtime.getD1Database("CATALOGUE");
  const objects = () => d1.prepare("SELECT count(*) AS count FROM objects").first("count");
  await expect.poll(objects, { timeout: 20_000, interval: 250 }).toBe(1);
  expect((await api("GET", `/results/${runId}`)).status).toBe("passed");

  // Only the catalogue still knows how they ended.
  const getDetail = async ({ environmentId }) =>
    (await callPlatform("GET", `/env/${environmentId}`, undefined, { url })).body.detail;
  expect(await getDetail(live)).toMatch("has expired");
  expect((await postMessage(url + live.environmentUrl, "Late")).error).toMatch("has expired");
  expect(await getDetail(idle)).toMatch("has been deleted");
});
