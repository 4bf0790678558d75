import { isValidSlackRequest } from "@slack/bolt";
import { expect, test } from "vitest";
import { runCommand, startCommand } from "../support/command.ts";
import { client, createSlackStep, openEnv, startReceiver, waitUntil } from "../support/events.ts";
import { serverUrl } from "../support/server.ts";
import { GENERAL } from "../support/slack.ts";

const openSlack = () => openEnv("slack", "slack_default", { clock: "2020-01-01T00:00:00Z" });
const post = (text) => createSlackStep("chat.postMessage", { channel: GENERAL, text });
const getText = ({ body }) => JSON.parse(body).event.text;

test("events arrive in order, and a failed one is retried by the vendor's rules before the next", async () => {
  const env = await openSlack();
  await env.play(["flaky", "broken", "declined"].map(post));
  const { url, requests } = await startReceiver((request, index) => {
    const text = getText(request);
    if (text === "declined") return { status: 500, headers: { "x-slack-no-retry": "1" } };
    return { status: text === "broken" || index === 0 ? 503 : 200 };
  });
  await using _listener = await env.listen({ forwardTo: url, maxRetryDelayMs: 0 });
  await env.play([post("last")]);
  await waitUntil(() => expect(requests.map(getText)).toContain("last"));
  const attempts = requests.map((request) => `${getText(request)} ${request.headers["x-slack-retry-num"] ?? 0}`);
  expect(attempts.join()).toBe("flaky 0,flaky 1,broken 0,broken 1,broken 2,broken 3,declined 0,last 0");
  expect(requests[1].headers["x-slack-retry-reason"]).toBe("http_error");
});

test("a listener continues after a reset, a later one gets only what is pending, and both end cleanly", async () => {
  const env = await openSlack();
  const { url, requests } = await startReceiver();
  const first = await env.listen({ forwardTo: url });
  await env.play([post("a"), post("b")]);
  await waitUntil(() => expect(requests).toHaveLength(2));
  await client.resetEnv(env.environmentId);
  await env.play([post("c")]);
  await waitUntil(() => expect(requests).toHaveLength(3));
  await first.close();
  await env.play([post("d")]);
  const second = await env.listen({ forwardTo: url });
  await waitUntil(() => expect(requests.map(getText)).toEqual(["a", "b", "c", "d"]));
  await env.close();
  await second.closed;
});

test("the command forwards with a valid signature under a fixed clock, and exits when the environment ends", async () => {
  const env = await openSlack();
  const { url, requests } = await startReceiver();
  const target = ["listen", "--url", serverUrl, "--env", env.environmentId];
  const command = startCommand([...target, "--forward-to", url, "--secret", "s3cret"]);
  await env.play([post("héllo")]);
  await waitUntil(() => expect(command.output.stdout).toBe("1 slack message: 200\n"));
  const [{ body, headers }] = requests;
  const timestamp = Number(headers["x-slack-request-timestamp"]);
  const request = { body, headers: { ...headers, "x-slack-request-timestamp": timestamp } };
  expect(["s3cret", "other"].map((signingSecret) => isValidSlackRequest({ ...request, signingSecret }))).toEqual([
    true,
    false,
  ]);

  const rejected = await runCommand([...target, "--forward-to", "localhost:3000"]);
  expect(rejected.stderr).toContain('cannot forward to "localhost:3000"');
  await env.close();
  expect((await command.finished).code).toBe(0);
});
