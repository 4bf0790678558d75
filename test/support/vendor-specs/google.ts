// Reads Google's discovery documents, which are in `../shared/vendor-specs`.
import { readFileSync } from "node:fs";
import { sharedPath } from "../shared.ts";

const listMethods = ({ methods = {}, resources = {} }) => [
  ...Object.values(methods),
  ...Object.values(resources).flatMap(listMethods),
];

/** Returns the document's `schemas`, and its `methods` by their ids without the API's name, such as "files.list". */
export function readDiscoveryDocument(apiName) {
  const document = JSON.parse(readFileSync(sharedPath("vendor-specs", `${apiName}.json`), "utf8"));
  const methods = new Map(listMethods(document).map((method) => [method.id.slice(apiName.length + 1), method]));
  return { schemas: document.schemas, methods };
}

/** The Gmail replica omits the prefix that all of its methods have. */
export const toOperationName = (methodName) => methodName.replace(/^users\./, "");

/** Returns the `spec` of `expectNoIgnoredParameters`. */
export function readGoogleSpec(apiName) {
  const { schemas, methods } = readDiscoveryDocument(apiName);

  // Calendar's document marks read-only fields and lists enum values only in descriptions.
  function resolveSchema({ $ref, ...own }, ancestors = []) {
    if (ancestors.includes($ref)) return { readOnly: true };
    const { properties, items, description = "", ...schema } = { ...schemas[$ref], ...own };
    const resolveChild = (child) => resolveSchema(child, $ref ? [...ancestors, $ref] : ancestors);
    const listedValues = Array.from(description.matchAll(/\n- "(\w+)"/g), ([, value]) => value);
    return {
      readOnly: /(?:Read-only|Output only)\.|field is read-only/.test(description),
      enum: schema.type === "string" && listedValues.length > 0 ? listedValues : undefined,
      ...schema,
      items: items && resolveChild(items),
      properties: properties && Object.fromEntries(Object.entries(properties).map(([k, v]) => [k, resolveChild(v)])),
    };
  }

  return new Map(
    Array.from(methods, ([name, { parameters = {}, request }]) => {
      const query = Object.entries(parameters).filter(([, { location }]) => location === "query");
      return [
        toOperationName(name),
        { query: { properties: Object.fromEntries(query) }, ...(request && { json: resolveSchema(request) }) },
      ];
    }),
  );
}
