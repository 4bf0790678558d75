import { execFileSync } from "node:child_process";
import { Octokit } from "@octokit/rest";
import { expect, test } from "vitest";
import { openEnvironment } from "../../support/server.ts";

const repo = { owner: "tidepool", repo: "booking" };
const getData = async (request) => (await request).data;
const hashWithGit = (type, input) =>
  execFileSync("git", ["hash-object", "-t", type, "--stdin"], { input }).toString().trim();

async function openGitHub(options) {
  const environment = await openEnvironment("github", "github_starter", options);
  return {
    environment,
    octokit: new Octokit({
      baseUrl: environment.url,
      auth: "any",
      log: { ...console, info() {}, debug() {}, error() {} },
    }),
  };
}

test("accounts and roles", async () => {
  const { octokit } = await openGitHub({ impersonateUserId: "106" });
  expect((await getData(octokit.users.getAuthenticated())).login).toBe("sam-l");
  expect(await getData(octokit.orgs.listMembers({ org: "tidepool", role: "admin" }))).toHaveLength(2);
  expect(await getData(octokit.repos.getCollaboratorPermissionLevel({ ...repo, username: "sam-l" }))).toMatchObject({
    role_name: "triage",
  });
  await expect(octokit.pulls.merge({ ...repo, pull_number: 7 })).rejects.toMatchObject({ status: 403 });
});

test("issues, paging, ETags and search", async () => {
  const { octokit } = await openGitHub();
  const { number: issue_number } = await getData(
    octokit.issues.create({ ...repo, title: "Invoices crash", labels: ["bug"], milestone: 1 }),
  );
  await octokit.reactions.createForIssue({ ...repo, issue_number, content: "eyes" });
  const { data, headers } = await octokit.issues.get({ ...repo, issue_number });
  expect(data).toMatchObject({ reactions: { eyes: 1 }, milestone: { open_issues: 2 } });
  await expect(
    octokit.issues.get({ ...repo, issue_number, headers: { "if-none-match": headers.etag } }),
  ).rejects.toMatchObject({ status: 304 });
  const listed = await octokit.paginate(octokit.issues.listForRepo, { ...repo, per_page: 2 });
  expect(listed.map(({ number }) => number)).toEqual([10, 9, 8, 7, 5, 4, 3, 2, 1]);
  const search = async (q) =>
    (await getData(octokit.search.issuesAndPullRequests({ q }))).items.map(({ number }) => number);
  expect(await search("invoice label:bug no:assignee")).toEqual([10]);
  expect(await search("is:pr review:approved status:success")).toEqual([7]);
});

test("Git objects have Git's SHAs, and a file's change is in the diff", async () => {
  const { octokit, environment } = await openGitHub();
  const blob = await getData(octokit.git.createBlob({ ...repo, content: "é\n" }));
  expect(blob.sha).toBe(hashWithGit("blob", "é\n"));
  const tree = await getData(
    octokit.git.createTree({ ...repo, tree: [{ path: "a.txt", mode: "100644", sha: blob.sha }] }),
  );
  expect(tree.sha).toBe(
    hashWithGit("tree", Buffer.concat([Buffer.from("100644 a.txt\0"), Buffer.from(blob.sha, "hex")])),
  );
  const author = { name: "A", email: "a@example.com", date: "1970-01-02T00:00:00Z" };
  const commit = await getData(octokit.git.createCommit({ ...repo, message: "Add", tree: tree.sha, author }));
  const signature = "A <a@example.com> 86400 +0000";
  expect(commit.sha).toBe(
    hashWithGit("commit", `tree ${tree.sha}\nauthor ${signature}\ncommitter ${signature}\n\nAdd`),
  );
  await octokit.repos.createOrUpdateFileContents({ ...repo, path: "docs/a.md", message: "Add", content: btoa("Text") });
  expect((await environment.diff()).inserts).toContainEqual(
    expect.objectContaining({ branch: "main", path: "docs/a.md", text: "Text" }),
  );
});

test("merges, conflicts, statuses and releases", async () => {
  const { octokit } = await openGitHub();
  expect(await getData(octokit.pulls.get({ ...repo, pull_number: 8 }))).toMatchObject({
    mergeable: false,
    mergeable_state: "dirty",
  });
  await expect(octokit.pulls.merge({ ...repo, pull_number: 8 })).rejects.toMatchObject({ status: 405 });
  const { sha } = await getData(octokit.pulls.merge({ ...repo, pull_number: 7, merge_method: "rebase" }));
  expect((await getData(octokit.issues.get({ ...repo, issue_number: 2 }))).state).toBe("closed");
  await octokit.repos.createCommitStatus({ ...repo, sha, state: "success" });
  await octokit.repos.createRelease({ ...repo, tag_name: "v2" });
  expect((await getData(octokit.repos.getCombinedStatusForRef({ ...repo, ref: "v2" }))).state).toBe("success");
  expect(await getData(octokit.repos.compareCommitsWithBasehead({ ...repo, basehead: "v1.4.0...v2" }))).toMatchObject({
    ahead_by: 2,
    files: [{ filename: "config.yaml" }, { filename: "src/refunds.js" }],
  });
});

test("nested GraphQL connections apply their filters and order", async () => {
  const { octokit } = await openGitHub();
  await octokit.issues.createComment({ ...repo, issue_number: 7, body: "Latest" });
  await octokit.issues.setLabels({ ...repo, issue_number: 7, labels: ["zeta", "alpha"] });
  const { repository } =
    await octokit.graphql(`{ repository(owner: "tidepool", name: "booking") { pullRequest(number: 7) {
    approved: reviews(states: APPROVED, author: "dferrer") { totalCount }
    dismissed: reviews(states: DISMISSED) { totalCount }
    byGhost: reviews(author: "ghost") { totalCount }
    comments(first: 1, orderBy: { field: UPDATED_AT, direction: DESC }) { nodes { body } }
    labels(first: 2, orderBy: { field: NAME, direction: ASC }) { nodes { name } }
  } } }`);
  expect(repository.pullRequest).toEqual({
    approved: { totalCount: 1 },
    dismissed: { totalCount: 0 },
    byGhost: { totalCount: 0 },
    comments: { nodes: [{ body: "Latest" }] },
    labels: { nodes: [{ name: "alpha" }, { name: "zeta" }] },
  });
});
