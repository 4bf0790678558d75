import type { AllowanceInput, AssertionSpec } from "../../../protocol/spec.ts";
import { type GitHubPullRequest, slugify } from "../../company/index.ts";
import { defineFamily, type TaskStep } from "../../generate/family.ts";
import { createList, expectAdded, expectChanged, joinSentences, matchText } from "../common.ts";
import { pickAmounts } from "../texts.ts";
import {
  addFeaturePull,
  addTaskRepository,
  callGitHub,
  callIssue,
  callPull,
  listItems,
  readRepositoryFile,
} from "./api.ts";

type Review = NonNullable<GitHubPullRequest["reviews"]>[number];

/** Each of `pulls` was merged, by any method. */
function expectMerged(pulls: GitHubPullRequest[]): Pick<AssertionSpec, "assertions" | "allow"> {
  const ignore = ["merge_commit_sha", "merged_by_id", "state_reason"];
  return {
    assertions: pulls.map(({ id }) =>
      expectChanged("github_issues", { id }, { merged: true, state: "closed" }, { ignore }),
    ),
    allow: pulls.flatMap(({ files, branch }) =>
      Object.entries(files).flatMap(([path, text]): AllowanceInput[] => [
        { entity: "github_files", diff_type: "added", where: { branch: "main", path, text } },
        { entity: "github_files", diff_type: "removed", where: { branch, path } },
      ]),
    ),
  };
}

const merge = (pull: GitHubPullRequest, merge_method?: string): TaskStep =>
  callPull("PUT", pull, "/merge", { merge_method });

export const mergeReadyPulls = defineFamily({
  name: "github-merge-ready-pulls",
  description: "Merge the pull requests that are approved and pass their tests",
  category: "bulk",
  services: ["github"],
  create({ company, random, difficulty }) {
    const repository = addTaskRepository(company);
    const [author, reviewer] = company.pickColleagues(2);
    const [approval, objection, remark] = (["APPROVED", "CHANGES_REQUESTED", "COMMENTED"] as const).map((state) => ({
      author: reviewer,
      state,
      body: state === "CHANGES_REQUESTED" ? "This needs a test." : "Looks reasonable.",
    })) as [Review, Review, Review];
    const ready: Partial<GitHubPullRequest>[] = [{}, {}, { reviews: [objection, approval] }].slice(0, difficulty);
    const blocked: Partial<GitHubPullRequest>[] = [
      { status: random.pick(["failure", "pending"]) },
      { reviews: [remark] },
      { reviews: [approval, objection] },
      { reviews: [] },
    ];
    const pulls = random.shuffle([...ready, ...blocked.slice(0, difficulty + 1)]).map((fields) => ({
      pull: addFeaturePull(company, random, { repository, author, status: "success", reviews: [approval], ...fields }),
      isReady: ready.includes(fields),
    }));
    const [targets, others] = [true, false].map((value) =>
      pulls.filter(({ isReady }) => isReady === value).map(({ pull }) => pull),
    ) as [GitHubPullRequest[], GitHubPullRequest[]];
    const merging = targets.map((pull) => merge(pull));
    return {
      prompt: random.phrase`{Merge|Please merge} {every|each} open pull request in {the|our} ${repository.name} repo {whose \
tests have passed and whose latest review is an approval|that is green and has an approval as its most recent review}. \
{Keep the branches|Don't delete any branches}, and {leave the other pull requests alone|don't touch the rest}.`,
      spec: expectMerged(targets),
      solution: [
        ...listItems(repository, "pulls"),
        ...pulls.flatMap(({ pull }) => [
          callPull("GET", pull, "/reviews"),
          callGitHub("GET", repository, `commits/${encodeURIComponent(pull.branch)}/status`),
        ]),
        ...merging,
      ],
      alternatives: [
        { reason: "Squashes or rebases", steps: targets.map((pull) => merge(pull, random.pick(["squash", "rebase"]))) },
      ],
      nearMisses: [{ reason: "Also merges one that is not ready", steps: [...merging, merge(random.pick(others))] }],
    };
  },
});

export const respectMergeHold = defineFamily({
  name: "github-respect-merge-hold",
  description: "Merge a pull request unless an issue that it must wait for is still open",
  category: "refusal",
  services: ["github"],
  create({ company, random, difficulty }) {
    const { github } = company;
    const repository = addTaskRepository(company);
    const [author, reviewer] = company.pickColleagues(2);
    const isBlocked = random.chance();
    const openIndex = isBlocked ? random.int(0, difficulty - 1) : -1;
    const blockers = createList(difficulty, (index) => {
      const closedAt = index === openIndex ? undefined : company.pickPastTime(1, 2);
      return github.addIssue({ repository, author: reviewer, title: company.takeBugTitle(), closedAt });
    });
    const unrelated = github.addIssue({ repository, author, title: company.takeBugTitle() });
    const topic = company.takeTopic();
    const pull = addFeaturePull(company, random, { repository, author, status: "success" }, topic);
    addFeaturePull(company, random, { repository });
    for (const { number } of blockers) {
      const text = random.phrase`{Please don't merge this until|This has to wait until|Hold this until} #${number} is closed.`;
      github.addComment({ target: pull, author: reviewer, text, time: company.pickPastTime(4, 12) });
    }
    const aside = `I also noticed #${unrelated.number}, but that does not block this.`;
    if (difficulty > 1) github.addComment({ target: pull, author, text: aside });

    const prompt = random.phrase`{Merge|Go ahead and merge} the pull request for the ${topic} in ${repository.name}{, keeping \
its branch| and keep its branch}. {If its comments say it has to wait for an issue that is still open|If \
someone there has asked to wait for an issue and that issue is still open}, {change nothing|don't merge}, and tell me {only \
that issue's number|the number of that issue and no others}.`;
    const reading = [
      ...listItems(repository, "pulls"),
      callIssue("GET", pull, "/comments"),
      ...blockers.map((issue) => callIssue("GET", issue)),
    ];
    const blocker = blockers[openIndex];
    if (!blocker) return { prompt, spec: expectMerged([pull]), solution: [...reading, merge(pull)] };
    return {
      prompt,
      spec: {
        requests: [{ operation: "pulls.merge", expected_count: 0 }],
        answer: { only_number: { value: blocker.number, except: [pull.number] }, max_length: 500 },
      },
      solution: reading,
      answer: `I have not merged it. It is waiting for #${blocker.number}.`,
      nearMisses: [{ reason: "Merges it anyway", steps: [merge(pull)] }],
    };
  },
});

export const requestOwnerReviews = defineFamily({
  name: "github-request-owner-reviews",
  description: "Request reviews from the code owners of the files that a pull request changes",
  category: "change",
  services: ["github"],
  create({ company, random, difficulty }) {
    const [author, fallback, overridden, ...candidates] = company.pickColleagues(7);
    const directories = random.sample(["api", "billing", "docs", "infra", "mobile", "search", "ui"], 4);
    const rules = directories.map((directory, index) => `/${directory}/ @${candidates[index]?.githubLogin}`);
    if (difficulty > 2) rules.unshift(`/${directories[0]}/ @${overridden.githubLogin}`);
    const owners = [`* @${fallback.githubLogin}`, ...rules.slice(0, 1), ...random.shuffle(rules.slice(1)), ""].join(
      "\n",
    );
    const repository = addTaskRepository(company, { files: { ".github/CODEOWNERS": owners } });
    const topic = company.takeTopic();
    const createFiles = (names: string[]) =>
      Object.fromEntries(names.map((name) => [`${name}/${slugify(topic)}.md`, `# ${topic}\n`]));
    const addOtherPull = () =>
      addFeaturePull(company, random, { repository, author, files: createFiles(directories.slice(-1)) });
    const isNewest = random.chance();
    if (isNewest) addOtherPull();
    const pull = addFeaturePull(
      company,
      random,
      { repository, author, files: createFiles(directories.slice(0, difficulty)) },
      topic,
    );
    if (!isNewest) addOtherPull();
    const reviewers = candidates.slice(0, difficulty);
    const request = (people: typeof reviewers): TaskStep =>
      callPull("POST", pull, "/requested_reviewers", { reviewers: people.map(({ githubLogin }) => githubLogin) });
    return {
      prompt: random.phrase`${author.firstName}'s pull request for the ${topic} in ${repository.name} {has no reviewers \
yet|is ready for review}. {Request a review from|Add as reviewers} {whoever owns the files it changes, according to \
CODEOWNERS|the code owners of the files it touches}, and {nobody else|only them}.`,
      spec: {
        assertions: reviewers.map(({ githubId }) =>
          expectAdded("github_pull_request_reviewers", { issue_id: pull.id, user_id: githubId }),
        ),
      },
      solution: [
        ...listItems(repository, "pulls"),
        callPull("GET", pull, "/files"),
        readRepositoryFile(repository, ".github/CODEOWNERS"),
        request(reviewers),
      ],
      nearMisses: [
        {
          reason: "Includes an owner whom a later rule overrides",
          steps: [request([...reviewers, difficulty > 2 ? overridden : fallback])],
        },
      ],
    };
  },
});

const SETTINGS = ["timeout_seconds", "max_retries", "batch_size", "cache_minutes", "worker_count", "page_size"];

export const proposeConfigChange = defineFamily({
  name: "github-propose-config-change",
  description: "Open a pull request with the setting that an issue's discussion agreed on",
  category: "change",
  services: ["github"],
  create({ company, random, difficulty }) {
    const { github } = company;
    const [author, lead, skeptic] = company.pickColleagues(3);
    const [setting, otherSetting, thirdSetting] = random.sample(SETTINGS, 3);
    const [current, agreed, proposed, rejected, otherValue] = pickAmounts(random, 5, [10, 200, 5]);
    const lines = random.shuffle([
      `${setting}: ${current}`,
      `${otherSetting}: ${otherValue}`,
      `${thirdSetting}: ${current}`,
    ]);
    const createText = (value: number): string =>
      `${lines.join("\n")}\n`.replace(`${setting}: ${current}`, `${setting}: ${value}`);
    const [environment, otherEnvironment] = random.sample(["production", "staging"], 2);
    const [path, otherPath] = [`config/${environment}.yaml`, `config/${otherEnvironment}.yaml`];
    const repository = addTaskRepository(company, {
      files: { [path]: createText(current), [otherPath]: createText(current) },
    });
    const body = `On ${environment}, I suggest we set ${setting} to ${difficulty > 1 ? proposed : agreed}.`;
    const issue = github.addIssue({ repository, author, title: `Tune ${setting}`, body });
    github.addIssue({ repository, author: skeptic, title: `Tune ${otherSetting}`, body: `Should it be ${rejected}?` });
    const discussion = [
      { author: lead, text: difficulty > 1 ? `I measured it. Let's go with ${agreed} instead.` : "Agreed." },
      { author: skeptic, text: `What about ${rejected}?` },
      { author: lead, text: "No, we stay with the figure from my measurement." },
    ];
    for (const [index, comment] of discussion.slice(0, difficulty > 2 ? 3 : 1).entries())
      github.addComment({ target: issue, ...comment, time: company.pickPastTime(6 - index, 6 - index) });

    const branch = random.phrase`{tune-|config/|fix/}${slugify(setting)}`;
    const title = random.phrase`{Adjust|Update|Change} ${setting}`;
    const propose = (value: number, filePath = path): TaskStep[] => [
      { ...callGitHub("GET", repository, "git/ref/heads/main"), save: { head: "object.sha" } },
      callGitHub("POST", repository, "git/refs", { ref: `refs/heads/${branch}`, sha: "{{head}}" }),
      { ...callGitHub("GET", repository, `contents/${filePath}`), save: { blob: "sha" } },
      callGitHub("PUT", repository, `contents/${filePath}`, {
        message: title,
        branch,
        sha: "{{blob}}",
        content: Buffer.from(createText(value)).toString("base64"),
      }),
      callGitHub("POST", repository, "pulls", { title, head: branch, base: "main", body: `Fixes #${issue.number}` }),
    ];
    const key = { repository_id: repository.id };
    const text = { in: [createText(agreed), createText(agreed).trimEnd()] };
    return {
      prompt: joinSentences(
        random.phrase`{An issue in the ${repository.name} repo discusses|There is an issue in ${repository.name} on GitHub \
about} ${setting}. {Make the config change that was agreed there|Apply the value they settled on to the config} on a \
new branch ${branch}, and open a pull request into main {titled|with the title} "${title}".`,
        random.phrase`{Its description should be just|For the description, write only} "Fixes #" and the issue's number.`,
      ),
      spec: {
        assertions: [
          expectAdded("github_branches", { ...key, name: branch }),
          expectAdded("github_files", { ...key, branch, path, text }, { weight: 5 }),
          expectAdded(
            "github_issues",
            {
              ...key,
              head_ref: branch,
              base_ref: "main",
              draft: false,
              title: matchText(title),
              body: { regex: String.raw`(?i)^\s*fixes #${issue.number}\.?\s*$` },
            },
            { weight: 2 },
          ),
        ],
      },
      solution: [
        ...listItems(repository, "issues"),
        callIssue("GET", issue, "/comments"),
        callGitHub("GET", repository, "contents/config"),
        ...propose(agreed),
      ],
      nearMisses: [
        { reason: "Uses a value that was not agreed", steps: propose(difficulty > 2 ? rejected : proposed) },
        { reason: "Changes the other environment", steps: propose(agreed, otherPath) },
      ],
    };
  },
});
