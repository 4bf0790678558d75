import { z } from "zod";
import { ServiceError } from "../../../service-kit/errors.ts";
import { createSeedRowError, getSeedRows } from "../../../service-kit/seed-rows.ts";
import type { Seed } from "../../../service-kit/service.ts";
import { PROPERTIES_TEMPLATE, parseInstanceData, templateFields, toTemplate } from "../metadata/templates.ts";
import { metadataInstances, metadataTemplates } from "../tables/metadata.ts";

/** Validates templates and instances as the API does. */
export function completeMetadata(seed: Seed): void {
  const templates = new Map([["global.properties", PROPERTIES_TEMPLATE]]);
  for (const row of getSeedRows(seed, metadataTemplates)) {
    const { data, error } = templateFields.safeParse(row.fields);
    if (error) throw createSeedRowError(metadataTemplates, row.id, `invalid fields: ${z.prettifyError(error)}`);
    row.fields = data;
    templates.set(`enterprise.${row.template_key}`, toTemplate(row));
  }
  for (const row of getSeedRows(seed, metadataInstances)) {
    const name = `${row.scope}.${row.template_key}`;
    const template = templates.get(name);
    if (!template) throw createSeedRowError(metadataInstances, row.id, `there is no template ${name}`);
    try {
      row.data = parseInstanceData(template, row.data);
    } catch (error) {
      throw error instanceof ServiceError ? createSeedRowError(metadataInstances, row.id, error.message) : error;
    }
  }
}
