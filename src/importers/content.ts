import { existsSync } from "node:fs";
import { readFile, realpath, stat } from "node:fs/promises";
import { dirname, isAbsolute, relative, resolve, sep } from "node:path";
import pLimit from "p-limit";
import { InputError } from "../protocol/input-error.ts";
import { formatBytes, LIMITS } from "../protocol/limits.ts";
import type { AgentDiff } from "../sdk/client.ts";
import type { TemplateEntry } from "./bundle.ts";
import { CLONE } from "./public-benchmark.ts";
import type { Fields, NoticeHandler, Source } from "./sources.ts";

/** A row with a `local_path`. */
interface ContentReference {
  row: Fields;
  localPath: string;
  source: Source;
  errorPath: string;
}

type Content = { sha256: string } | { missing: string };

const LFS_POINTER_PREFIX = "version https://git-lfs.github.com/spec/";
const UPLOAD_CONCURRENCY = 4;

/** Uploads the file at each row's `local_path`, and replaces that key by `content`. */
export async function stageContent(
  client: AgentDiff,
  templates: TemplateEntry[],
  onNotice: NoticeHandler,
): Promise<void> {
  const references = templates.flatMap(({ source, template }) => listReferences(source, template.tables));
  // Every path is validated before the first upload.
  const located: { reference: ContentReference; path: string | undefined }[] = [];
  for (const reference of references) located.push({ reference, path: await resolveContentPath(reference) });
  const paths = new Set(located.flatMap(({ path }) => path ?? []));
  if (paths.size > 0) onNotice(`Uploading content files: ${paths.size}`);

  const uploaded = new Map<string | undefined, Content>();
  await pLimit(UPLOAD_CONCURRENCY).map(paths, async (path) => uploaded.set(path, await uploadFile(client, path)));

  for (const { reference, path } of located) {
    const content = uploaded.get(path) ?? { missing: "the file was not found" };
    if ("missing" in content)
      onNotice(`No content for ${reference.localPath}: ${content.missing}. Its metadata is kept.`);
    reference.row.content = content;
    delete reference.row.local_path;
  }
}

/** Lists every path that a `local_path` in `source` may resolve to. */
export function listContentPaths(source: Source): string[] {
  if (source.kind !== "seed" && source.kind !== "template") return [];
  const tables = source.kind === "seed" ? source.document : (source.document as Fields).tables;
  return listReferences(source, Object(tables)).flatMap(listCandidatePaths);
}

function listReferences(source: Source, tables: Fields): ContentReference[] {
  return Object.entries(tables).flatMap(([table, rows]) =>
    (Array.isArray(rows) ? rows : []).flatMap((row, index) => {
      if (typeof row?.local_path !== "string") return [];
      const errorPath = `${source.path}: table ${table}, row ${index + 1}, column local_path`;
      return { row, localPath: row.local_path, source, errorPath };
    }),
  );
}

/** `localPath` is relative to the seed's directory, else to the imported directory. */
function listCandidatePaths({ localPath, source }: ContentReference): string[] {
  const path = localPath.replaceAll("\\", "/");
  const directory = dirname(source.path);
  return [
    resolve(directory, path),
    resolve(directory, path.replace(CLONE.contentPrefix, "")),
    resolve(source.root, path),
  ];
}

async function resolveContentPath(reference: ContentReference): Promise<string | undefined> {
  const { localPath, source, errorPath } = reference;
  const createError = (problem: string): InputError => new InputError(`${errorPath}: "${localPath}" ${problem}`);
  const outsideMessage = `is outside the imported directory, ${resolve(source.root)}`;
  const candidates = listCandidatePaths(reference).filter((path) => isInsideDirectory(source.root, path));
  if (candidates.length === 0) throw createError(outsideMessage);
  // Archives and macOS may use another Unicode normalization form than the seed.
  const found = candidates.flatMap((path) => [path, path.normalize("NFC"), path.normalize("NFD")]).find(existsSync);
  if (!found) return undefined;

  const path = await realpath(found);
  if (!isInsideDirectory(await realpath(source.root), path)) throw createError(outsideMessage);
  const stats = await stat(path);
  if (!stats.isFile()) throw createError("is not a file");
  if (stats.size > LIMITS.fileBytes) throw createError(`is over the limit of ${formatBytes(LIMITS.fileBytes)} a file`);
  return path;
}

function isInsideDirectory(directory: string, path: string): boolean {
  const relativePath = relative(directory, path);
  return relativePath.split(sep)[0] !== ".." && !isAbsolute(relativePath);
}

async function uploadFile(client: AgentDiff, path: string): Promise<Content> {
  const bytes = await readFile(path);
  if (bytes.toString("latin1", 0, LFS_POINTER_PREFIX.length) === LFS_POINTER_PREFIX) {
    return { missing: "the file is a Git LFS pointer; run `git lfs pull`, and import again" };
  }
  return { sha256: (await client.stageFile(bytes)).sha256 };
}
