// Derives the columns that a template's author may omit.
import { createSeedRowError, getSeedRows } from "../../../service-kit/seed-rows.ts";
import type { Seed, ServiceContext } from "../../../service-kit/service.ts";
import { toBinaryContent, toTextContent } from "./content.ts";
import { getGranteeId } from "./grantees.ts";
import { BINARY, DOCUMENT, FOLDER, inferMimeType, isGoogleType, SHORTCUT } from "./mime-types.ts";
import { type DriveFile, files, permissions, revisions, users } from "./tables.ts";

/** Drive's limit on nested folders. */
export const MAX_FOLDER_DEPTH = 100;

const ADDRESS_COLUMNS = ["email", "owner_email", "modified_by", "email_address", "domain", "author_email"];

export function normalizeSeed(seed: Seed): void {
  for (const row of Object.values(seed).flat()) {
    for (const column of ADDRESS_COLUMNS) if (typeof row[column] === "string") row[column] = row[column].toLowerCase();
  }
  for (const row of [...(seed.files ?? []), ...(seed.comments ?? []), ...(seed.replies ?? [])]) {
    row.modified_time ??= row.created_time;
    row.created_time ??= row.modified_time;
  }
  const parentIds = new Set(seed.files?.map(({ parent_id }) => parent_id));
  for (const row of seed.files ?? []) {
    if (row.id && parentIds.has(row.id)) row.mime_type ??= FOLDER;
    if (row.shortcut_target_id) row.mime_type ??= SHORTCUT;
    row.mime_type ??= inferMimeType(String(row.name)) ?? (row.text && !row.content ? DOCUMENT : BINARY);
  }
  const mimeTypes = new Map(seed.files?.map(({ id, mime_type }) => [id, String(mime_type)]));
  for (const row of [...(seed.files ?? []), ...(seed.revisions ?? [])]) {
    const hasBytes = !isGoogleType(mimeTypes.get(row.file_id ?? row.id) ?? BINARY);
    if (hasBytes && typeof row.text === "string") row.content ??= { text: row.text };
  }
  for (const row of seed.permissions ?? []) {
    row.type ??= row.domain ? "domain" : "user";
    row.id = getGranteeId(row);
  }
}

export function completeSeed(seed: Seed, getFile: ServiceContext["getFile"]): void {
  const filesById = new Map(getSeedRows(seed, files).map((file) => [file.id, file]));
  for (const file of filesById.values()) checkAncestors(file, filesById);
  for (const row of [...filesById.values(), ...getSeedRows(seed, revisions)]) {
    const stored = row.content ? getFile(row.content) : undefined;
    if (stored) Object.assign(row, toBinaryContent(stored));
    else if (row.text !== null) Object.assign(row, toTextContent(row.text));
  }
  for (const { file_id, id } of getSeedRows(seed, revisions)) {
    const file = filesById.get(file_id);
    if (file) file.revision_id = Math.max(file.revision_id, id + 1);
  }
  for (const { file_id, type, email_address, domain } of getSeedRows(seed, permissions)) {
    if (Boolean(domain) === (type === "domain") && Boolean(email_address) === ["user", "group"].includes(type))
      continue;
    const problem = "a user or group needs only email_address, a domain only domain, and anyone neither";
    throw createSeedRowError(permissions, file_id, `the type is ${type}, but ${problem}`);
  }
  for (const { id, groups } of getSeedRows(seed, users)) {
    if (groups === null || (Array.isArray(groups) && groups.every((group) => typeof group === "string"))) continue;
    throw createSeedRowError(users, id, "groups must be a list of email addresses");
  }
}

function checkAncestors(file: DriveFile, filesById: Map<string, DriveFile>): void {
  let ancestor = filesById.get(file.parent_id ?? "");
  if (ancestor && ancestor.mime_type !== FOLDER) {
    throw createSeedRowError(files, file.id, `parent_id "${ancestor.id}" is not a folder`);
  }
  for (let depth = 1; ancestor; depth += 1) {
    if (depth > MAX_FOLDER_DEPTH) {
      throw createSeedRowError(files, file.id, `its ancestors form a cycle, or are more than ${MAX_FOLDER_DEPTH}`);
    }
    ancestor = filesById.get(ancestor.parent_id ?? "");
  }
}
