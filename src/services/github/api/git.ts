// The Git database: refs, blobs, trees and commits.
import { Buffer } from "node:buffer";
import { z } from "zod";
import type { RepositoryContext } from "../context.ts";
import { createError, requireFound } from "../errors.ts";
import { deleteBranch, getSignature, setBranch } from "../git/branches.ts";
import { isValidPath, isValidRefName, TREE_MODE } from "../git/objects.ts";
import { defineRepositoryOperation, nonBlankText, timeInput } from "../operation.ts";
import { pageQuery, slicePage } from "../paging.ts";
import { encodeNodeId, type Json } from "../serializers/accounts.ts";
import { serializeGitCommit, serializeRef } from "../serializers/git.ts";
import { branches, type Commit, type Signature, tags } from "../tables/index.ts";

const signatureText = z
  .string()
  .max(255)
  .regex(/^[^<>\n]+$/);
const signature = z.object({ name: signatureText, email: signatureText, date: timeInput.optional() }).optional();
export const commitFields = z.object({ message: nonBlankText, author: signature, committer: signature });
export const base64Content = z
  .string()
  .transform((text) => text.replace(/\s/g, ""))
  .pipe(z.string().regex(/^[A-Za-z\d+/]*={0,2}$/, "content is not valid Base64"))
  .transform((text) => Buffer.from(text, "base64"));

const treeEntry = z.object({
  path: z.string().refine(isValidPath),
  mode: z.enum(["100644", "100755", "120000", TREE_MODE]),
  type: z.enum(["blob", "tree"]).optional(),
  sha: z.string().nullish(),
  content: z.string().optional(),
});

export function writeCommit(
  scope: RepositoryContext,
  fields: z.output<typeof commitFields>,
  tree_sha: string,
  parents: Commit[],
): Commit {
  const defaults = getSignature(scope);
  const complete = (input: z.output<typeof signature>): Signature => ({
    ...defaults,
    ...input,
    date: input?.date ? `${input.date.slice(0, 19)}Z` : defaults.date,
  });
  return scope.git.writeCommit({
    message: fields.message,
    tree_sha,
    parents,
    author: complete(fields.author ?? fields.committer),
    committer: complete(fields.committer ?? fields.author),
  });
}

/** GitHub wraps base64 at 60 characters. */
export const formatBase64 = (bytes: Buffer): string => bytes.toString("base64").replace(/.{1,60}/g, "$&\n");

export const acceptsRaw = ({ context }: RepositoryContext): boolean =>
  /[.+]raw\b/.test(context.request.headers.get("accept") ?? "");

function parseRef(ref: string): { table: typeof branches | typeof tags; name: string } {
  const [, namespace, name = ""] = /^(heads|tags)\/(.*)$/s.exec(ref) ?? [];
  return { table: namespace === "heads" ? branches : tags, name };
}

function findRefSha({ store, key }: RepositoryContext, ref: string): string | undefined {
  const { table, name } = parseRef(ref);
  return store.get(table, { ...key, name })?.sha;
}

function requireRefSha(scope: RepositoryContext, ref: string): string {
  const sha = findRefSha(scope, ref);
  if (!sha) throw createError(422, "Reference does not exist");
  return sha;
}

function listRefs(scope: RepositoryContext, prefix: string): Json[] {
  return Object.entries({ heads: branches, tags }).flatMap(([namespace, table]) =>
    scope.store
      .all(table, scope.key)
      .filter(({ name }) => `${namespace}/${name}`.startsWith(prefix))
      .map(({ name, sha }) => serializeRef(scope, `refs/${namespace}/${name}`, sha)),
  );
}

function requireCommit({ git }: RepositoryContext, sha: string): Commit {
  const commit = git.findCommit(sha);
  if (!commit) throw createError(422, "Object does not exist");
  return commit;
}

/** @param ref Without `refs/`. */
export function writeRef(scope: RepositoryContext, ref: string, commit: Commit): Json {
  const { store, key } = scope;
  const { table, name } = parseRef(ref);
  if (!isValidRefName(name)) throw createError(422, `refs/${ref} is not a valid name of a branch or a tag.`);
  if (table === branches) setBranch(scope, name, commit);
  else if (findRefSha(scope, ref)) store.update(tags, { ...key, name }, { sha: commit.sha });
  else store.insert(tags, { ...key, name, sha: commit.sha });
  return serializeRef(scope, `refs/${ref}`, commit.sha);
}

function serializeTree({ git, url }: RepositoryContext, sha: string, isRecursive: boolean): Json {
  const tree = Array.from(isRecursive ? git.walkTree(sha) : git.readTree(sha), ([path, entry]) => {
    const type = entry.mode === TREE_MODE ? "tree" : "blob";
    return {
      path,
      ...entry,
      type,
      size: type === "blob" ? git.readBlob(entry.sha).length : undefined,
      url: `${url}/git/${type}s/${entry.sha}`,
    };
  });
  return { sha, url: `${url}/git/trees/${sha}`, tree, truncated: false };
}

const findTreeSha = ({ git }: RepositoryContext, ref: string): string | undefined =>
  git.findObject("tree", ref)?.sha ?? git.resolve(ref)?.tree_sha;

export const gitOperations = [
  defineRepositoryOperation(
    "git.getRef",
    "GET /git/ref/:ref{.+}",
    "Gets a ref, such as `heads/main`.",
    {},
    (scope, { params }) => serializeRef(scope, `refs/${params.ref}`, requireFound(findRefSha(scope, params.ref))),
  ),
  defineRepositoryOperation(
    "git.getRef",
    "GET /git/refs/:ref{.+}",
    "Gets a ref, or lists those with a prefix.",
    {},
    (scope, { params }) => {
      const sha = findRefSha(scope, params.ref);
      const matches = sha ? [] : listRefs(scope, params.ref);
      return matches.length > 0 ? matches : serializeRef(scope, `refs/${params.ref}`, requireFound(sha));
    },
  ),
  (["GET /git/matching-refs/:ref{.+}", "GET /git/matching-refs", "GET /git/refs"] as const).flatMap((route) =>
    defineRepositoryOperation(
      "git.listMatchingRefs",
      route,
      "Lists the refs with a prefix.",
      { query: pageQuery },
      (scope, { params, query }) => slicePage(scope.context, query, listRefs(scope, params.ref ?? "")),
    ),
  ),
  defineRepositoryOperation(
    "git.createRef",
    "POST /git/refs",
    "Creates a branch (`refs/heads/NAME`) or a tag.",
    { role: "write", body: z.object({ ref: z.string().startsWith("refs/"), sha: z.string() }) },
    (scope, { body }) => {
      const ref = body.ref.slice("refs/".length);
      if (findRefSha(scope, ref)) throw createError(422, "Reference already exists");
      return writeRef(scope, ref, requireCommit(scope, body.sha));
    },
  ),
  defineRepositoryOperation(
    "git.updateRef",
    "PATCH /git/refs/:ref{.+}",
    "Moves a ref.",
    { role: "write", body: z.object({ sha: z.string(), force: z.boolean().default(false) }) },
    (scope, { params, body }) => {
      const [previousSha, commit] = [requireRefSha(scope, params.ref), requireCommit(scope, body.sha)];
      if (!body.force && !scope.git.listHistory(commit).some(({ sha }) => sha === previousSha))
        throw createError(422, "Update is not a fast forward");
      return writeRef(scope, params.ref, commit);
    },
  ),
  defineRepositoryOperation(
    "git.deleteRef",
    "DELETE /git/refs/:ref{.+}",
    "Deletes a branch or a tag.",
    { role: "write" },
    (scope, { params }) => {
      requireRefSha(scope, params.ref);
      const { table, name } = parseRef(params.ref);
      if (table === branches) deleteBranch(scope, name);
      else scope.store.delete(tags, { ...scope.key, name });
    },
  ),
  defineRepositoryOperation(
    "git.createBlob",
    "POST /git/blobs",
    "Stores a blob.",
    {
      role: "write",
      body: z.union([
        z.object({ content: base64Content, encoding: z.literal("base64") }),
        z.object({ content: z.string(), encoding: z.enum(["utf-8", "utf8"]).optional() }),
      ]),
    },
    ({ git, url }, { body: { content } }) => {
      const sha = git.writeBlob(typeof content === "string" ? Buffer.from(content) : content);
      return { sha, url: `${url}/git/blobs/${sha}` };
    },
  ),
  defineRepositoryOperation(
    "git.getBlob",
    "GET /git/blobs/:ref",
    "Gets a blob.",
    {},
    (scope, { params: { ref: sha } }) => {
      const bytes = scope.git.readBlob(sha);
      return acceptsRaw(scope)
        ? bytes.toString()
        : {
            sha,
            node_id: encodeNodeId("Blob", sha),
            size: bytes.length,
            url: `${scope.url}/git/blobs/${sha}`,
            content: formatBase64(bytes),
            encoding: "base64",
          };
    },
  ),
  defineRepositoryOperation(
    "git.createTree",
    "POST /git/trees",
    "Stores a tree. An entry whose `sha` is null is removed from `base_tree`.",
    { role: "write", body: z.object({ base_tree: z.string().nullish(), tree: z.array(treeEntry).max(1000) }) },
    (scope, { body }) => {
      const { git } = scope;
      const baseSha = body.base_tree ? findTreeSha(scope, body.base_tree) : undefined;
      if (body.base_tree && !baseSha) throw createError(422, "base_tree is not a valid tree oid");
      const files = git.listFiles(baseSha);
      for (const { path, mode, sha, content } of body.tree) {
        const type = mode === TREE_MODE ? "tree" : "blob";
        if ((sha === undefined) === (content === undefined) || (type === "tree" && sha === undefined))
          throw createError(422, "Must supply either tree.sha or tree.content");
        if (typeof sha === "string" && !git.findObject(type, sha))
          throw createError(422, `tree.sha ${sha} is not a valid ${type}`);
        git.budget.spend(files.size);
        for (const existing of files.keys()) if (`${existing}/`.startsWith(`${path}/`)) files.delete(existing);
        if (sha && type === "tree") for (const [name, entry] of git.listFiles(sha)) files.set(`${path}/${name}`, entry);
        else if (sha !== null) files.set(path, { mode, sha: sha ?? git.writeBlob(Buffer.from(content ?? "")) });
      }
      return serializeTree(scope, git.writeTree(files), false);
    },
  ),
  defineRepositoryOperation(
    "git.getTree",
    "GET /git/trees/:ref{.+}",
    "Gets a tree, by its SHA or by a ref.",
    { query: { recursive: z.string().optional() } },
    (scope, { params, query }) =>
      serializeTree(
        scope,
        requireFound(findTreeSha(scope, params.ref === "HEAD" ? scope.repository.default_branch : params.ref)),
        query.recursive !== undefined,
      ),
  ),
  defineRepositoryOperation(
    "git.createCommit",
    "POST /git/commits",
    "Stores a commit.",
    {
      role: "write",
      unsupported: ["signature"],
      body: commitFields.extend({ tree: z.string(), parents: z.array(z.string()).max(16).default([]) }),
    },
    (scope, { body }) => {
      if (!scope.git.findObject("tree", body.tree)) throw createError(422, "Tree SHA does not exist");
      return serializeGitCommit(
        scope,
        writeCommit(
          scope,
          body,
          body.tree,
          body.parents.map((sha) => requireCommit(scope, sha)),
        ),
      );
    },
  ),
  defineRepositoryOperation(
    "git.getCommit",
    "GET /git/commits/:ref",
    "Gets a commit object.",
    {},
    (scope, { params }) => serializeGitCommit(scope, requireFound(scope.git.findCommit(params.ref))),
  ),
].flat();
