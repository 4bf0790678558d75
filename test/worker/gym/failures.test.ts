import { expect, test } from "vitest";
import { startHostedWorker } from "../../support/hosted.ts";
import { connectOpenEnv, createResponse, NemoClient } from "../../support/trainer.ts";
import { createTask } from "./support.ts";

const DOWNLOAD = { path: "/2.0/files/3003/content" };

test("a storage failure during a tool call masks the episode in both protocols", async () => {
  const worker = await startHostedWorker();
  try {
    const expected_output = { assertions: [{ diff_type: "added", entity: "box_comments" }] };
    const { test_id } = await createTask(worker.client, { seed_template: "box_starter", expected_output });
    const gym = new NemoClient(worker.url);
    await gym.post("seed_session", { test_id });
    using env = await connectOpenEnv(worker.url);
    await env.send("reset", { test_id });
    expect((await gym.post("send_request", DOWNLOAD)).json().status).toBe(200);

    await worker.setFaults({ readError: "Network connection lost." });
    expect((await gym.post("send_request", DOWNLOAD)).status).toBe(503);
    expect((await env.callTool("send_request", DOWNLOAD)).code).toBe("EXECUTION_ERROR");
    await worker.setFaults({});
    const verified = (await gym.post("verify", { response: createResponse() })).json();
    expect(verified).toMatchObject({ mask_sample: true, failure_kind: "environment_server_failed" });
  } finally {
    await worker.dispose();
  }
}, 120_000);

test("a replica's 500 does not mask an unsolved episode", async () => {
  const worker = await startHostedWorker();
  try {
    const expected_output = { assertions: [{ diff_type: "added", entity: "labels" }] };
    const { test_id } = await createTask(worker.client, { seed_template: "gmail_starter", expected_output });
    const gym = new NemoClient(worker.url);
    await gym.post("seed_session", { test_id });
    await worker.setFaults({ readError: "Network connection lost." });
    const request = { path: "/gmail/v1/users/me/messages/199a0c9e33f60006?format=raw" };
    expect((await gym.post("send_request", request)).json().status).toBe(500);
    await worker.setFaults({});
    const verified = (await gym.post("verify", { response: createResponse() })).json();
    expect(verified.reward).toBe(0);
    expect(verified.mask_sample).toBeFalsy();
  } finally {
    await worker.dispose();
  }
}, 120_000);
