import { hash } from "node:crypto";
import type { Comment, GitHubIssue, GitHubPullRequest, GitHubRepository, Person } from "../model.ts";
import { addMinutes, applyDefaults, type CommentInput, type Input, ServiceData } from "./service-data.ts";

const LABEL_NAMES = ["bug", "enhancement", "documentation", "urgent", "needs-triage", "stale"];

type IssueInput<Issue extends GitHubIssue> = Input<Issue, "repository" | "title" | "author">;

/** The company is an organization, of which the acting user is an owner. */
export class GitHubData extends ServiceData {
  readonly repositories: GitHubRepository[] = [];
  /** Includes the pull requests. */
  readonly issues: GitHubIssue[] = [];
  readonly comments: Comment<GitHubIssue>[] = [];
  readonly organization: { id: string; login: string } = {
    id: String(Number.parseInt(hash("sha256", this.company.name).slice(0, 5), 16) + 1),
    login: this.company.name.toLowerCase(),
  };

  addAccount(person: Person): string {
    const { githubId, githubLogin, name, email } = person;
    this.addRows("github_users", { id: githubId, login: githubLogin, name, email });
    const role = person === this.company.me ? "admin" : "member";
    this.addRows("github_organization_members", { organization_id: this.organization.id, user_id: githubId, role });
    return githubId;
  }

  /** Adds a private repository with the usual labels. By default it has a README, and everyone may write to it. */
  addRepository(input: Input<GitHubRepository, "name">): GitHubRepository {
    const { me, people, foundedAt } = this.company;
    const repository = applyDefaults(input, {
      id: this.#createId(),
      fullName: `${this.organization.login}/${input.name}`,
      files: { "README.md": `# ${input.name}\n` },
      labelIds: Object.fromEntries(LABEL_NAMES.map((name) => [name, this.#createId()])),
      collaborators: [...people],
    });
    const { id, name, description } = repository;
    this.repositories.push(repository);
    this.addRows("github_repositories", {
      id,
      name,
      description,
      owner_id: this.organization.id,
      full_name: repository.fullName,
      private: true,
      created_at: foundedAt,
    });
    for (const person of new Set([me, ...repository.collaborators])) {
      const role = person === me ? "admin" : undefined;
      this.addRows("github_collaborators", { repository_id: id, user_id: person.githubId, role });
    }
    for (const [name, labelId] of Object.entries(repository.labelIds))
      this.addRows("github_labels", { id: labelId, repository_id: id, name, color: this.random.hex(6) });
    this.#addFiles(repository, "main", repository.files);
    return repository;
  }

  /** Adds an issue with the repository's next number. `labels` are keys of the repository's `labelIds`. */
  addIssue(input: IssueInput<GitHubIssue>): GitHubIssue {
    return this.#addIssue(input, { state_reason: input.closedAt && "completed" });
  }

  /**
   * Adds a pull request into `main`, and its branch. A template's Git history is final, so in a fork the repository
   * must be the fork's own.
   */
  addPullRequest(
    input: IssueInput<GitHubPullRequest> & Pick<GitHubPullRequest, "branch" | "files">,
  ): GitHubPullRequest {
    const { repository, branch, status } = input;
    if (!this.tables.github_repositories?.some(({ id }) => id === repository.id))
      throw new RangeError(`addPullRequest: ${repository.fullName} is in the template; add a repository to the fork`);
    const columns = { is_pull_request: true, head_ref: branch, base_ref: "main", draft: input.isDraft };
    const merge = input.isMerged && { merged: true, merged_at: input.closedAt, merged_by_id: input.author.githubId };
    const pullRequest = this.#addIssue(input, { ...columns, ...merge }) as GitHubPullRequest;
    this.#addFiles(repository, branch, input.files);
    for (const [index, { author, state, body }] of (input.reviews ?? []).entries()) {
      this.addRows("github_pull_request_reviews", {
        // GitHub lists reviews by id.
        id: `${pullRequest.id}${index}`,
        issue_id: pullRequest.id,
        user_id: author.githubId,
        state,
        body,
        submitted_at: addMinutes(pullRequest.createdAt, 150 * (index + 1)),
      });
    }
    if (!status) return pullRequest;
    this.addRows("github_commit_statuses", {
      id: this.#createId(),
      repository_id: repository.id,
      sha: branch,
      state: status,
      context: "tests",
      user_id: input.author.githubId,
      created_at: pullRequest.createdAt,
    });
    return pullRequest;
  }

  addComment(input: CommentInput<GitHubIssue>): Comment<GitHubIssue> {
    const { time = this.company.pickPastTime(1, 1) } = input;
    // GitHub lists comments by id.
    const comment = this.createComment(`${Date.parse(time) / 1000}${this.random.digits(2)}`, { ...input, time });
    const { id, target, author, text } = comment;
    this.comments.push(comment);
    this.addRows("github_issue_comments", {
      id,
      issue_id: target.id,
      user_id: author.githubId,
      body: text,
      created_at: time,
      updated_at: time,
    });
    return comment;
  }

  #addIssue(input: IssueInput<GitHubIssue>, columns: Record<string, unknown>): GitHubIssue {
    const { repository } = input;
    const previous = this.issues.findLast((issue) => issue.repository === repository);
    const issue = applyDefaults(input, {
      id: this.#createId(),
      number: previous ? previous.number + this.random.int(1, 3) : this.random.int(20, 600),
      // Numbers and times are in the same order.
      createdAt: previous
        ? addMinutes(previous.createdAt, this.random.int(60, 900))
        : this.company.pickPastTime(25, 35),
    });
    const { id, number, title, body } = issue;
    this.issues.push(issue);
    this.addRows("github_issues", {
      id,
      number,
      title,
      body,
      repository_id: repository.id,
      user_id: issue.author.githubId,
      state: issue.closedAt ? "closed" : "open",
      created_at: issue.createdAt,
      closed_at: issue.closedAt,
      ...columns,
    });
    for (const name of issue.labels ?? [])
      this.addRows("github_issue_labels", { issue_id: id, label_id: repository.labelIds[name] });
    for (const { githubId } of issue.assignees ?? [])
      this.addRows("github_issue_assignees", { issue_id: id, user_id: githubId });
    return issue;
  }

  #addFiles(repository: GitHubRepository, branch: string, files: Record<string, string>): void {
    for (const [path, text] of Object.entries(files))
      this.addRows("github_files", { repository_id: repository.id, branch, path, text });
  }

  #createId(): string {
    return this.random.digits(10);
  }
}
