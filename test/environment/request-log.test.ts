import { expect, test } from "vitest";
import { runConcurrently } from "../support/concurrency.ts";
import { openEnvironment, requestPlatform } from "../support/server.ts";
import { callSlack, createMessageSpec, postMessage } from "../support/slack.ts";

test("a full log evicts reads, keeps the run's write, and says that it is truncated", async () => {
  const { id, url, runId, evaluate } = await openEnvironment("slack", "slack_default");
  const listFirstPage = () => requestPlatform("GET", `/env/${id}/requests?limit=2`);
  await postMessage(url, "The only write");
  expect((await listFirstPage()).truncated).toBe(false);

  await runConcurrently(1005, 8, () => callSlack(url, "auth.test"));
  expect(await listFirstPage()).toMatchObject({ truncated: true, requests: [{ sequence: 1 }, { sequence: 7 }] });
  await evaluate(createMessageSpec("The only write"));
  const { requests, requestsTruncated } = await requestPlatform("GET", `/results/${runId}`);
  expect([requests.length, requests[0].operation, requestsTruncated]).toEqual([1001, "chat.postMessage", true]);
});
