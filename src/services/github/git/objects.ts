// Git's object formats. The SHAs are those that `git hash-object` computes.
import { Buffer, isUtf8 } from "node:buffer";
import { createHash } from "node:crypto";
import { compareText } from "../../../service-kit/search/index.ts";
import type { Commit, GitObject, Signature, User } from "../tables/index.ts";

export const FILE_MODE = "100644";
export const TREE_MODE = "040000";

export interface TreeEntry {
  mode: string;
  sha: string;
}

/** The files of a tree, by their full paths. */
export type FileMap = Map<string, TreeEntry>;

export function hashObject(type: string, content: Buffer): string {
  return createHash("sha1").update(`${type} ${content.length}\0`).update(content).digest("hex");
}

export const createBlob = (bytes: Buffer): GitObject => ({
  type: "blob",
  sha: hashObject("blob", bytes),
  data: bytes.toString("base64"),
});

/** Returns null for binary content. */
export const decodeText = (bytes: Buffer): string | null =>
  isUtf8(bytes) && !bytes.includes(0) ? bytes.toString() : null;

export function isValidPath(path: string): boolean {
  const segments = path.split("/");
  return (
    path.length <= 1024 &&
    segments.length <= 64 &&
    !path.includes("\0") &&
    segments.every((name) => !["", ".", "..", ".git"].includes(name))
  );
}

/** Applies the rules of `git check-ref-format` to a branch or tag name. */
export const isValidRefName = (name: string): boolean =>
  name.length <= 255 && !/^$|^@$|[\p{Cc} ~^:?*[\\]|\.\.|@\{|\/\/|^\/|[/.]$|(^|\/)\.|\.lock(\/|$)/u.test(name);

/** Returns a path of `files` that another path uses as a directory. */
export function findPathCollision(files: FileMap): string | undefined {
  for (const path of files.keys()) {
    for (let end = path.indexOf("/"); end >= 0; end = path.indexOf("/", end + 1))
      if (files.has(path.slice(0, end))) return path.slice(0, end);
  }
  return undefined;
}

/** Passes the tree of each directory in `files` to `saveObject`. Returns the SHA of the root tree. */
export function buildTree(files: Iterable<[string, TreeEntry]>, saveObject: (object: GitObject) => void): string {
  const directories = Map.groupBy(files, ([path]) => path.slice(0, path.indexOf("/") + 1));
  const entries = directories.get("") ?? [];
  directories.delete("");
  for (const [prefix, children] of directories) {
    const sha = buildTree(
      children.map(([path, entry]) => [path.slice(prefix.length), entry]),
      saveObject,
    );
    entries.push([prefix.slice(0, -1), { mode: TREE_MODE, sha }]);
  }
  // Git sorts by bytes, and as if the name of a directory ended with a slash.
  const getSortKey = ([name, { mode }]: [string, TreeEntry]): string =>
    Buffer.from(mode === TREE_MODE ? `${name}/` : name).toString("latin1");
  const sorted = entries
    .map((entry) => ({ entry, key: getSortKey(entry) }))
    .sort((a, b) => compareText(a.key, b.key))
    .map(({ entry }) => entry);
  const content = sorted.flatMap(([name, { mode, sha }]) => [
    Buffer.from(`${Number(mode)} ${name}\0`),
    Buffer.from(sha, "hex"),
  ]);
  const sha = hashObject("tree", Buffer.concat(content));
  saveObject({ type: "tree", sha, data: JSON.stringify(sorted) });
  return sha;
}

export interface CommitFields {
  message: string;
  tree_sha: string;
  parents: Commit[];
  author: Signature;
  committer?: Signature;
}

export function buildCommit({ message, tree_sha, parents, author, committer = author }: CommitFields): Commit {
  const formatSignature = ({ name, email, date }: Signature): string =>
    `${name} <${email}> ${Date.parse(date) / 1000} +0000`;
  const lines = [
    `tree ${tree_sha}`,
    ...parents.map(({ sha }) => `parent ${sha}`),
    `author ${formatSignature(author)}`,
    `committer ${formatSignature(committer)}`,
    "",
    message,
  ];
  return {
    sha: hashObject("commit", Buffer.from(lines.join("\n"))),
    message,
    tree_sha,
    author,
    committer,
    parents: parents.map(({ sha }) => sha),
    generation: Math.max(0, ...parents.map(({ generation }) => generation)) + 1,
  };
}

/** @param timestamp In the format of timestamp columns. */
export const createSignature = ({ name, login, email }: User, timestamp: string): Signature => ({
  name: name ?? login,
  email: email ?? `${login}@users.noreply.github.com`,
  date: `${timestamp.slice(0, 19)}Z`,
});
