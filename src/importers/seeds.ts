import { basename, dirname, parse, resolve } from "node:path";
import { InputError } from "../protocol/input-error.ts";
import { CLONE, getPublicTemplateSettings } from "./public-benchmark.ts";
import type { ServiceShapes } from "./services.ts";
import { type Fields, getSeedTables, isFields, type Source } from "./sources.ts";

/** The template fields that a bare seed lacks. They also override those of a template file. */
export interface SeedOptions {
  name?: string;
  service?: string;
  user?: string;
  clock?: string;
}

/** Splits a template of several services into one source for each. Returns other sources unchanged. */
export function splitTemplate(source: Source): Source[] {
  const { services, ...shared } = Object(source.document);
  if (source.kind !== "template" || !isFields(services) || "service" in shared) return [source];
  return Object.entries(services).map(([service, part]) => {
    const fields = isFields(part) && "tables" in part ? part : { tables: part };
    return { ...source, document: { ...shared, service, ...fields } };
  });
}

/** Converts a bare seed to a template, and applies `options` to it or to a template. Returns other sources unchanged. */
export function convertSeedToTemplate(source: Source, services: ServiceShapes, options: SeedOptions): Source {
  if (source.kind !== "seed" && source.kind !== "template") return source;
  const { name, service, user: defaultUser, clock } = options;
  if (service !== undefined && !services.some(({ name }) => name === service)) {
    throw new InputError(`--service "${service}" is not one of: ${services.map(({ name }) => name).join(", ")}`);
  }
  const overrides = Object.entries({ name, service, defaultUser, clock }).filter(([, value]) => value !== undefined);
  const template =
    source.kind === "seed" ? wrapSeed(source, service ?? detectService(source, services)) : (source.document as Fields);
  return { ...source, kind: "template", document: { ...template, ...Object.fromEntries(overrides) } };
}

function wrapSeed({ path, document }: Source, service: string): Fields {
  const { name } = parse(path);
  const tables = getSeedTables(document as Fields);
  return { service, name, ...getPublicTemplateSettings(name, tables), tables };
}

/** The result may be a service that the server lacks. */
function detectService(source: Source, services: ServiceShapes): string {
  const path = resolve(source.path);
  // The public layout is `slack/slack_default.json`. Outside a clone, such a directory may have any name.
  const directory = basename(dirname(path));
  const prefix = basename(path).startsWith(`${directory}_`) ? directory : undefined;
  const service =
    CLONE.seedPath.exec(path)?.[1] ??
    services.find(({ name }) => name === prefix)?.name ??
    detectServiceFromTables(source, services) ??
    prefix;
  if (service) return service;
  throw new InputError(`${source.path}: no service has any of these tables; name one with --service`);
}

/** Returns the service with the most matching tables and columns. Slack and Linear both have `users` and `teams`. */
function detectServiceFromTables({ path, document }: Source, services: ServiceShapes): string | undefined {
  const candidates = services.map(({ name, tables }) => {
    const matches = tables.flatMap((table) => {
      const rows = (document as Fields)[table.name];
      if (!Array.isArray(rows)) return [];
      return [table, ...table.columns.filter((column) => Object.hasOwn(Object(rows[0]), column.name))];
    });
    return { name, matchCount: matches.length };
  });
  const [best, second] = candidates.sort((a, b) => b.matchCount - a.matchCount);
  if (!best?.matchCount) return undefined;
  if (best.matchCount !== second?.matchCount) return best.name;
  throw new InputError(`${path}: these tables match both ${best.name} and ${second.name}; choose with --service`);
}
