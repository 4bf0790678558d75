import { createHash } from "node:crypto";
import type { Catalogue } from "../../../catalogue/catalogue.ts";
import { checkStagedBytes } from "../../../catalogue/files.ts";
import { createTemplateDraft, type ValidatedTemplate } from "../../../catalogue/template-drafts.ts";
import type { StoredFile } from "../../../protocol/files.ts";
import { HttpError } from "../../../protocol/http-error.ts";
import type { TemplateFile } from "../../../protocol/templates.ts";
import { checkSeed, type FileResolver } from "../../../service-kit/seed.ts";
import { serializeSeed } from "../../../service-kit/seed-document.ts";
import type { Seed, Service } from "../../../service-kit/service.ts";
import type { Platform } from "../handlers.ts";

export type ImportContext = Pick<Platform, "services" | "catalogue" | "owner">;

/** Validates a template's rows against its service, and stages its inline files. */
export async function validateTemplateFile(
  { services, catalogue, owner }: ImportContext,
  file: TemplateFile,
): Promise<ValidatedTemplate> {
  const service = await services.load(file.service);
  const seed = await checkSeed(service, file.tables, createFileResolver(catalogue, owner));
  if (file.defaultUser !== undefined) checkDefaultUser(service, seed, file.defaultUser);
  return createTemplateDraft(owner, file, await serializeSeed(service, seed), [`staged:${owner}`]);
}

function checkDefaultUser({ tables, usersTable }: Service, seed: Seed, userId: string): void {
  const column = tables.find(({ name }) => name === usersTable)?.primaryKey[0] as string;
  if (!seed[usersTable]?.some((row) => row[column] === userId)) {
    throw new HttpError(400, `defaultUser: no row of ${usersTable} has the ${column} "${userId}"`);
  }
}

function createFileResolver({ files }: Catalogue, owner: string): FileResolver {
  const staged = new Map<string, StoredFile | undefined>();
  let stagedBytes: number | undefined;
  const findStaged = async (sha256: string): Promise<StoredFile | undefined> => {
    if (!staged.has(sha256)) staged.set(sha256, await files.findStaged(owner, sha256));
    return staged.get(sha256);
  };
  return async (source) => {
    if ("sha256" in source) return findStaged(source.sha256);
    const bytes = "text" in source ? Buffer.from(source.text) : Buffer.from(source.base64, "base64");
    const sha256 = createHash("sha256").update(bytes).digest("hex");
    if (await findStaged(sha256)) return staged.get(sha256);
    stagedBytes ??= await files.sumStagedBytes(owner);
    checkStagedBytes(stagedBytes);
    stagedBytes += bytes.length;
    staged.set(sha256, await files.store(`staged:${owner}`, [bytes]));
    return staged.get(sha256);
  };
}
