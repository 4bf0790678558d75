import { Buffer } from "node:buffer";
import type { WorkBudget } from "../../../service-kit/budget.ts";
import type { ServiceContext } from "../../../service-kit/service.ts";
import type { Store } from "../../../service-kit/store.ts";
import { createError, requireFound } from "../errors.ts";
import { branches, type Commit, commits, type GitObject, objects, tags } from "../tables/index.ts";
import {
  buildCommit,
  buildTree,
  type CommitFields,
  createBlob,
  type FileMap,
  findPathCollision,
  TREE_MODE,
  type TreeEntry,
} from "./objects.ts";

const MAX_BLOB_BYTES = 1_000_000;

export const toBranchName = (ref: string): string => ref.replace(/^refs\/heads\//, "");

/** Reads and writes the Git objects of one repository. It caches them for one request. */
export class GitRepository {
  readonly budget: WorkBudget;
  readonly #store: Store;
  readonly #key: { repository_id: string };
  readonly #commits = new Map<string, Commit>();
  readonly #trees = new Map<string, [string, TreeEntry][]>();

  constructor({ store, budget }: ServiceContext, repositoryId: string) {
    this.budget = budget;
    this.#store = store;
    this.#key = { repository_id: repositoryId };
  }

  findObject(type: GitObject["type"], sha: string): GitObject | undefined {
    const object = this.#store.get(objects, { ...this.#key, sha, type });
    this.budget.spend(20 + Math.floor((object?.data.length ?? 0) / 64));
    return object;
  }

  readBlob(sha: string): Buffer {
    return Buffer.from(requireFound(this.findObject("blob", sha)).data, "base64");
  }

  writeBlob(bytes: Buffer): string {
    if (bytes.length > MAX_BLOB_BYTES)
      throw createError(422, `The file has ${bytes.length} bytes, over the limit of ${MAX_BLOB_BYTES}`);
    const blob = createBlob(bytes);
    this.#saveObject(blob);
    return blob.sha;
  }

  readTree(sha: string): [name: string, entry: TreeEntry][] {
    const entries = this.#trees.getOrInsertComputed(sha, () =>
      JSON.parse(requireFound(this.findObject("tree", sha)).data),
    );
    this.budget.spend(entries.length * 2);
    return entries;
  }

  /** Yields the files and directories under a tree, each with its full path. */
  *walkTree(sha: string, prefix = ""): Generator<[string, TreeEntry]> {
    for (const [name, entry] of this.readTree(sha)) {
      yield [prefix + name, entry];
      if (entry.mode === TREE_MODE) yield* this.walkTree(entry.sha, `${prefix}${name}/`);
    }
  }

  /** Returns a map that the caller may modify. It is empty if `treeSha` is undefined. */
  listFiles(treeSha: string | undefined): FileMap {
    return new Map(treeSha ? this.walkTree(treeSha).filter(([, { mode }]) => mode !== TREE_MODE) : []);
  }

  /** The empty `path` is the root directory. */
  findEntry({ tree_sha }: Commit, path: string): TreeEntry | undefined {
    let entry: TreeEntry | undefined = { mode: TREE_MODE, sha: tree_sha };
    for (const segment of path.split("/").filter(Boolean)) {
      entry = entry?.mode === TREE_MODE ? this.readTree(entry.sha).find(([name]) => name === segment)?.[1] : undefined;
    }
    return entry;
  }

  writeTree(files: FileMap): string {
    const collision = findPathCollision(files);
    if (collision) throw createError(422, `The path ${collision} cannot be both a file and a directory`);
    return buildTree(files, (object) => this.#saveObject(object));
  }

  findCommit(sha: string | null | undefined): Commit | undefined {
    if (!sha) return undefined;
    const commit = this.#commits.get(sha) ?? this.#store.get(commits, { ...this.#key, sha });
    this.budget.spend(20);
    if (commit) this.#commits.set(sha, commit);
    return commit;
  }

  writeCommit(fields: CommitFields): Commit {
    const commit = buildCommit(fields);
    if (!this.findCommit(commit.sha)) this.#store.insert(commits, { ...this.#key, ...commit });
    return commit;
  }

  findBranchHead(name: string | null): Commit | undefined {
    return this.findCommit(this.#store.get(branches, { ...this.#key, name: name ?? "" })?.sha);
  }

  /** Resolves a branch, a tag, a SHA, or an abbreviated SHA that is unambiguous. */
  resolve(ref: string): Commit | undefined {
    const [, namespace, name = ""] = /^(?:(?:refs\/)?(heads|tags)\/)?(.*)$/s.exec(ref) ?? [];
    const commit =
      (namespace !== "tags" && this.findBranchHead(name)) ||
      (namespace !== "heads" && this.findCommit(this.#store.get(tags, { ...this.#key, name })?.sha));
    if (commit || !/^[\da-f]{4,40}$/.test(ref)) return commit || undefined;
    const matches = this.#store.select(
      commits,
      "WHERE repository_id = ? AND sha BETWEEN ? AND ? LIMIT 2",
      this.#key.repository_id,
      ref,
      `${ref}g`,
    );
    return matches.length === 1 ? matches[0] : undefined;
  }

  /** Returns `head` and its ancestors, with each commit before its parents. */
  listHistory(head: Commit): Commit[] {
    const history = new Map([[head.sha, head]]);
    for (const { parents } of history.values())
      for (const sha of parents) history.set(sha, requireFound(this.findCommit(sha)));
    return [...history.values()].sort((a, b) => b.generation - a.generation);
  }

  /** Returns the newest common ancestor, and the commits that only `head` has, oldest first. */
  compare(base: Commit, head: Commit): { mergeBase: Commit | undefined; commits: Commit[] } {
    const baseShas = new Set(this.listHistory(base).map(({ sha }) => sha));
    const history = this.listHistory(head);
    return {
      mergeBase: history.find(({ sha }) => baseShas.has(sha)),
      commits: history.filter(({ sha }) => !baseShas.has(sha)).reverse(),
    };
  }

  #saveObject(object: GitObject): void {
    if (!this.findObject(object.type, object.sha)) this.#store.insert(objects, { ...this.#key, ...object });
  }
}
