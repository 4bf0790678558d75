import { once } from "node:events";
import { Agent, request } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { openEnvironment, requestPlatform, serverUrl } from "../../support/server.ts";

const MB = 1024 * 1024;

/** Posts on one kept-alive connection. */
function createConnection() {
  const agent = new Agent({ keepAlive: true, maxSockets: 1 });
  onTestFinished(() => agent.destroy());
  return async (url, body) => {
    const outgoing = request(url, { method: "POST", agent }).end(body);
    const [[response]] = await Promise.all([once(outgoing, "response"), once(outgoing, "finish")]);
    await response.toArray();
    return { status: response.statusCode, reused: outgoing.reusedSocket };
  };
}

test("a request that is rejected unread leaves its connection usable", async () => {
  const [live, dead] = [
    await openEnvironment("slack", "slack_default"),
    await openEnvironment("slack", "slack_default"),
  ];
  await requestPlatform("DELETE", `/env/${dead.id}`);
  const send = createConnection();
  for (const [url, bytes, status] of [
    [`${dead.url}/api/chat.postMessage`, 20, 401],
    [`${serverUrl}/api/env/${live.id}/services/box/2.0/folders`, 20, 404],
    [`${serverUrl}/api/env/unknown/services/slack/api/chat.postMessage`, MB, 401],
    [serverUrl + dead.mcpUrl, MB, 410],
    [`${serverUrl}/api/platform/health`, MB, 405],
    [`${live.url}/api/chat.postMessage`, 3 * MB, 413],
    [`${serverUrl}/api/platform/initEnv`, 9 * MB, 413],
  ]) {
    expect((await send(url, Buffer.alloc(bytes))).status, url).toBe(status);
    expect(await send(`${live.url}/api/auth.test`, "{}"), url).toEqual({ status: 200, reused: true });
  }
});

const FORM = { "content-type": "multipart/form-data; boundary=B" };
const FORM_START = '--B\r\nContent-Disposition: form-data; name="file"; filename="a"\r\n\r\nhello';

test.each([
  ["box", "box_starter", "/2.0/folders", {}],
  ["box", "box_starter", "/2.0/files/content", FORM],
  ["slack", "slack_default", "/upload/v1/F1", {}],
])(
  "a caller that disconnects during its body is rejected, and is no server error: %s %s %s",
  async (service, name, path, type) => {
    const env = await openEnvironment(service, name);
    const outgoing = request(env.url + path, { method: "POST", headers: { ...type, "content-length": 9000 } });
    outgoing.on("error", () => undefined).write(FORM_START);
    // Once a later request has been answered, this one is under way.
    await env.diff();
    await env.diff();
    outgoing.destroy();
    await expect
      .poll(async () => (await requestPlatform("GET", `/env/${env.id}/requests`)).requests[0]?.responseBody, {
        timeout: 20_000,
      })
      .toContain("cut off before its end");
    expect(await env.diff()).toEqual({ inserts: [], updates: [], deletes: [] });
  },
);

test("a form that ends inside a file is rejected as malformed", async () => {
  const { url } = await openEnvironment("box", "box_starter");
  const response = await fetch(`${url}/2.0/files/content`, { method: "POST", headers: FORM, body: FORM_START });
  expect((await response.json()).message).toContain("malformed multipart body");
});

test("the log blanks credentials however they are spelt or nested, and nothing else", async () => {
  const env = await openEnvironment("slack", "slack_default");
  const bodies = (value) => [
    JSON.stringify({ accessToken: value, api_key: value, "x-client-secret": value, text: "kept" }),
    JSON.stringify({ metadata: JSON.stringify({ token: value, text: "kept" }), channel: "kept" }),
    JSON.stringify({ query: `mutation { webhookCreate(input: { secret: "${value}", label: "kept" }) { success } }` }),
    JSON.stringify({ text: `https://example.com/?token=${value} kept`, channel: "kept" }),
    `slack_bot_token=${value}&metadata=%7B%22password%22%3A+%22${value}%22%7D&text=kept`,
    `--B\r\n\r\nGET /colors?key=${value} HTTP/1.1\r\nAuthorization: ${value}\r\nAccept: kept\r\n\r\n--B--`,
    JSON.stringify({ text: "Your password:", pageToken: "kept", nextSyncToken: "kept", key: "kept" }),
  ];
  for (const body of bodies("hunter2")) await fetch(`${env.url}/api/api.test`, { method: "POST", body });
  const { requests } = await requestPlatform("GET", `/env/${env.id}/requests`);
  expect(requests.map(({ requestBody }) => requestBody)).toEqual(bodies("[redacted]"));
});
