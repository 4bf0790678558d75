// Each mutation runs the REST operation that does the same, so that both APIs have one set of rules.
import { restOperations } from "../api/index.ts";
import type { GitHubContext, RepositoryContext } from "../context.ts";
import { createError } from "../errors.ts";
import { listIssueLabels, listLinkedUsers, recordEvent, setLinkedUsers } from "../issues.ts";
import type { GitHubOperation } from "../operation.ts";
import { decodeNodeId } from "../serializers/accounts.ts";
import { type Issue, issues, reviewers } from "../tables/index.ts";
import { type Node, rejectArguments } from "./connections.ts";
import { createUnknownIdError, loadNode } from "./queries.ts";

/** A mutation's `input`. Reading a field marks it as implemented. */
export class MutationCall {
  readonly context: GitHubContext;
  readonly #input: Node;
  readonly #unread: Node;
  readonly #operationName: string;

  constructor(context: GitHubContext, input: Node, operationName: string) {
    this.context = context;
    this.#input = input;
    this.#unread = { ...input, clientMutationId: undefined };
    this.#operationName = operationName;
  }

  read<Value = string>(name: string): Value | undefined {
    delete this.#unread[name];
    return (this.#input[name] ?? undefined) as Value | undefined;
  }

  /** Returns the property `key` of each node in the list of ids `name`. */
  readNodes(name: string, key: "name" | "login"): string[] | undefined {
    return this.read<string[]>(name)?.map((id) => String(loadNode(this.context, id)[key]));
  }

  readIssue(name: string): [RepositoryContext, Issue] {
    const nodeId = this.read(name) ?? "";
    const isIssue = ["Issue", "PullRequest"].includes(String(loadNode(this.context, nodeId).__typename));
    const issue = isIssue && this.context.store.get(issues, { id: decodeNodeId(nodeId).id });
    if (!issue) throw createUnknownIdError(nodeId);
    return [this.context.openRepository(issue.repository_id), issue];
  }

  /** Reads the fields that the REST issue operations take. */
  readIssueFields(): Node {
    const milestoneId = this.read("milestoneId");
    const milestone = milestoneId
      ? loadNode(this.context, milestoneId).number
      : this.#input.milestoneId === undefined
        ? undefined
        : null;
    return {
      title: this.read("title"),
      body: this.read("body"),
      labels: this.readNodes("labelIds", "name"),
      assignees: this.readNodes("assigneeIds", "login"),
      milestone,
    };
  }

  /** Runs the REST operation on the node whose id is the field `idName`. Returns the node of its response, or else that node. */
  run(idName: string, body: Node, operationName = this.#operationName): Node {
    const nodeId = this.read(idName) ?? "";
    const { id } = decodeNodeId(nodeId);
    const issue = idName === "repositoryId" ? undefined : this.readIssue(idName)[1];
    const operation = restOperations.findLast(({ name }) => name === operationName) as GitHubOperation;
    const parsed = operation.body?.safeParse(body);
    if (parsed?.error)
      throw createError(
        422,
        parsed.error.issues.map(({ path, message }) => `${path.join(".")}: ${message}`).join(", "),
      );
    const params = { repository_id: issue?.repository_id ?? id, number: String(issue?.number) };
    const result = operation.run(
      this.context,
      { params, query: {}, body: parsed?.data, request: this.context.request },
      undefined,
    );
    return loadNode(this.context, Object(result).node_id ?? nodeId);
  }

  rejectUnreadFields(): void {
    rejectArguments(Object.fromEntries(Object.entries(this.#unread).filter(([, value]) => String(value) !== "")));
  }
}

function setDraft(call: MutationCall, draft: boolean): Node {
  const [scope, pull] = call.readIssue("pullRequestId");
  scope.requireRole("write", pull.user_id);
  if (pull.draft !== draft) recordEvent(scope, pull, draft ? "convert_to_draft" : "ready_for_review");
  call.context.update(issues, pull, { draft });
  return { pullRequest: call.run("pullRequestId", {}) };
}

/** By name: the equivalent REST operation, which `requests` assertions also see, and a function that returns the payload. */
export const MUTATIONS: Record<string, [operationName: string, mutate: (call: MutationCall) => Node]> = {
  createIssue: ["issues.create", (call) => ({ issue: call.run("repositoryId", call.readIssueFields()) })],
  updateIssue: [
    "issues.update",
    (call) => ({ issue: call.run("id", { ...call.readIssueFields(), state: call.read("state")?.toLowerCase() }) }),
  ],
  closeIssue: [
    "issues.update",
    (call) => ({
      issue: call.run("issueId", { state: "closed", state_reason: call.read("stateReason")?.toLowerCase() }),
    }),
  ],
  reopenIssue: ["issues.update", (call) => ({ issue: call.run("issueId", { state: "open" }) })],
  addComment: [
    "issues.createComment",
    (call) => ({ commentEdge: { node: call.run("subjectId", { body: call.read("body") }) } }),
  ],
  addLabelsToLabelable: [
    "issues.addLabels",
    (call) => ({ labelable: call.run("labelableId", { labels: call.readNodes("labelIds", "name") }) }),
  ],
  removeLabelsFromLabelable: [
    "issues.setLabels",
    (call) => {
      const removed = call.readNodes("labelIds", "name");
      const labels = listIssueLabels(...call.readIssue("labelableId")).filter(({ name }) => !removed?.includes(name));
      return { labelable: call.run("labelableId", { labels }) };
    },
  ],
  addAssigneesToAssignable: [
    "issues.addAssignees",
    (call) => ({ assignable: call.run("assignableId", { assignees: call.readNodes("assigneeIds", "login") }) }),
  ],
  removeAssigneesFromAssignable: [
    "issues.removeAssignees",
    (call) => ({ assignable: call.run("assignableId", { assignees: call.readNodes("assigneeIds", "login") }) }),
  ],
  createPullRequest: [
    "pulls.create",
    (call) => ({
      pullRequest: call.run("repositoryId", {
        title: call.read("title"),
        body: call.read("body"),
        head: call.read("headRefName"),
        base: call.read("baseRefName"),
        draft: call.read("draft"),
        maintainer_can_modify: call.read("maintainerCanModify"),
      }),
    }),
  ],
  updatePullRequest: [
    "pulls.update",
    (call) => {
      call.run("pullRequestId", call.readIssueFields(), "issues.update");
      return {
        pullRequest: call.run("pullRequestId", {
          base: call.read("baseRefName"),
          state: call.read("state")?.toLowerCase(),
        }),
      };
    },
  ],
  closePullRequest: ["pulls.update", (call) => ({ pullRequest: call.run("pullRequestId", { state: "closed" }) })],
  reopenPullRequest: ["pulls.update", (call) => ({ pullRequest: call.run("pullRequestId", { state: "open" }) })],
  markPullRequestReadyForReview: ["pulls.update", (call) => setDraft(call, false)],
  convertPullRequestToDraft: ["pulls.update", (call) => setDraft(call, true)],
  requestReviews: [
    "pulls.requestReviewers",
    (call) => {
      const [scope, pull] = call.readIssue("pullRequestId");
      const logins = call.readNodes("userIds", "login");
      if (!call.read("union"))
        setLinkedUsers(
          scope,
          reviewers,
          pull,
          listLinkedUsers(scope, reviewers, pull).filter(({ login }) => logins?.includes(login)),
        );
      return { pullRequest: call.run("pullRequestId", { reviewers: logins }) };
    },
  ],
  addPullRequestReview: [
    "pulls.createReview",
    (call) => ({
      pullRequestReview: call.run("pullRequestId", {
        event: call.read("event"),
        body: call.read("body"),
        commit_id: call.read("commitOID"),
        comments: call.read("comments"),
      }),
    }),
  ],
  mergePullRequest: [
    "pulls.merge",
    (call) => ({
      pullRequest: call.run("pullRequestId", {
        merge_method: call.read("mergeMethod")?.toLowerCase(),
        commit_title: call.read("commitHeadline"),
        commit_message: call.read("commitBody"),
        sha: call.read("expectedHeadOid"),
      }),
    }),
  ],
};
