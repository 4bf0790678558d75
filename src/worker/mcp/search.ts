// The `search_operations` tool.
import { stemmer } from "stemmer";
import { tokenizeText } from "../../service-kit/search/words.ts";
import type { ServiceTool } from "./tools.ts";

type JsonSchema = { type?: unknown; properties?: Record<string, JsonSchema>; required?: string[] };

/** A larger schema is cut at a lower depth, since a GraphQL filter's can fill a model's context. */
const MAX_SCHEMA_CHARACTERS = 3000;
const MAX_SCHEMA_DEPTH = 8;
/** A word in an operation's name counts this many times as much as one in its description. */
const NAME_WEIGHT = 2;
const EXACT_NAME_SCORE = 1000;

const termCache = new WeakMap<ServiceTool, { name: Set<string>; description: Set<string> }>();

function extractTerms(text: string): Set<string> {
  return new Set(tokenizeText(text.replace(/([a-z])([A-Z])/g, "$1 $2")).map((word) => stemmer(word.slice(0, 40))));
}

/** Ranks operations by the query's words, each weighted by its rarity. Among equals, a shorter name comes first. */
export function searchOperations(tools: ServiceTool[], query: string, limit: number): object[] {
  const entries = tools.map((tool) => ({
    tool,
    score: tool.operation.name.toLowerCase() === query.trim().toLowerCase() ? EXACT_NAME_SCORE : 0,
    terms: termCache.getOrInsertComputed(tool, ({ definition }) => ({
      name: extractTerms(definition.name),
      description: extractTerms(definition.description ?? ""),
    })),
  }));
  for (const term of extractTerms(query)) {
    const matching = entries.filter(({ terms }) => terms.name.has(term) || terms.description.has(term));
    const rarity = Math.log(1 + entries.length / matching.length);
    for (const entry of matching) {
      const { name, description } = entry.terms;
      entry.score += rarity * (NAME_WEIGHT * Number(name.has(term)) + Number(description.has(term)));
    }
  }
  return entries
    .filter(({ score }) => score > 0)
    .map(({ tool, score, terms }) => ({
      tool,
      rank: score / Math.sqrt(8 + terms.name.size + terms.description.size / 4),
    }))
    .sort((a, b) => b.rank - a.rank)
    .slice(0, limit)
    .map(({ tool }) => describeOperation(tool));
}

function describeOperation({ service, operation, definition }: ServiceTool): object {
  const schema = definition.inputSchema as JsonSchema;
  const { method, path, headers, json, parts } = operation.toRequest(createPlaceholders(schema));
  const multipart = parts?.map(({ content, ...part }) => ({ ...part, text: Buffer.from(content).toString() }));
  let parameters: unknown = schema;
  for (let depth = MAX_SCHEMA_DEPTH; depth >= 3 && JSON.stringify(parameters).length > MAX_SCHEMA_CHARACTERS; depth--)
    parameters = truncateDepth(schema, depth);
  return {
    operation: operation.name,
    description: definition.description,
    request: {
      service,
      method,
      path: path.replace(/%7B(\w+)%7D/g, "{$1}"),
      headers,
      json: method === "GET" ? undefined : json,
      multipart,
    },
    parameters,
  };
}

/** A value for each required property. */
function createPlaceholders({ properties = {}, required = [] }: JsonSchema): Record<string, unknown> {
  const entries = required.map((name) => {
    const property = properties[name] ?? {};
    if (property.type === "array") return [name, []];
    return [name, property.type === "object" ? createPlaceholders(property) : `{${name}}`];
  });
  return Object.fromEntries(entries);
}

function truncateDepth(value: unknown, depth: number): unknown {
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map((item) => truncateDepth(item, depth - 1));
  if (depth <= 0) return {};
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, truncateDepth(item, depth - 1)]));
}
