import { Buffer } from "node:buffer";
import { z } from "zod";
import { compareText } from "../../../service-kit/search/index.ts";
import type { GitHubContext, RepositoryContext } from "../context.ts";
import { createError, createValidationError, requireFound } from "../errors.ts";
import { getSignature, setBranch, syncFiles } from "../git/branches.ts";
import { FILE_MODE } from "../git/objects.ts";
import { defineOperation, defineRepositoryOperation, direction } from "../operation.ts";
import { pageQuery, slicePage } from "../paging.ts";
import { type Json, serializeRepository } from "../serializers/accounts.ts";
import {
  branches,
  collaborators,
  labels,
  members,
  redirects,
  repositories,
  tables,
  type User,
} from "../tables/index.ts";
import { getOrganization } from "./accounts.ts";

const DEFAULT_LABELS = [
  ["bug", "d73a4a", "Something isn't working"],
  ["documentation", "0075ca", "Improvements or additions to documentation"],
  ["duplicate", "cfd3d7", "This issue or pull request already exists"],
  ["enhancement", "a2eeef", "New feature or request"],
  ["good first issue", "7057ff", "Good for newcomers"],
  ["help wanted", "008672", "Extra attention is needed"],
  ["invalid", "e4e669", "This doesn't seem right"],
  ["question", "d876e3", "Further information is requested"],
  ["wontfix", "ffffff", "This will not be worked on"],
] as const;

const flag = z.boolean().optional();
const repositoryName = z
  .string()
  .min(1)
  .max(100)
  .transform((name) => name.replace(/[^\w.-]+/g, "-"))
  .refine((name) => !/^\.\.?$/.test(name));
const settings = z.object({
  description: z.string().max(350).nullish(),
  homepage: z.string().max(255).nullish(),
  private: flag,
  visibility: z.enum(["public", "private"]).optional(),
  has_issues: flag,
  has_projects: flag,
  has_wiki: flag,
  has_downloads: flag,
  is_template: flag,
  allow_merge_commit: flag,
  allow_squash_merge: flag,
  allow_rebase_merge: flag,
  delete_branch_on_merge: flag,
});
const unsupported = [
  "team_id",
  "gitignore_template",
  "license_template",
  "allow_auto_merge",
  "has_discussions",
  "security_and_analysis",
  "allow_forking",
  "allow_update_branch",
  "web_commit_signoff_required",
];
const creation = { body: settings.extend({ name: repositoryName, auto_init: flag }), unsupported };

const listQuery = z.object({
  ...pageQuery,
  type: z.enum(["all", "owner", "member", "public", "private", "sources", "forks"]).default("all"),
  visibility: z.enum(["all", "public", "private"]).default("all"),
  sort: z.enum(["created", "updated", "pushed", "full_name"]).default("full_name"),
  direction: direction.optional(),
});
const listing = { query: listQuery.shape, unsupported: ["affiliation", "since", "before"] };

function listRepositories(context: GitHubContext, query: z.output<typeof listQuery>, owner?: User): Json[] {
  const matches = context.listVisibleRepositories().filter((scope) => {
    const { owner_id, private: isPrivate } = scope.repository;
    const isOwner = owner_id === (owner?.id ?? context.userId);
    const filters = {
      all: true,
      sources: true,
      forks: false,
      owner: isOwner,
      member: owner_id !== context.userId,
      public: !isPrivate,
      private: isPrivate,
    };
    return (owner ? isOwner : scope.getRole() !== "none") && filters[query.type] && filters[query.visibility];
  });
  const getSortKey = ({ repository, git }: RepositoryContext): string =>
    query.sort === "full_name"
      ? repository.full_name.toLowerCase()
      : (query.sort !== "created" && git.findBranchHead(repository.default_branch)?.committer.date) ||
        repository.created_at;
  matches.sort((a, b) => compareText(getSortKey(a), getSortKey(b)));
  if ((query.direction ?? (query.sort === "full_name" ? "asc" : "desc")) === "desc") matches.reverse();
  return slicePage(context, query, matches).map(serializeRepository);
}

function claimName(context: GitHubContext, full_name: string, id?: string): void {
  if ((context.findRepository(full_name)?.id ?? id) !== id)
    throw createValidationError("Repository", "name", "custom", "name already exists on this account");
  context.store.delete(redirects, { full_name: full_name.toLowerCase() });
}

function createRepository(
  context: GitHubContext,
  owner: User,
  { auto_init, visibility, ...fields }: z.output<typeof creation.body>,
): Json {
  const full_name = `${owner.login}/${fields.name}`;
  claimName(context, full_name);
  const scope = context.openRepository(
    context.insert(repositories, {
      ...fields,
      private: visibility ? visibility === "private" : fields.private,
      full_name,
      owner_id: owner.id,
      base_role: "none",
      requires_branches: true,
    }),
  );
  const { git, key } = scope;
  if (owner.id !== context.userId)
    context.store.insert(collaborators, { ...key, user_id: context.userId, role: "admin" });
  for (const [name, color, description] of DEFAULT_LABELS)
    context.insert(labels, { ...key, name, color, description, is_default: true });
  if (auto_init) {
    const sha = git.writeBlob(Buffer.from(`# ${fields.name}${fields.description ? `\n${fields.description}\n` : ""}`));
    const tree_sha = git.writeTree(new Map([["README.md", { mode: FILE_MODE, sha }]]));
    setBranch(
      scope,
      "main",
      git.writeCommit({ message: "Initial commit", tree_sha, parents: [], author: getSignature(scope) }),
    );
  }
  return serializeRepository(scope);
}

function deleteRepository({ store, repository: { id } }: RepositoryContext): void {
  const conditions = {
    issue_id: "IN (SELECT id FROM github_github_issues WHERE repository_id = ?)",
    repository_id: "= ?",
  };
  for (const [column, condition] of Object.entries(conditions)) {
    for (const { physicalName, columns } of tables) {
      if (columns.some(({ name }) => name === column))
        store.query(`DELETE FROM ${physicalName} WHERE ${column} ${condition}`, id);
    }
  }
  store.delete(repositories, { id });
}

export const repositoryOperations = [
  defineOperation(
    "repos.listForAuthenticatedUser",
    "GET /user/repos",
    "Lists the repositories in which the acting user has a role.",
    listing,
    (context, { query }) => listRepositories(context, query),
  ),
  defineOperation(
    "repos.listForUser",
    "GET /users/:username/repos",
    "Lists a user's repositories.",
    listing,
    (context, { params, query }) => listRepositories(context, query, requireFound(context.findUser(params.username))),
  ),
  defineOperation(
    "repos.listForOrg",
    "GET /orgs/:org/repos",
    "Lists an organisation's repositories.",
    listing,
    (context, { params, query }) => listRepositories(context, query, getOrganization(context, params.org)),
  ),
  defineOperation(
    "repos.createForAuthenticatedUser",
    "POST /user/repos",
    "Creates a repository.",
    creation,
    (context, { body }) => createRepository(context, context.getUser(context.userId), body),
  ),
  defineOperation(
    "repos.createInOrg",
    "POST /orgs/:org/repos",
    "Creates a repository in an organisation.",
    creation,
    (context, { params, body }) => {
      const organization = getOrganization(context, params.org);
      if (!context.store.get(members, { organization_id: organization.id, user_id: context.userId }))
        throw createError(403, "You must be a member of the organization to create a repository in it.");
      return createRepository(context, organization, body);
    },
  ),
  defineRepositoryOperation("repos.get", "GET /", "Gets a repository.", {}, serializeRepository),
  defineRepositoryOperation(
    "repos.update",
    "PATCH /",
    "Changes a repository's name or settings.",
    {
      role: "admin",
      unsupported,
      body: settings.extend({ name: repositoryName.optional(), default_branch: z.string().optional(), archived: flag }),
    },
    (scope, { body: { visibility, ...fields } }) => {
      const { context, store, repository, git, key } = scope;
      const previous = { ...repository };
      const full_name = `${scope.owner.login}/${fields.name ?? repository.name}`;
      if (full_name !== previous.full_name) {
        store.insert(redirects, { ...key, full_name: previous.full_name.toLowerCase() });
        claimName(context, full_name, repository.id);
      }
      context.update(repositories, repository, {
        ...fields,
        full_name,
        private: visibility ? visibility === "private" : fields.private,
      });
      if (repository.default_branch !== previous.default_branch) {
        if (!git.findBranchHead(repository.default_branch))
          throw createValidationError(
            "Repository",
            "default_branch",
            "invalid",
            `The branch ${repository.default_branch} was not found.`,
          );
        for (const { name, sha } of store.all(branches, key)) syncFiles(scope, name, requireFound(git.findCommit(sha)));
      }
      return serializeRepository(scope);
    },
  ),
  defineRepositoryOperation(
    "repos.delete",
    "DELETE /",
    "Deletes a repository and everything in it.",
    { role: "admin" },
    deleteRepository,
  ),
  defineRepositoryOperation(
    "repos.getAllTopics",
    "GET /topics",
    "Lists a repository's topics.",
    {},
    ({ repository }) => ({ names: repository.topics ?? [] }),
  ),
  defineRepositoryOperation(
    "repos.replaceAllTopics",
    "PUT /topics",
    "Replaces a repository's topics.",
    {
      role: "maintain",
      body: z.object({
        names: z
          .array(
            z
              .string()
              .toLowerCase()
              .regex(/^[a-z\d][a-z\d-]{0,49}$/),
          )
          .max(20),
      }),
    },
    ({ context, repository }, { body }) => ({
      names: context.update(repositories, repository, { topics: [...new Set(body.names)] }).topics,
    }),
  ),
].flat();
