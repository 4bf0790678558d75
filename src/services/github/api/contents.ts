import type { Buffer } from "node:buffer";
import { z } from "zod";
import type { RepositoryContext } from "../context.ts";
import { createError, requireFound } from "../errors.ts";
import { getCommit, setBranch } from "../git/branches.ts";
import { FILE_MODE, isValidPath, TREE_MODE } from "../git/objects.ts";
import { toBranchName } from "../git/repository.ts";
import { defineRepositoryOperation } from "../operation.ts";
import type { Json } from "../serializers/accounts.ts";
import { serializeContent, serializeGitCommit } from "../serializers/git.ts";
import { branches } from "../tables/index.ts";
import { acceptsRaw, base64Content, commitFields, formatBase64, writeCommit } from "./git.ts";

/** `raw` is the parameter of a `download_url`. */
const contentQuery = z.object({ ref: z.string().optional(), raw: z.boolean().optional() });
const fileChange = commitFields.extend({
  branch: z.string().transform(toBranchName).optional(),
  sha: z.string().nullish(),
});

function getContent(
  scope: RepositoryContext,
  path: string,
  { ref = scope.repository.default_branch, raw }: z.output<typeof contentQuery>,
): unknown {
  const { git } = scope;
  if (!scope.store.get(branches, scope.key)) throw createError(404, "This repository is empty.");
  const entry = requireFound(git.findEntry(getCommit(scope, ref), path));
  if (entry.mode === TREE_MODE)
    return git
      .readTree(entry.sha)
      .map(([name, child]) => serializeContent(scope, path ? `${path}/${name}` : name, child, ref));
  const bytes = git.readBlob(entry.sha);
  return raw || acceptsRaw(scope)
    ? bytes.toString()
    : { ...serializeContent(scope, path, entry, ref), content: formatBase64(bytes), encoding: "base64" };
}

/** Commits `content` to `path`, or removes the file if `content` is undefined. */
function commitFile(
  scope: RepositoryContext,
  path: string,
  change: z.output<typeof fileChange>,
  content?: Buffer,
): Json {
  const { git, store, key, repository, context } = scope;
  const { branch = repository.default_branch } = change;
  if (!isValidPath(path)) throw createError(422, "path contains a malformed path component");
  const parent = git.findBranchHead(branch);
  if (!parent && store.get(branches, key)) throw createError(404, `Branch ${branch} not found`);
  const files = git.listFiles(parent?.tree_sha);
  const previous = content ? files.get(path) : requireFound(files.get(path));
  if (previous && !change.sha) throw createError(422, `Invalid request.\n\n"sha" wasn't supplied.`);
  if (previous && previous.sha !== change.sha) throw createError(409, `${path} does not match ${change.sha}`);
  const entry = content && { mode: previous?.mode ?? FILE_MODE, sha: git.writeBlob(content) };
  if (entry) files.set(path, entry);
  else files.delete(path);
  const commit = writeCommit(scope, change, git.writeTree(files), parent ? [parent] : []);
  setBranch(scope, branch, commit);
  if (!previous) context.response.status = 201;
  return {
    content: entry ? serializeContent(scope, path, entry, branch) : null,
    commit: serializeGitCommit(scope, commit),
  };
}

export const contentOperations = [
  (["GET /contents/:path{.+}", "GET /contents"] as const).flatMap((route) =>
    defineRepositoryOperation(
      "repos.getContent",
      route,
      "Gets a file in base64, or lists a directory.",
      { query: contentQuery.shape },
      (scope, { params, query }) => getContent(scope, (params.path ?? "").replace(/^\/+/, ""), query),
    ),
  ),
  defineRepositoryOperation(
    "repos.getReadme",
    "GET /readme",
    "Gets a repository's README.",
    { query: contentQuery.shape },
    (scope, { query }) => {
      const [name] = requireFound(
        scope.git
          .readTree(getCommit(scope, query.ref).tree_sha)
          .find(([entryName]) => /^readme(\.|$)/i.test(entryName)),
      );
      return getContent(scope, name, query);
    },
  ),
  defineRepositoryOperation(
    "repos.createOrUpdateFileContents",
    "PUT /contents/:path{.+}",
    "Commits a file. `content` is base64, and an update needs the current blob's `sha`.",
    { role: "write", body: fileChange.extend({ content: base64Content }) },
    (scope, { params, body }) => commitFile(scope, params.path, body, body.content),
  ),
  defineRepositoryOperation(
    "repos.deleteFile",
    "DELETE /contents/:path{.+}",
    "Commits the removal of a file.",
    { role: "write", body: fileChange },
    (scope, { params, body }) => commitFile(scope, params.path, body),
  ),
].flat();
