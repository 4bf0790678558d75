import type { Sample, Step, Workload } from "../workload.ts";

const REPOSITORY = "/repos/acme/app";
const key = { repository_id: "10" };

/** @param route Such as `GET ~/labels`, where `~` is the repository's path. */
function createStep(route: string, json?: unknown, save?: Step["save"]): Step {
  const [method, target = ""] = route.replace("~", REPOSITORY).split(" ");
  const [path = "", query] = target.split("?");
  return {
    method,
    path,
    json,
    save,
    query: query ? Object.fromEntries(new URLSearchParams(query)) : undefined,
  } as Step;
}

const createSample = (name: string, route: string, json?: unknown, ...setup: Step[]): Sample => ({
  name,
  step: createStep(route, json),
  setup,
});

const readHead = createStep("GET ~/commits/feature", undefined, { sha: "sha", tree: "commit.tree.sha" });
const readBlob = createStep("GET ~/contents/README.md", undefined, { blob: "sha" });
const [text, heart] = [{ body: "Text" }, { content: "heart" }];

/** Each line is an operation's name and a route that needs no body and no setup. */
const SIMPLE_SAMPLES = `users.getAuthenticated GET /user
users.getByUsername GET /users/bob
orgs.listForAuthenticatedUser GET /user/orgs
orgs.get GET /orgs/acme
orgs.listMembers GET /orgs/acme/members
repos.listCollaborators GET ~/collaborators
repos.checkCollaborator GET ~/collaborators/bob
repos.getCollaboratorPermissionLevel GET ~/collaborators/bob/permission
repos.addCollaborator PUT ~/collaborators/ann
repos.removeCollaborator DELETE ~/collaborators/bob
repos.listForAuthenticatedUser GET /user/repos
repos.listForUser GET /users/acme/repos
repos.listForOrg GET /orgs/acme/repos
repos.get GET ~
repos.delete DELETE /repos/acme/old
repos.getAllTopics GET ~/topics
repos.getContent GET ~/contents/README.md
repos.getReadme GET ~/readme
repos.listBranches GET ~/branches
repos.getBranch GET ~/branches/feature
repos.listTags GET ~/tags
repos.listCommits GET ~/commits?path=README.md
repos.getCombinedStatusForRef GET ~/commits/feature/status
repos.listCommitStatusesForRef GET ~/commits/feature/statuses
repos.getCommit GET ~/commits/feature
repos.compareCommits GET ~/compare/main...feature
repos.listReleases GET ~/releases
repos.getLatestRelease GET ~/releases/latest
repos.getReleaseByTag GET ~/releases/tags/v1
repos.getRelease GET ~/releases/80
repos.deleteRelease DELETE ~/releases/80
repos.listWebhooks GET ~/hooks
repos.getWebhook GET ~/hooks/95
repos.getWebhookConfigForRepo GET ~/hooks/95/config
repos.pingWebhook POST ~/hooks/95/pings
repos.testPushWebhook POST ~/hooks/95/tests
repos.deleteWebhook DELETE ~/hooks/95
issues.listAssignees GET ~/assignees
issues.checkUserCanBeAssigned GET ~/assignees/bob
issues.list GET /issues?filter=all&per_page=5
issues.listForRepo GET ~/issues?per_page=10
issues.listEventsForRepo GET ~/issues/events
issues.getEvent GET ~/issues/events/90
issues.get GET ~/issues/2
issues.lock PUT ~/issues/9/lock
issues.unlock DELETE ~/issues/9/lock
issues.listEvents GET ~/issues/2/events
issues.listEventsForTimeline GET ~/issues/2/timeline
issues.listCommentsForRepo GET ~/issues/comments
issues.getComment GET ~/issues/comments/50
issues.deleteComment DELETE ~/issues/comments/50
issues.listComments GET ~/issues/2/comments
issues.listLabelsForRepo GET ~/labels
issues.getLabel GET ~/labels/bug
issues.deleteLabel DELETE ~/labels/bug
issues.listLabelsOnIssue GET ~/issues/2/labels
issues.removeAllLabels DELETE ~/issues/2/labels
issues.removeLabel DELETE ~/issues/2/labels/bug
issues.listMilestones GET ~/milestones
issues.getMilestone GET ~/milestones/1
issues.deleteMilestone DELETE ~/milestones/1
reactions.listForIssue GET ~/issues/2/reactions
reactions.listForIssueComment GET ~/issues/comments/50/reactions
reactions.listForPullRequestReviewComment GET ~/pulls/comments/70/reactions
reactions.deleteForIssue DELETE ~/issues/2/reactions/41
reactions.deleteForIssueComment DELETE ~/issues/comments/50/reactions/42
reactions.deleteForPullRequestComment DELETE ~/pulls/comments/70/reactions/43
pulls.list GET ~/pulls
pulls.get GET ~/pulls/1
pulls.listCommits GET ~/pulls/1/commits
pulls.listFiles GET ~/pulls/1/files
pulls.updateBranch PUT ~/pulls/1/update-branch
pulls.merge PUT ~/pulls/1/merge
pulls.listRequestedReviewers GET ~/pulls/1/requested_reviewers
pulls.listReviewCommentsForRepo GET ~/pulls/comments
pulls.getReviewComment GET ~/pulls/comments/70
pulls.deleteReviewComment DELETE ~/pulls/comments/70
pulls.listReviewComments GET ~/pulls/1/comments
pulls.listReviews GET ~/pulls/1/reviews
pulls.getReview GET ~/pulls/1/reviews/60
pulls.listCommentsForReview GET ~/pulls/1/reviews/60/comments
git.getRef GET ~/git/ref/heads/main
git.listMatchingRefs GET ~/git/matching-refs/heads
git.deleteRef DELETE ~/git/refs/heads/other
git.getTree GET ~/git/trees/main?recursive=1
search.issuesAndPullRequests GET /search/issues?q=crash+is:open+repo:acme/app&per_page=10`;
const startReview = createStep("POST ~/pulls/1/reviews", text, { review: "id" });

export const workload: Workload = {
  service: "github",
  template: (scale) => ({
    defaultUser: "1",
    tables: {
      github_users: [
        { id: "1", login: "ann" },
        { id: "2", login: "bob" },
        { id: "3", login: "acme", type: "Organization" },
      ],
      github_webhooks: [{ id: "95", repository_id: "10", url: "https://hooks.example/github", events: ["*"] }],
      github_organization_members: [{ organization_id: "3", user_id: "1", role: "admin" }],
      github_repositories: ["app", "old"].map((name, index) => ({
        id: `1${index}`,
        owner_id: "3",
        name,
        full_name: `acme/${name}`,
      })),
      github_collaborators: [{ ...key, user_id: "2" }],
      github_labels: [{ ...key, id: "20", name: "bug" }],
      github_milestones: [{ ...key, id: "30", number: 1, title: "First" }],
      github_issues: Array.from({ length: 12 * scale }, (_, index) => ({
        ...key,
        id: String(1001 + index),
        number: index + 1,
        title: `Crash ${index}`,
        user_id: "2",
        ...(index === 0 && { is_pull_request: true, head_ref: "feature", base_ref: "main" }),
      })),
      github_issue_labels: [{ issue_id: "1002", label_id: "20" }],
      github_issue_comments: [{ id: "50", issue_id: "1002", user_id: "1", ...text }],
      github_issue_events: [{ id: "90", issue_id: "1002", user_id: "1", event: "reopened" }],
      github_pull_request_reviews: [{ id: "60", issue_id: "1001", user_id: "1", state: "APPROVED" }],
      github_review_comments: [
        { id: "70", issue_id: "1001", review_id: "60", user_id: "1", path: "a.txt", line: 1, ...text },
      ],
      github_reactions: [
        ["issue", "1002", "1002"],
        ["issue_comment", "50", "1002"],
        ["review_comment", "70", "1001"],
      ].map(([subject_type, subject_id, issue_id], index) => ({
        id: String(41 + index),
        subject_type,
        subject_id,
        issue_id,
        user_id: "1",
        content: "eyes",
      })),
      github_files: [
        { ...key, path: "README.md", base_text: "Old\n", text: "New\n" },
        ...Array.from({ length: 3 * scale }, (_, index) => ({
          ...key,
          path: `src/${index % 10}/${index}.txt`,
          text: `${index}\n`,
        })),
        ...["feature", "other"].map((branch) => ({ ...key, branch, path: "a.txt", text: `${branch}\n` })),
      ],
      github_releases: [{ ...key, id: "80", tag_name: "v1" }],
    },
  }),
  samples: [
    createSample("graphql", "POST /graphql", {
      query: '{ repository(owner: "acme", name: "app") { issues(first: 10) { nodes { title author { login } } } } }',
    }),
    createSample("repos.createForAuthenticatedUser", "POST /user/repos", { name: "new", auto_init: true }),
    createSample("repos.createInOrg", "POST /orgs/acme/repos", { name: "new" }),
    createSample("repos.update", "PATCH ~", { description: "Text" }),
    createSample("repos.replaceAllTopics", "PUT ~/topics", { names: ["api"] }),
    createSample("repos.createOrUpdateFileContents", "PUT ~/contents/b.txt", { message: "Add", content: "Yg==" }),
    createSample("repos.deleteFile", "DELETE ~/contents/README.md", { message: "Remove", sha: "{{blob}}" }, readBlob),
    createSample("repos.merge", "POST ~/merges", { base: "main", head: "feature" }),
    createSample("repos.createCommitStatus", "POST ~/statuses/feature", { state: "success" }),
    createSample("repos.createRelease", "POST ~/releases", { tag_name: "v2" }),
    createSample("repos.updateRelease", "PATCH ~/releases/80", text),
    createSample("issues.create", "POST ~/issues", { title: "New", labels: ["bug"], assignees: ["bob"], milestone: 1 }),
    createSample("issues.update", "PATCH ~/issues/2", { state: "closed" }),
    createSample("issues.addAssignees", "POST ~/issues/2/assignees", { assignees: ["bob"] }),
    createSample("issues.removeAssignees", "DELETE ~/issues/2/assignees", { assignees: ["bob"] }),
    createSample("issues.createComment", "POST ~/issues/2/comments", text),
    createSample("issues.updateComment", "PATCH ~/issues/comments/50", { body: "Edited" }),
    createSample("issues.createLabel", "POST ~/labels", { name: "new" }),
    createSample("issues.updateLabel", "PATCH ~/labels/bug", { color: "ff0000" }),
    createSample("issues.addLabels", "POST ~/issues/3/labels", { labels: ["bug"] }),
    createSample("issues.setLabels", "PUT ~/issues/2/labels", { labels: ["other"] }),
    createSample("issues.createMilestone", "POST ~/milestones", { title: "Second" }),
    createSample("issues.updateMilestone", "PATCH ~/milestones/1", { state: "closed" }),
    createSample("reactions.createForIssue", "POST ~/issues/2/reactions", heart),
    createSample("reactions.createForIssueComment", "POST ~/issues/comments/50/reactions", heart),
    createSample("reactions.createForPullRequestReviewComment", "POST ~/pulls/comments/70/reactions", heart),
    createSample("pulls.create", "POST ~/pulls", { title: "New", head: "other", base: "main" }),
    createSample("pulls.update", "PATCH ~/pulls/1", text),
    createSample("pulls.checkIfMerged", "GET ~/pulls/1/merge", undefined, createStep("PUT ~/pulls/1/merge")),
    createSample("pulls.requestReviewers", "POST ~/pulls/1/requested_reviewers", { reviewers: ["ann"] }),
    createSample("pulls.removeRequestedReviewers", "DELETE ~/pulls/1/requested_reviewers", { reviewers: ["ann"] }),
    createSample("pulls.updateReviewComment", "PATCH ~/pulls/comments/70", { body: "Edited" }),
    createSample(
      "pulls.createReviewComment",
      "POST ~/pulls/1/comments",
      { ...text, path: "a.txt", line: 1, commit_id: "{{sha}}" },
      readHead,
    ),
    createSample("pulls.createReplyForReviewComment", "POST ~/pulls/1/comments/70/replies", text),
    createSample("pulls.createReview", "POST ~/pulls/1/reviews", { event: "APPROVE" }),
    createSample("pulls.updateReview", "PUT ~/pulls/1/reviews/60", text),
    createSample("pulls.deletePendingReview", "DELETE ~/pulls/1/reviews/{{review}}", undefined, startReview),
    createSample("pulls.submitReview", "POST ~/pulls/1/reviews/{{review}}/events", { event: "COMMENT" }, startReview),
    createSample("pulls.dismissReview", "PUT ~/pulls/1/reviews/60/dismissals", { message: "Stale" }),
    createSample("repos.createWebhook", "POST ~/hooks", { config: { url: "https://hooks.example/new" } }),
    createSample("repos.updateWebhook", "PATCH ~/hooks/95", { add_events: ["issues"] }),
    createSample("repos.updateWebhookConfigForRepo", "PATCH ~/hooks/95/config", { content_type: "json" }),
    createSample("git.createRef", "POST ~/git/refs", { ref: "refs/heads/new", sha: "{{sha}}" }, readHead),
    createSample("git.updateRef", "PATCH ~/git/refs/heads/other", { sha: "{{sha}}", force: true }, readHead),
    createSample("git.createBlob", "POST ~/git/blobs", { content: "Text" }),
    createSample("git.getBlob", "GET ~/git/blobs/{{blob}}", undefined, readBlob),
    createSample("git.createTree", "POST ~/git/trees", {
      base_tree: "main",
      tree: [{ path: "b.txt", mode: "100644", content: "b" }],
    }),
    createSample(
      "git.createCommit",
      "POST ~/git/commits",
      { message: "Empty", tree: "{{tree}}", parents: ["{{sha}}"] },
      readHead,
    ),
    createSample("git.getCommit", "GET ~/git/commits/{{sha}}", undefined, readHead),
    ...SIMPLE_SAMPLES.split("\n").map((line) =>
      createSample(line.slice(0, line.indexOf(" ")), line.slice(line.indexOf(" ") + 1)),
    ),
  ],
  pagedLists: [
    {
      name: "issues.listForRepo",
      createStep: (limit, page = "1") => createStep(`GET ~/issues?direction=asc&per_page=${limit}&page=${page}`),
      // The next page's number is in a header, so it is derived here from the issues' consecutive numbers.
      readPage: (items: { number: number }[]) => {
        const lastNumber = items.at(-1)?.number ?? 12;
        return { items, cursor: lastNumber < 12 ? String(lastNumber / items.length + 1) : undefined };
      },
    },
  ],
};
