// Steps and assertions for GitHub.
import {
  type Company,
  type GitHubIssue,
  type GitHubPullRequest,
  type GitHubRepository,
  slugify,
} from "../../company/index.ts";
import type { TaskStep } from "../../generate/family.ts";
import type { Random } from "../../generate/random.ts";

/** Adds a repository with an unused name, to which a task can add pull requests. */
export function addTaskRepository(company: Company, fields?: Partial<GitHubRepository>): GitHubRepository {
  return company.github.addRepository({ name: slugify(company.takeTopic()), ...fields });
}

/** Adds a pull request that adds one file for `topic`. */
export function addFeaturePull(
  company: Company,
  random: Random,
  fields: Partial<GitHubPullRequest> & { repository: GitHubRepository },
  topic = company.takeTopic(),
): GitHubPullRequest {
  return company.github.addPullRequest({
    title: random.phrase`{Add|Implement|Introduce} the ${topic}`,
    author: company.pickColleagues(1)[0],
    branch: `feature/${slugify(topic)}`,
    files: { [`src/${slugify(topic)}.js`]: `export const version = ${random.int(1, 9)};\n` },
    ...fields,
  });
}

export function callGitHub(method: string, { fullName }: GitHubRepository, path: string, json?: object): TaskStep {
  return { service: "github", method, path: `/repos/${fullName}/${path}`, json };
}

/** @param suffix What follows the issue's own path, such as `/comments`. */
export function callIssue(method: string, { repository, number }: GitHubIssue, suffix = "", json?: object): TaskStep {
  return callGitHub(method, repository, `issues/${number}${suffix}`, json);
}

/** @param suffix What follows the pull request's own path, such as `/reviews`. */
export function callPull(method: string, { repository, number }: GitHubIssue, suffix = "", json?: object): TaskStep {
  return callGitHub(method, repository, `pulls/${number}${suffix}`, json);
}

/** Finds the repository's owner, and lists the repository's issues or pull requests. */
export function listItems(
  repository: GitHubRepository,
  kind: "issues" | "pulls",
  query?: TaskStep["query"],
): TaskStep[] {
  const find = { [repository.fullName]: `[name=${repository.name}].full_name` };
  return [
    { service: "github", path: "/user/repos", find },
    { ...callGitHub("GET", repository, kind), query },
  ];
}

export function readRepositoryFile(repository: GitHubRepository, path: string): TaskStep {
  return { ...callGitHub("GET", repository, `contents/${path}`), headers: { accept: "application/vnd.github.raw" } };
}
