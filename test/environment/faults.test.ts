import { LogLevel, WebClient } from "@slack/web-api";
import { expect, test } from "vitest";
import { routes } from "../../src/protocol/routes.ts";
import { callPlatform, openEnvironment, requestPlatform } from "../support/server.ts";
import { callSlack, createMessageSpec, GENERAL, getAddedTexts, postMessage } from "../support/slack.ts";

const open = (faults, options) => openEnvironment("slack", "slack_default", { faults, ...options });
const listRequests = async (id, query = "") => (await requestPlatform("GET", `/env/${id}/requests${query}`)).requests;

async function getStatuses(url, count) {
  const seen = [];
  while (seen.length < count) {
    const response = await fetch(`${url}/auth.test`);
    await response.arrayBuffer();
    seen.push(response.status);
  }
  return seen;
}

test("@slack/web-api waits out a rate limit, and posts once", async () => {
  const { id, url, diff } = await open([{ kind: "rate_limit", operation: "chat.*", count: 1 }]);
  const client = new WebClient("xoxb-any", {
    slackApiUrl: `${url}/api/`,
    logLevel: LogLevel.ERROR,
    retryConfig: { retries: 2, minTimeout: 1 },
  });
  await client.chat.postMessage({ channel: GENERAL, text: "patient" });
  expect(getAddedTexts(await diff())).toEqual(["patient"]);
  expect(await listRequests(id)).toMatchObject([{ status: 429, fault: "rate_limit", changeCount: 0 }, { status: 200 }]);
});

test.each([
  ["slack", "slack_default", "/auth.test", undefined, /ratelimited/],
  ["linear", "linear_starter", "/graphql", '{"query":"{viewer{id}}"}', /RATELIMITED/],
  ["box", "box_starter", "/2.0/users/me", undefined, /rate_limit_exceeded/],
  ["calendar", "calendar_starter", "/colors", undefined, /rateLimitExceeded/],
])("%s words a rate limit as its vendor does", async (service, template, path, body, wording) => {
  const faults = [
    { kind: "rate_limit", retryAfterSeconds: 7, count: 1 },
    { kind: "server_error", status: 503 },
  ];
  const { url } = await openEnvironment(service, template, { faults });
  const call = () => fetch(url + path, { method: body ? "POST" : "GET", body });
  const limited = await call();
  expect(limited.headers.get("retry-after")).toBe("7");
  expect(await limited.text()).toMatch(wording);
  expect((await call()).status).toBe(503);
});

test("a lost reply hides a write that succeeded, and spares reads", async () => {
  const { url, diff } = await open([{ kind: "lost_reply", count: 1 }]);
  expect((await callSlack(url, "auth.test")).ok).toBe(true);
  expect((await postMessage(url, "twice")).ok).toBe(false);
  expect((await postMessage(url, "twice")).ok).toBe(true);
  expect(getAddedTexts(await diff())).toEqual(["twice", "twice"]);
});

test("faults are chosen by count, start again at a reset, and can be turned off", async () => {
  const { id, url } = await open([{ kind: "server_error", status: 502, after: 1, count: 2 }]);
  expect(await getStatuses(url, 4)).toEqual([200, 502, 502, 200]);
  await requestPlatform("POST", `/env/${id}/reset`);
  expect(await getStatuses(url, 2)).toEqual([200, 502]);
  await requestPlatform("PUT", `/env/${id}/faults`, { faults: [] });
  expect(await getStatuses(url, 1)).toEqual([200]);
});

test("faults by probability follow the seed", async () => {
  const draw = async (seed) =>
    getStatuses((await open([{ kind: "server_error", probability: 0.5 }], { seed })).url, 30);
  const first = await draw(1);
  expect(new Set(first)).toEqual(new Set([200, 500]));
  expect(await draw(1)).toEqual(first);
  expect(await draw(2)).not.toEqual(first);
});

test("a delay holds up only its own call", async () => {
  const { id, url } = await open([{ kind: "delay", operation: "chat.postMessage", delayMs: 1500 }]);
  await Promise.all([postMessage(url, "slow"), callSlack(url, "auth.test")]);
  expect(await listRequests(id)).toMatchObject([{ operation: "auth.test" }, { fault: "delay", changeCount: 1 }]);
});

test("a rule that could never fire is refused", async () => {
  const { id } = await open([]);
  const getRejection = async (rule) =>
    (await callPlatform("PUT", `/env/${id}/faults`, { faults: [{ kind: "delay", ...rule }] })).body.detail;
  expect(await getRejection({ operation: "chat.postmessage" })).toMatch(/did you mean "chat.postMessage"/);
  expect(await getRejection({ service: "box" })).toMatch(/has no box/);
  expect(await getRejection({ chance: 1 })).toMatch(/chance/);
});

test("the log has each call with the rows it changed, and no credentials", async () => {
  const { id, url, runId, evaluate } = await open([]);
  const headers = { authorization: "Bearer hush-1" };
  await fetch(`${url}/auth.test?token=hush-2`, { headers });
  await fetch(`${url}/chat.postMessage`, {
    method: "POST",
    body: new URLSearchParams({ token: "hush-3", channel: "nowhere", text: "x" }),
  });
  const { ts } = await callSlack(url, "chat.postMessage", {
    token: "hush-4",
    channel: GENERAL,
    text: "long ".repeat(800),
    attachments: [{ text: "long ".repeat(800) }],
  });

  const { requests } = routes.listRequests.response.parse(await requestPlatform("GET", `/env/${id}/requests`));
  expect(JSON.stringify(requests)).not.toContain("hush");
  expect(requests).toMatchObject([
    { sequence: 1, operation: "auth.test", method: "GET", refused: false, changes: [] },
    { sequence: 2, status: 200, refused: true, responseBody: expect.stringContaining("channel_not_found") },
    { sequence: 3, changes: [{ service: "slack", table: "messages", type: "insert", key: { message_id: ts } }] },
  ]);
  expect(requests[2].requestBody.length).toBeLessThan(4200);

  const page = await requestPlatform("GET", `/env/${id}/requests?limit=2`);
  expect([...page.requests, ...(await listRequests(id, `?cursor=${page.nextCursor}`))]).toEqual(requests);
  await evaluate(createMessageSpec("x"));
  await requestPlatform("DELETE", `/env/${id}`);
  expect((await requestPlatform("GET", `/results/${runId}`)).requests).toEqual(requests);
});

test("the log keeps the latest thousand calls", async () => {
  const { id, url } = await open([]);
  await Promise.all(Array.from({ length: 5 }, () => getStatuses(url, 202)));
  const requests = await listRequests(id, "?limit=1000");
  expect([requests.length, requests[0].sequence, requests.at(-1).sequence]).toEqual([1000, 11, 1010]);
});
