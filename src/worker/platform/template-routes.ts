import { BUILT_IN } from "../../catalogue/database.ts";
import { getNextVersion, saveTemplates, withVersion } from "../../catalogue/template-drafts.ts";
import { listDependentSuites } from "../../catalogue/template-references.ts";
import { checkOwner, isVisibleTo, serializeTemplate, type TemplateRecord } from "../../catalogue/templates.ts";
import { readResponseBody } from "../../environment/client.ts";
import { createTooLargeError } from "../../protocol/body.ts";
import { HttpError } from "../../protocol/http-error.ts";
import { LIMITS } from "../../protocol/limits.ts";
import type { ResponseOf } from "../../protocol/routes.ts";
import type { Handlers, Platform } from "./handlers.ts";
import { importBundle } from "./import.ts";
import { validateTemplateFile } from "./validation/templates.ts";

/** Concurrent saves of one name choose the same next version, and all but one of them try again. */
const MAX_SAVE_ATTEMPTS = 10;
const MAX_NAMED_SUITES = 10;

function serializeCreatedTemplate({
  id,
  name,
  service,
  description,
  version,
}: TemplateRecord): ResponseOf<"createTemplate"> {
  return { templateId: id, templateName: name, service, id, name, description, version };
}

async function getTemplate({ catalogue, owner }: Platform, id: string): Promise<TemplateRecord> {
  const template = await catalogue.templates.get(owner, id);
  if (!template) throw new HttpError(404, `template not found: ${id}`);
  return template;
}

/** Calls `save` with `version` or, without one, the next version of `name`: in `service`, else in every service. */
async function saveVersion(
  { catalogue: { templates }, owner }: Platform,
  { name, service, version, replace }: { name: string; service?: string; version?: string; replace?: boolean },
  save: (version: string) => Promise<TemplateRecord>,
): Promise<ResponseOf<"createTemplate">> {
  for (let attempt = 1; ; attempt++) {
    templates.invalidateCache();
    const byOwner = Map.groupBy(await templates.listByName(owner, name), (template) => template.owner);
    if (byOwner.has(BUILT_IN) && !byOwner.has(owner) && !replace) {
      throw new HttpError(
        409,
        `"${name}" is the name of a built-in template, which yours would replace wherever you use that name; choose another name, or pass replace: true`,
      );
    }
    const ownVersions = byOwner.get(owner)?.filter((template) => !service || template.service === service) ?? [];
    try {
      return serializeCreatedTemplate(await save(version ?? getNextVersion(ownVersions)));
    } catch (error) {
      const isConflict = error instanceof HttpError && error.status === 409;
      if (!isConflict || version || attempt === MAX_SAVE_ATTEMPTS) throw error;
    } finally {
      templates.invalidateCache();
    }
  }
}

async function checkTemplateIsUnused({ catalogue, owner }: Platform, parts: TemplateRecord[]): Promise<void> {
  const suites = await listDependentSuites(catalogue, parts);
  if (suites.length === 0) return;
  const names = suites
    .filter((suite) => isVisibleTo(owner, suite))
    .slice(0, MAX_NAMED_SUITES)
    .map(({ name }) => `"${name}"`);
  const unnamedCount = suites.length - names.length;
  const list = new Intl.ListFormat("en").format(unnamedCount > 0 ? [...names, `${unnamedCount} not listed`] : names);
  throw new HttpError(
    409,
    `suites use the template "${parts[0]?.name}": ${list}. Their tests would fail to start, or start from another version; pass force=true to delete it`,
  );
}

export const templateHandlers = {
  async listTemplates({ services, catalogue, owner }, { query }) {
    if (query.service) services.checkName(query.service);
    const templates = await catalogue.templates.list(owner, query.versions);
    return {
      templates: templates.filter(({ service }) => service === (query.service ?? service)).map(serializeTemplate),
    };
  },

  async getTemplate(platform, { params }) {
    const { catalogue, owner } = platform;
    const template = await getTemplate(platform, params.id);
    const parts = await catalogue.templates.listParts(owner, template);
    const sameName = await catalogue.templates.listByName(owner, template.name);
    const versions = Map.groupBy(
      sameName.filter((other) => other.owner === template.owner),
      ({ schemaName, version }) => `${schemaName} ${version}`,
    );
    const suites = await listDependentSuites(catalogue, parts);
    return {
      ...serializeTemplate(template),
      parts: parts.map(serializeTemplate),
      versions: Array.from(versions.values(), (group) => {
        const { id, version, createdAt } = group.find(({ id }) => id === template.id) ?? (group[0] as TemplateRecord);
        return { id, version, createdAt };
      }),
      suites: suites.filter((suite) => isVisibleTo(owner, suite)).map(({ id, name }) => ({ id, name })),
    };
  },

  async createTemplate(platform, { body }) {
    const { catalogue } = platform;
    const draft = await validateTemplateFile(platform, body);
    return saveVersion(platform, body, async (version) => {
      const record = withVersion(draft.record, version);
      await saveTemplates(catalogue, [{ ...draft, record }]);
      await catalogue.files.releaseStaleUploads();
      return record;
    });
  },

  createTemplateFromEnvironment(platform, { body: { environmentId, replace, ...fields } }) {
    const { catalogue, environments, owner } = platform;
    const baseName = `${fields.service ?? "saved"}_${fields.name}`.toLowerCase().replaceAll(" ", "_");
    return saveVersion(platform, { name: fields.name, version: fields.version, replace }, async (version) => {
      const existing = await catalogue.templates.findBySchemaName(owner, baseName);
      const schemaName = existing ? `${baseName}_${crypto.randomUUID().slice(0, 8)}` : baseName;
      return readResponseBody(
        environments.sendCommand(environmentId, "saveTemplate", { ...fields, schemaName, version }),
      );
    });
  },

  async deleteTemplate(platform, { params, query }) {
    const { catalogue, owner } = platform;
    catalogue.templates.invalidateCache();
    const template = await getTemplate(platform, params.id);
    checkOwner(owner, template);
    const parts = query.allParts ? await catalogue.templates.listParts(owner, template) : [template];
    // A part of another version belongs to that version too.
    const deleted = parts.filter(({ version }) => version === template.version);
    if (!query.force) await checkTemplateIsUnused(platform, deleted);
    await catalogue.templates.delete(deleted.map(({ id }) => id));
    return { id: template.id, status: "deleted" };
  },

  async stageFile({ catalogue, owner }, { params, request }) {
    if (!/^[0-9a-f]{64}$/.test(params.sha256))
      throw new HttpError(400, `invalid sha256 "${params.sha256.slice(0, 100)}": expected 64 lower-case hex digits`);
    if (Number(request.headers.get("content-length")) > LIMITS.fileBytes)
      throw createTooLargeError("the file", LIMITS.fileBytes);
    const { sha256, size } = await catalogue.files.stage(owner, params.sha256, request.body ?? []);
    return { sha256, size };
  },

  importBundle: (platform, { body }) => importBundle(platform, body),
} satisfies Partial<Handlers>;
