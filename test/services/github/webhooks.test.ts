import { Octokit } from "@octokit/rest";
import { verify } from "@octokit/webhooks-methods";
import { expect, test } from "vitest";
import { deliverPendingEvents, openEnv, startReceiver } from "../../support/events.ts";

const repo = { owner: "tidepool", repo: "booking" };
const log = { ...console, info() {}, debug() {}, error() {} };

async function openGitHub(impersonateUserId = "101") {
  const env = await openEnv("github", "github_starter", { impersonateUserId });
  const octokit = new Octokit({ baseUrl: env.environmentUrl, auth: "any", log });
  const createWebhook = async (events, config) =>
    (await octokit.repos.createWebhook({ ...repo, events, config: { url: "https://hooks.example/a", ...config } }))
      .data;
  return { env, octokit, createWebhook };
}

test("Octokit verifies each delivery, as JSON and as a form, and the registered address is never called", async () => {
  const { env, octokit, createWebhook } = await openGitHub();
  const registered = await startReceiver();
  await createWebhook(["issues"], { url: registered.url, secret: "s1", content_type: "json" });
  await createWebhook(["issues"], { secret: "s1" });
  await octokit.issues.create({ ...repo, title: "Crash in café mode" });
  const requests = await deliverPendingEvents(env);
  expect(requests.map(({ headers }) => headers["x-github-event"])).toEqual(["ping", "ping", "issues", "issues"]);
  for (const { body, headers } of requests) {
    const signature = headers["x-hub-signature-256"];
    expect([await verify("s1", body, signature), await verify("s2", body, signature)]).toEqual([true, false]);
  }
  const payload = JSON.parse(requests[2].body);
  expect(payload).toMatchObject({ action: "opened", issue: { title: "Crash in café mode" }, sender: { id: 101 } });
  expect(JSON.parse(new URLSearchParams(requests[3].body).get("payload"))).toEqual(payload);
  expect((await octokit.request(payload.issue.url)).data.title).toBe("Crash in café mode");
  expect(registered.requests).toEqual([]);
});

test("a pull request's life is a series of events, without those of a pending review", async () => {
  const { env, octokit, createWebhook } = await openGitHub();
  await createWebhook(["*"]);
  const { sha } = (await octokit.repos.getCommit({ ...repo, ref: "main" })).data;
  const addFile = (path) =>
    octokit.repos.createOrUpdateFileContents({ ...repo, branch: "fix", path, message: "Add", content: btoa("a\n") });
  await octokit.git.createRef({ ...repo, ref: "refs/heads/fix", sha });
  await addFile("a.txt");
  const { number } = (await octokit.pulls.create({ ...repo, title: "Fix", head: "fix", base: "main" })).data;
  const pull = { ...repo, pull_number: number, issue_number: number };
  await addFile("b.txt");
  await octokit.issues.addLabels({ ...pull, labels: ["bug"] });
  const review = await octokit.pulls.createReview({ ...pull, comments: [{ path: "a.txt", line: 1, body: "Why?" }] });
  const comment = await octokit.issues.createComment({ ...pull, body: "Ready" });
  await octokit.issues.deleteComment({ ...repo, comment_id: comment.data.id });
  await octokit.pulls.submitReview({ ...pull, review_id: review.data.id, event: "COMMENT" });
  await octokit.pulls.update({ ...pull, title: "Fix it" });
  await octokit.pulls.merge(pull);
  await octokit.repos.createRelease({ ...repo, tag_name: "v9" });

  const { events } = await env.listEvents();
  expect(events.map(({ type }) => type)).toEqual(
    `ping create push push pull_request.opened push pull_request.synchronize pull_request.labeled issue_comment.created
    issue_comment.deleted pull_request_review.submitted pull_request_review_comment.created pull_request.edited push
    pull_request.closed create push release.created release.published release.released`.split(/\s+/),
  );
  const findPayload = (type) => events.findLast((event) => event.type === type).payload;
  expect(events[3].payload).toMatchObject({ ref: "refs/heads/fix", before: sha, commits: [{ added: ["a.txt"] }] });
  expect(findPayload("pull_request.opened").pull_request).toMatchObject({ title: "Fix", commits: 1, merged: false });
  expect(findPayload("pull_request.labeled").label.name).toBe("bug");
  expect(findPayload("pull_request.edited").changes).toEqual({ title: { from: "Fix" } });
  expect(findPayload("pull_request.closed").pull_request.merged).toBe(true);
});

test("only an admin manages webhooks, an inactive one gets nothing, and one that was removed again is a side effect", async () => {
  await expect((await openGitHub("106")).createWebhook(["push"])).rejects.toMatchObject({ status: 403 });
  const { env, octokit, createWebhook } = await openGitHub();
  const { id: hook_id, config } = await createWebhook(["push"], { secret: "s" });
  expect(config.secret).toBe("********");
  await expect(createWebhook(["push"])).rejects.toThrow("Hook already exists");
  await expect(createWebhook(["pushes"])).rejects.toMatchObject({ status: 422 });
  await octokit.repos.testPushWebhook({ ...repo, hook_id });
  const { data } = await octokit.repos.updateWebhook({ ...repo, hook_id, add_events: ["issues"], active: false });
  expect(data.events).toEqual(["push", "issues"]);
  await octokit.issues.create({ ...repo, title: "Quiet" });
  expect((await env.listEvents()).events.map(({ type }) => type)).toEqual(["ping", "push"]);

  await octokit.repos.deleteWebhook({ ...repo, hook_id });
  const verdict = await env.evaluate({
    closedWorld: true,
    assertions: [{ diff_type: "added", entity: "github_issues" }],
  });
  expect(verdict).toMatchObject({ passed: false, transientEffects: [{ sideEffect: true }] });
});
