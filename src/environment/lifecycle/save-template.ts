import { CONFIGURED } from "../../catalogue/bindings.ts";
import type { Catalogue } from "../../catalogue/catalogue.ts";
import { createTemplateDraft, saveTemplates, type TemplateFields } from "../../catalogue/template-drafts.ts";
import type { TemplateRecord } from "../../catalogue/templates.ts";
import { createTooLargeError } from "../../protocol/body.ts";
import { HttpError } from "../../protocol/http-error.ts";
import { serializeSeed } from "../../service-kit/seed-document.ts";
import { readSeed } from "../change-log/rows.ts";
import type { EnvironmentStorage } from "../storage.ts";
import { getFixedTime } from "./clock.ts";
import type { EnvironmentInstance } from "./instance.ts";

export type SavedTemplateFields = Omit<TemplateFields, "service"> & { service?: string };

/** Stores every service of an environment as the parts of one template. Returns the part of `fields.service`, or the first. */
export async function saveAsTemplate(
  storage: EnvironmentStorage,
  catalogue: Catalogue,
  instance: EnvironmentInstance,
  fields: SavedTemplateFields,
): Promise<TemplateRecord> {
  const { database, identity, serviceNames, services } = storage;
  const returnedIndex = fields.service === undefined ? 0 : serviceNames.indexOf(fields.service);
  if (returnedIndex < 0) throw new HttpError(400, storage.describeMissingService(fields.service));
  // Every table is read before the first wait, so that the parts are of one moment.
  const parts = services.map((service) => ({
    service,
    seed: readSeed(
      database,
      database.schema.tables.filter((table) => table.service === service.name),
    ),
  }));
  const clock = getFixedTime(instance.clock);
  const drafts = await Promise.all(
    parts.map(async ({ service, seed }, index) =>
      createTemplateDraft(
        identity.owner,
        { ...fields, service: service.name, defaultUser: instance.userIds[index], clock },
        await serializeSeed(service, seed),
        [`template:${identity.templates[index]?.id}`, `environment:${instance.id}`],
      ),
    ),
  );
  if (drafts.some(({ document }) => document.length > CONFIGURED.maxDataBytes)) {
    throw createTooLargeError("the template", CONFIGURED.maxDataBytes);
  }
  // A name resolves to the newest part first.
  await saveTemplates(catalogue, drafts.toReversed());
  return drafts[returnedIndex]?.record as TemplateRecord;
}
