import { z } from "zod";
import { description, id, instant, name, optional, service, userId, visibility } from "./fields.ts";

const version = z.string().trim().min(1).max(50);

/** Table name to rows. The server checks each row against the service's tables. */
export const seed = z.record(z.string(), z.array(z.unknown()));

/** A template in a file, and as `POST /templates` takes it. */
export const templateFile = z.object({
  format: optional(z.literal(1)),
  service,
  name,
  description: optional(description),
  visibility: optional(visibility),
  version: optional(version),
  defaultUser: optional(userId).describe("The acting user when `initEnv` names none"),
  clock: optional(instant).describe("The initial time of the environment's clock; by default, real time"),
  tables: seed,
});

const replace = optional(z.boolean()).describe("Let the template replace a built-in of the same name, for its owner");

export const createTemplateRequest = templateFile.extend({ replace });

export const createTemplateFromEnvRequest = z.object({
  environmentId: id,
  service: optional(service).describe("Which part the response describes; by default, the first. All are saved"),
  name,
  description: optional(description),
  visibility: optional(visibility),
  version: optional(version).describe("By default, the next of `v1`, `v2` and so on"),
  replace,
});

export const createTemplateResponse = z.object({
  templateId: z.string(),
  templateName: z.string(),
  service,
  id: z.string(),
  name: z.string(),
  description: z.string().nullable(),
  version: z.string(),
});

export const template = z.object({
  id: z.string(),
  service,
  name: z.string(),
  description: z.string().nullable(),
  version: z.string(),
  schemaName: z.string(),
  owner: z.string(),
  visibility,
  builtIn: z.boolean(),
  defaultUser: z.string().nullable(),
  clock: z.string().nullable(),
  rowCounts: z.record(z.string(), z.int()),
  createdAt: z.string(),
});

export const templateDetail = template.extend({
  parts: z.array(template).describe("The template of each service that its id selects, starting with itself"),
  versions: z
    .array(template.pick({ id: true, version: true, createdAt: true }))
    .describe("The versions of its name that its owner has, newest first"),
  suites: z.array(z.object({ id: z.string(), name: z.string() })).describe("The visible suites whose tests use a part"),
});

const flag = z.union([z.boolean(), z.stringbool()]).default(false);

export const deleteTemplateQuery = z.object({
  allParts: flag.describe("Also delete the other services' parts of this version"),
  force: flag.describe("Delete it even if suites use it"),
});

export const listTemplatesQuery = z.object({
  service: service.optional(),
  versions: z.enum(["newest", "all"]).default("newest"),
});

export const templateList = z.object({ templates: z.array(template) });

export const stagedFile = z.object({ sha256: z.string(), size: z.int() });

export type Template = z.infer<typeof template>;
export type TemplateDetail = z.infer<typeof templateDetail>;
export type TemplateFile = z.output<typeof templateFile>;
