import { expect, test } from "vitest";
import { runConcurrently } from "../support/concurrency.ts";
import { callPlatform, openEnvironment, requestPlatform } from "../support/server.ts";
import { callSlack, postMessage } from "../support/slack.ts";

const SLACK = { templateService: "slack", templateName: "slack_default" };

test.each([
  [{ fault: [] }, 'unknown field "fault"; did you mean "faults"?'],
  [{ ttlSecond: 5 }, 'did you mean "ttlSeconds"?'],
  [{ impersonate_user_id: "U1" }, 'did you mean "impersonateUserId"?'],
  [{ templates: [{ ...SLACK, impersonateEmal: "a@example.com" }] }, 'did you mean "impersonateEmail"?'],
])("initEnv rejects a misspelt field: %j", async (fields, message) => {
  const { status, body } = await callPlatform("POST", "/initEnv", { ...SLACK, ...fields });
  expect([status, body.detail]).toEqual([400, expect.stringContaining(message)]);
});

test("initEnv ignores an unrelated field, and a misspelt one that is null", async () => {
  const { url } = await openEnvironment("slack", "slack_default", { metadata: { trial: 1 }, fault: null });
  expect((await callSlack(url, "auth.test")).ok).toBe(true);
});

test.each([
  ["2027-01-31 09:00", "2027-01-31T09:00:00.000Z"],
  ["2027-01-31T09:00:00+0100", "2027-01-31T08:00:00.000Z"],
  [" 2027-01-31 09:00:00.250 -05 ", "2027-01-31T14:00:00.250Z"],
  ["2027-01-31t09:00z", "2027-01-31T09:00:00.000Z"],
  ["2027-01-31 09:00:00 UTC", "2027-01-31T09:00:00.000Z"],
  ["2027-01-31", "2027-01-31T00:00:00.000Z"],
])("the clock %j is %s", async (clock, expected) => {
  expect((await openEnvironment("slack", "slack_default", { clock })).clock).toBe(expected);
});

test.each(["2027-02-30 09:00", "01/02/2027", "2027-01-31 25:00"])("the clock %j is rejected", async (clock) => {
  const { status, body } = await callPlatform("POST", "/initEnv", { ...SLACK, clock });
  expect([status, body.detail]).toEqual([400, expect.stringContaining("expected a time such as")]);
});

test("a clock that follows real time can be advanced by 0 seconds", async () => {
  const { advanceClock } = await openEnvironment("slack", "slack_default");
  await expect(runConcurrently(800, 4, () => advanceClock(0))).resolves.toBeUndefined();
});

test("afterSnapshot does not depend on earlier environments of the same object", async () => {
  const readAfterSnapshot = async () => {
    const { id, url, runId } = await openEnvironment("slack", "slack_default");
    await postMessage(url, "One write");
    const { afterSnapshot } = await requestPlatform("POST", "/diffRun", { runId });
    await requestPlatform("DELETE", `/env/${id}`);
    return afterSnapshot;
  };
  expect([await readAfterSnapshot(), await readAfterSnapshot()]).toEqual(["after_00000001", "after_00000001"]);
});

test("setTtl moves the expiry in both directions, and a fork inherits the new TTL", async () => {
  const { id, url } = await openEnvironment("slack", "slack_default", { ttlSeconds: 600 });
  const startTime = Date.now();
  const { expiresAt } = await requestPlatform("PUT", `/env/${id}/ttl`, { ttlSeconds: 7200 });
  expect(Date.parse(expiresAt)).toBeGreaterThanOrEqual(startTime + 7_200_000);
  const { environments } = await requestPlatform("GET", "/env?limit=1000");
  expect(environments.find(({ environmentId }) => environmentId === id).expiresAt).toBe(expiresAt);

  const [fork] = (await requestPlatform("POST", `/env/${id}/fork`)).environments;
  expect(Date.parse(fork.expiresAt) - Date.parse(fork.createdAt)).toBe(7_200_000);
  await requestPlatform("DELETE", `/env/${fork.environmentId}`);

  await requestPlatform("PUT", `/env/${id}/ttl`, { ttlSeconds: 1 });
  await expect.poll(async () => (await callSlack(url, "auth.test")).error, { timeout: 20_000 }).toMatch("has expired");
  expect((await callPlatform("PUT", `/env/${id}/ttl`, { ttlSeconds: 60 })).status).toBe(410);
});
