import { InputError } from "../protocol/input-error.ts";
import type { ResultOf } from "../sdk/results.ts";
import { type Fields, isClone, type NoticeHandler, type Source } from "./sources.ts";
import { isMisspelling } from "./validate.ts";

/** The services that the server has, with their tables. */
export type ServiceShapes = ResultOf<"listServices">["services"];

/**
 * Removes the templates, suites and dataset rows of services that the server lacks, with a notice for each file.
 * It runs before validation, because such data cannot be validated.
 *
 * @param sources Parsed files, in which bare seeds are already converted to templates.
 * @throws InputError if a service's name is a misspelling of one that the server has, except in a clone.
 */
export function omitUnsupportedServices(sources: Source[], services: ServiceShapes, onNotice: NoticeHandler): Source[] {
  const names: string[] = services.map(({ name }) => name);
  const isUnsupported = (service: unknown): service is string =>
    typeof service === "string" && !names.includes(service);
  const templates = sources.filter(({ kind }) => kind === "template").map(({ document }) => document as Fields);
  const servicesByTemplate = new Map(templates.map(({ name, service }) => [name, service]));

  const getService = (record: unknown): unknown => {
    const { service, templateService, templateName, tests } = Object(record);
    const template = templateName ?? tests?.[0]?.seed_template ?? tests?.[0]?.environmentTemplate;
    return service ?? templateService ?? (template && servicesByTemplate.get(template));
  };

  return sources.flatMap((source) => {
    const records = [source.document].flat();
    const unsupported = new Set(records.map(getService).filter(isUnsupported));
    if (unsupported.size === 0) return [source];
    const supported = records.filter((record) => !isUnsupported(getService(record)));
    for (const service of unsupported) {
      const similarName = names.find((name) => isMisspelling(service, name));
      // The user did not write a clone's files, so there `email` is another service and not a typo of `gmail`.
      if (similarName && !isClone(source.root))
        throw new InputError(`${source.path}: unknown service "${service}"; did you mean "${similarName}"?`);
      const scope = supported.length > 0 ? `the ${service} rows of ` : "";
      onNotice(`Skipped ${scope}${source.path}: this server has no ${service} service`);
    }
    return supported.length > 0 ? [{ ...source, document: supported }] : [];
  });
}
