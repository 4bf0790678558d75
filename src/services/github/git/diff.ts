// Diffs and three-way merges of trees.
import { Buffer } from "node:buffer";
import { structuredPatch } from "diff";
import { diff3Merge } from "node-diff3";
import type { Commit } from "../tables/index.ts";
import { decodeText, type FileMap, findPathCollision, type TreeEntry } from "./objects.ts";
import type { GitRepository } from "./repository.ts";

/** A diff with more changed lines has no `patch`, as on GitHub for a large diff. */
const MAX_EDIT_LENGTH = 1500;

export interface FileChange {
  path: string;
  before?: TreeEntry;
  after?: TreeEntry;
}

export interface FileDiff extends FileChange {
  previousPath?: string;
  status: "added" | "removed" | "modified" | "renamed";
  additions: number;
  deletions: number;
  patch?: string;
}

const isSameEntry = (a?: TreeEntry, b?: TreeEntry): boolean => a?.sha === b?.sha && a?.mode === b?.mode;
const splitLines = (text: string): string[] => text.match(/[^\n]*\n|[^\n]+/g) ?? [];
const readText = (git: GitRepository, entry?: TreeEntry): string | null =>
  entry ? decodeText(git.readBlob(entry.sha)) : "";

export function listChanges(git: GitRepository, base: Commit | undefined, head: Commit): FileChange[] {
  const [before, after] = [git.listFiles(base?.tree_sha), git.listFiles(head.tree_sha)];
  return [...new Set([...before.keys(), ...after.keys()])]
    .filter((path) => !isSameEntry(before.get(path), after.get(path)))
    .sort()
    .map((path) => ({ path, before: before.get(path), after: after.get(path) }));
}

/** A file counts as renamed only if its content is unchanged. */
export function diffCommits(git: GitRepository, base: Commit | undefined, head: Commit): FileDiff[] {
  const changes = listChanges(git, base, head);
  const removedBySha = Map.groupBy(
    changes.filter(({ after }) => !after),
    ({ before }) => before?.sha,
  );
  const diffs = changes
    .filter(({ after }) => after)
    .map((change): FileDiff => {
      const source = change.before ? undefined : removedBySha.get(change.after?.sha)?.shift();
      return source
        ? { ...change, previousPath: source.path, status: "renamed", additions: 0, deletions: 0 }
        : diffFile(git, change);
    });
  return [...diffs, ...[...removedBySha.values()].flat().map((change) => diffFile(git, change))].sort((a, b) =>
    a.path < b.path ? -1 : 1,
  );
}

function diffFile(git: GitRepository, change: FileChange): FileDiff {
  const status = change.before ? (change.after ? "modified" : "removed") : "added";
  const [before, after] = [readText(git, change.before), readText(git, change.after)];
  if (before === null || after === null) return { ...change, status, additions: 0, deletions: 0 };
  const hunks = structuredPatch("", "", before, after, "", "", { context: 3, maxEditLength: MAX_EDIT_LENGTH })?.hunks;
  const formatRange = (start: number, count: number): string =>
    count === 1 ? `${start}` : `${count ? start : start - 1},${count}`;
  const lines = hunks?.flatMap((hunk) => [
    `@@ -${formatRange(hunk.oldStart, hunk.oldLines)} +${formatRange(hunk.newStart, hunk.newLines)} @@`,
    ...hunk.lines,
  ]);
  const countLines = (sign: string, text: string): number =>
    (lines?.filter((line) => line[0] === sign) ?? splitLines(text)).length;
  const [additions, deletions] = [countLines("+", after), countLines("-", before)];
  git.budget.spend(Math.floor(Math.min(additions + deletions, MAX_EDIT_LENGTH) ** 2 / 10));
  return { ...change, status, additions, deletions, patch: lines?.join("\n") };
}

/** Formats `diffs` as `git diff` does. */
export function formatDiff(diffs: FileDiff[]): string {
  return diffs
    .flatMap(({ path, previousPath, before, after, patch }) => {
      const header = `diff --git a/${previousPath ?? path} b/${path}`;
      if (previousPath) return [header, "similarity index 100%", `rename from ${previousPath}`, `rename to ${path}`];
      const [source, target] = [before ? `a/${path}` : "/dev/null", after ? `b/${path}` : "/dev/null"];
      const modeLines =
        before && after ? [] : [after ? `new file mode ${after.mode}` : `deleted file mode ${before?.mode}`];
      const index = `index ${[before, after].map((entry) => entry?.sha.slice(0, 7) ?? "0000000").join("..")}`;
      const content =
        patch === undefined
          ? [`Binary files ${source} and ${target} differ`]
          : patch
            ? [`--- ${source}`, `+++ ${target}`, patch]
            : [];
      return [header, ...modeLines, index, ...content];
    })
    .map((line) => `${line}\n`)
    .join("");
}

/**
 * Applies the changes from `ancestor` to `source` to the files of `target`.
 *
 * @param saveBlob Returns the SHA for the bytes of a file that both sides changed.
 * @returns Undefined if there is a conflict.
 */
export function mergeFiles(
  git: GitRepository,
  ancestor: Commit | undefined,
  target: Commit,
  source: Commit,
  saveBlob = (bytes: Buffer): string => git.writeBlob(bytes),
): FileMap | undefined {
  const files = git.listFiles(target.tree_sha);
  for (const { path, before, after } of listChanges(git, ancestor, source)) {
    const current = files.get(path);
    if (isSameEntry(current, after)) continue;
    if (isSameEntry(current, before)) {
      if (after) files.set(path, after);
      else files.delete(path);
      continue;
    }
    const text = current && before && after && mergeText(git, [current, before, after]);
    if (typeof text !== "string" || !current || !after) return undefined;
    files.set(path, {
      mode: after.mode === before?.mode ? current.mode : after.mode,
      sha: saveBlob(Buffer.from(text)),
    });
  }
  return findPathCollision(files) ? undefined : files;
}

function mergeText(git: GitRepository, entries: TreeEntry[]): string | undefined {
  const texts = entries.map((entry) => readText(git, entry));
  if (texts.includes(null)) return undefined;
  const [target = [], ancestor = [], source = []] = texts.map((text) => splitLines(text as string));
  // The library's time grows with the number of pairs of equal lines.
  const occurrences = Map.groupBy([...target, ...source], (line) => line);
  git.budget.spend(ancestor.reduce((sum, line) => sum + (occurrences.get(line)?.length ?? 0), 0));
  const regions = diff3Merge(target, ancestor, source);
  return regions.some(({ conflict }) => conflict) ? undefined : regions.flatMap(({ ok }) => ok).join("");
}
