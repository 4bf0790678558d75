// Derives a seed's Git objects from its `github_files`, and fills in the columns that depend on other rows.
import { Buffer } from "node:buffer";
import type { Row } from "../../protocol/diff.ts";
import { HttpError } from "../../protocol/http-error.ts";
import type { Seed } from "../../service-kit/service.ts";
import { INITIAL_ID } from "./context.ts";
import {
  buildCommit,
  buildTree,
  createBlob,
  createSignature,
  FILE_MODE,
  type FileMap,
  findPathCollision,
  isValidPath,
} from "./git/objects.ts";
import type { Commit, files, GitObject, Issue, Repository, User } from "./tables/index.ts";

type FileRow = typeof files.$inferSelect;

const createSeedError = (message: string): HttpError => new HttpError(400, `validation error: ${message}`);

export function completeSeed(seed: Seed): void {
  let lastId = INITIAL_ID;
  for (const [table, rows] of Object.entries(seed)) {
    for (const { id } of rows.filter((row) => "id" in row)) {
      if (!/^[1-9]\d{0,14}$/.test(String(id)))
        throw createSeedError(`${table}: the id "${id}" must be a positive integer, since GitHub's ids are numbers`);
      lastId = Math.max(lastId, Number(id));
    }
  }
  const sequences = getRows(seed, "sequences");
  const idSequence = sequences.find(({ name }) => name === "id");
  if (idSequence) idSequence.value = Math.max(lastId, Number(idSequence.value));
  else sequences.push({ name: "id", value: lastId });

  const commentsByIssue = Map.groupBy(getRows(seed, "issue_comments"), ({ issue_id }) => issue_id);
  for (const issue of getRows(seed, "issues")) {
    issue.comments_count ||= commentsByIssue.get(issue.id)?.length ?? 0;
    if (String(issue.updated_at) < String(issue.created_at)) issue.updated_at = issue.created_at;
    if (!issue.is_pull_request) continue;
    issue.draft ??= false;
    issue.merged ??= false;
  }
  const users = new Map(getRows<User>(seed, "users").map((user) => [user.id, user]));
  for (const repository of getRows<Repository>(seed, "repositories")) {
    const select = <Item = Row>(table: string): Item[] =>
      getRows(seed, table).filter((row) => row.repository_id === repository.id) as Item[];
    if (select("commits").length === 0) buildHistory(seed, repository, users, select);
    repository.requires_branches ??= select("branches").length > 0;
    repository.base_role ??=
      select("collaborators").length > 0 || users.get(repository.owner_id)?.type === "Organization" ? "none" : "write";
  }
}

const getRows = <Item = Row>(seed: Seed, table: string): Item[] => seed[`github_${table}`] as Item[];

/** Gives the default branch one commit, or two if a file has `base_text`, and each other branch one commit after the first. */
function buildHistory(
  seed: Seed,
  repository: Repository,
  users: Map<string, User>,
  select: <Item = Row>(table: string) => Item[],
): void {
  const key = { repository_id: repository.id };
  const filesByBranch = Map.groupBy(select<FileRow>("files"), ({ branch }) => branch);
  const defaultFiles = filesByBranch.get(repository.default_branch);
  if (!defaultFiles) {
    if (filesByBranch.size + select("branches").length + select("tags").length === 0) return;
    throw createSeedError(
      `${repository.full_name} needs a row in github_files for its default branch "${repository.default_branch}"`,
    );
  }
  const objects = new Map<string, GitObject>();
  const commits = new Map<string, Commit>();
  const applyFiles = (base: FileMap, rows: FileRow[]): FileMap => {
    const tree = new Map(base);
    for (const row of rows) {
      if (!isValidPath(row.path)) throw createSeedError(`github_files: "${row.path}" is not a valid path`);
      const blob = row.text === null ? undefined : createBlob(Buffer.from(row.text));
      row.sha = blob?.sha ?? null;
      if (blob) {
        objects.set(blob.sha, blob);
        tree.set(row.path, { mode: FILE_MODE, sha: blob.sha });
      } else tree.delete(row.path);
    }
    const collision = findPathCollision(tree);
    if (collision) throw createSeedError(`github_files: "${collision}" is both a file and a directory`);
    return tree;
  };
  const addCommit = (tree: FileMap, message: string, parents: Commit[], pull?: Issue): Commit => {
    const author = createSignature(
      users.get(pull?.user_id ?? repository.owner_id) as User,
      (pull ?? repository).created_at,
    );
    const commit = buildCommit({
      message,
      parents,
      author,
      tree_sha: buildTree(tree, (object) => objects.set(object.sha, object)),
    });
    commits.set(commit.sha, commit);
    return commit;
  };

  const baseTree = applyFiles(
    new Map(),
    defaultFiles.map((row) => ({ ...row, text: row.base_text ?? row.text })),
  );
  const root = addCommit(baseTree, "Initial commit", []);
  const defaultTree = applyFiles(baseTree, defaultFiles);
  const updatedPaths = defaultFiles.filter(({ base_text }) => base_text !== null).map(({ path }) => path);
  const defaultHead =
    updatedPaths.length > 0 ? addCommit(defaultTree, `Update ${updatedPaths.join(", ")}`, [root]) : root;
  const heads = new Map([[repository.default_branch, defaultHead]]);
  const pulls = select<Issue>("issues").filter(({ is_pull_request }) => is_pull_request);
  const pullsByHead = new Map(pulls.map((pull) => [pull.head_ref, pull]));
  for (const [branch, rows] of filesByBranch) {
    const pull = pullsByHead.get(branch);
    if (!heads.has(branch))
      heads.set(branch, addCommit(applyFiles(baseTree, rows), pull?.title ?? `Update ${rows[0]?.path}`, [root], pull));
  }

  const branchRows = select("branches");
  for (const row of branchRows) row.sha = heads.getOrInsert(String(row.name), root).sha;
  const listedNames = new Set(branchRows.map(({ name }) => name));
  for (const [name, { sha }] of heads)
    if (!listedNames.has(name)) getRows(seed, "branches").push({ ...key, name, sha });
  // The `sha` of a tag or a status may name a branch.
  for (const row of [...select("tags"), ...select("commit_statuses")])
    row.sha = heads.get(String(row.sha))?.sha ?? (row.sha || root.sha);
  for (const pull of pulls) {
    pull.head_sha = heads.get(pull.head_ref ?? "")?.sha ?? pull.head_sha;
    pull.base_sha = heads.get(pull.base_ref ?? "")?.sha ?? pull.base_sha;
  }
  for (const object of objects.values()) getRows(seed, "objects").push({ ...key, ...object });
  for (const commit of commits.values()) getRows(seed, "commits").push({ ...key, ...commit });
}
