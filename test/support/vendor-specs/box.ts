// Reads Box's operations from the source of box-node-sdk, which is generated from Box's OpenAPI description.
import { globSync, readFileSync } from "node:fs";
import { resolve } from "node:path";

const SDK_SOURCE = resolve(import.meta.dirname, "../../../node_modules/box-node-sdk/src");
const source = globSync(`${SDK_SOURCE}/{managers,schemas,parameters}/**/*.ts`)
  .map((file) => readFileSync(file, "utf8").replace(/\/\*\*[\s\S]*?\*\//g, ""))
  .join("\n");

const indexSource = (pattern) => new Map(Array.from(source.matchAll(pattern), ([, name, text]) => [name, text]));
const declarations = indexSource(/^export (?:interface|class) (\w+)\b([\s\S]*?)(?:^| \{)\}/gm);
const aliases = indexSource(/^export type (\w+) =([^;]*);/gm);
const serializers = indexSource(/^export function serialize(\w+)\(([\s\S]*?)^\}/gm);

/** Returns the fields of the type `typeName` that `code` serializes, under their names on the wire. */
function readFields(typeName, code, depth) {
  const fields = Array.from(code.matchAll(/\['([\w$-]+)'\]:[^'[]*?\b(?:val|queryParams|headers)\.(\w+)/g));
  const findType = (field) =>
    new RegExp(`readonly ${field}\\??:([^;=]*)`).exec(declarations.get(typeName))?.[1] ?? "string";
  return {
    properties: Object.fromEntries(fields.map(([, name, field]) => [name, convertType(findType(field), depth)])),
  };
}

function convertType(text, depth = 0) {
  const type = text.replace(/\||\bnull\b|\breadonly\b/g, " ").trim();
  if (type === "MetadataFilter[]") return { type: "string" };
  if (type.endsWith("[]")) return { type: "array", items: convertType(type.slice(0, -2), depth) };
  if (type.includes("'")) return { enum: Array.from(type.matchAll(/'(.*?)'/g), ([, value]) => value) };
  if (type === "DateTime") return { format: "date-time" };
  if (type.startsWith("{")) return { type: "object" };
  if (aliases.has(type)) return convertType(aliases.get(type), depth);
  if (!declarations.has(type) || depth > 4) return { type };
  return readFields(type, serializers.get(type), depth + 1);
}

/** Lists each method of the SDK that sends a request to a fixed route, such as `GET /files/{}/comments`. */
export function listBoxMethods() {
  return Array.from(source.matchAll(/^ {2}async (\w+)\(([\s\S]*?)^ {2}\}/gm)).flatMap(([, name, code]) => {
    const [, url, method] =
      /url: ''\.concat\(\s*this\.networkSession\.baseUrls\.\w+,([\s\S]*?)method: '(\w+)'/.exec(code) ?? [];
    if (!url) return [];
    const path = Array.from(url.matchAll(/'(.*?)'|toString/g), ([, literal]) => literal ?? "{}").join("");
    const prefix = name[0].toUpperCase() + name.slice(1);
    const readParameters = (map, suffix) =>
      readFields(prefix + suffix, new RegExp(`const ${map}:[\\s\\S]*?\\}\\);`).exec(code)?.[0] ?? "", 0);
    const bodyLocation = code.includes("x-www-form-urlencoded") ? "form" : "json";
    const [, bodyType, listType] = /data: (?:serialize(\w+)\(|requestBody\.map\(\s*serialize(\w+))/.exec(code) ?? [];
    const parameters = {
      query: readParameters("queryParamsMap", "QueryParams"),
      headers: readParameters("headersMap", "Headers"),
      ...((bodyType ?? listType) && { [bodyLocation]: convertType(bodyType ?? `${listType}[]`) }),
    };
    return { route: `${method} ${path.replace("/2.0", "")}`, parameters };
  });
}

/** Returns a map from the name of each operation in `docs/box.md` to its route. */
export function readBoxRoutes() {
  const page = readFileSync(resolve(import.meta.dirname, "../../../docs/box.md"), "utf8");
  const rows = page.matchAll(/^\| `([\w.]+)` +\| `([A-Z]+ \S+)`/gm);
  return new Map(Array.from(rows, ([, name, route]) => [name, route.replace(/\{\w+\}/g, "{}")]));
}

/** Returns the `spec` of `expectNoIgnoredParameters`. Several methods of the SDK can share an operation. */
export function readBoxSpec() {
  const methodsByRoute = Map.groupBy(listBoxMethods(), ({ route }) => route);
  return Array.from(readBoxRoutes()).flatMap(([name, route]) =>
    (methodsByRoute.get(route) ?? []).map(({ parameters }) => [name, parameters]),
  );
}
