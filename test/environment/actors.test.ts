import { expect, test } from "vitest";
import { AgentDiff } from "../../src/sdk/client.ts";
import { serverUrl } from "../support/server.ts";
import { callSlack, createMessageSpec, postMessage } from "../support/slack.ts";

const NOOR = "U02NOOR0006";
const client = new AgentDiff({ baseUrl: serverUrl });
const openSlack = (options) => client.openEnv({ templateService: "slack", templateName: "slack_default", ...options });

test("another user's changes and requests are graded only where a spec names that actor", async () => {
  await using env = await openSlack();
  const { url } = await env.actAs({ userId: NOOR });
  expect(await postMessage(url, "Approved")).toMatchObject({ ok: true, message: { user: NOOR } });
  expect((await env.evaluate(createMessageSpec("Approved"))).passed).toBe(false);

  await postMessage(env.environmentUrl, "Thanks");
  const [approved, thanks] = ["Approved", "Thanks"].map((text) => createMessageSpec(text).assertions[0]);
  const requests = [{ operation: "chat.postMessage", expected_count: 1 }];
  expect(await env.evaluate({ closedWorld: true, assertions: [thanks], requests })).toMatchObject({
    passed: true,
    reward: 1,
  });
  expect((await env.evaluate({ assertions: [thanks, { ...approved, actor: `user:${NOOR}` }] })).passed).toBe(true);
  expect((await client.listRequests(env.environmentId)).requests.map(({ actor }) => actor)).toEqual([
    `user:${NOOR}`,
    undefined,
  ]);
});

test("its URL reveals no other, is free of faults, survives a reset, and ends with the environment", async () => {
  const env = await openSlack({ faults: [{ kind: "server_error" }] });
  const { url } = await env.actAs({ userId: NOOR });
  expect(url).not.toContain(env.environmentId);
  expect((await env.actAs({ userId: NOOR })).url).toBe(url);
  await client.resetEnv(env.environmentId);
  const upload = await callSlack(url, "files.getUploadURLExternal", { filename: "a.txt", length: 1 });
  expect(upload.upload_url).toContain(url);

  const [fork] = (await client.forkEnv(env.environmentId)).environments;
  const forkActor = await client.actAs(fork.environmentId, { service: "slack", userId: NOOR });
  await env.close();
  expect((await fetch(`${url}/api/auth.test`)).status).toBe(401);
  expect((await callSlack(forkActor.url, "auth.test")).user_id).toBe(NOOR);
  await client.deleteEnv(fork.environmentId);
});

test("an unknown user or service is rejected by name", async () => {
  await using env = await openSlack();
  await expect(env.actAs({ userId: "U404" })).rejects.toThrow(/no user with the userId "U404"/);
  await expect(env.actAs({ service: "box", userId: NOOR })).rejects.toThrow(/has no box/);
});
