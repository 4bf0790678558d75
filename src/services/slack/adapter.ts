import type { z } from "zod";
import { type CoercionRules, coerceArguments, parseJson } from "../../service-kit/arguments.ts";
import type { HttpAdapter } from "../../service-kit/http-api.ts";
import type { ServiceRequest } from "../../service-kit/service.ts";
import { acceptsJson, hasJsonBody } from "./content-types.ts";
import { createSlackContext, type SlackContext } from "./context.ts";
import {
  createSlackError,
  formatJsonPointer,
  MAX_REPORTED_ISSUES,
  throwSlackError,
  throwSlackErrorWithMessage,
} from "./errors.ts";
import type { Method } from "./method.ts";
import type { JsonObject } from "./tables/index.ts";

/** Every method accepts these. They have no effect, since the replica has one workspace and no tokens. */
const IGNORED_ARGUMENTS = new Set(["token", "team_id", "pretty", "as_user", "__proto__"]);
const ZERO_VALUES = new Set<unknown>(["", "false", "0", false, 0]);

const COERCION_RULES: CoercionRules = { emptyIsAbsent: "unless-string", numericBooleans: true, structures: "json" };
const STRUCTURE_LIMITS = { characters: 200_000, values: 20_000, depth: 32 };

export const adapter: HttpAdapter<SlackContext> = {
  // Each method is served at `/NAME` and at `/api/NAME`.
  normalizeRequest: (request) => ({ ...request, path: `/${request.path.replace(/^\/+(api\/+)?|\/$/g, "")}` }),
  createContext: (context) => createSlackContext(context, context.userId) ?? throwSlackError("account_inactive"),
  readBody: readArguments,
  createResponse: (_, response) => response,
  coercion: { query: COERCION_RULES },
  createRouteError({ path }) {
    const name = path.slice(1);
    if (name === "files.upload")
      return createSlackError("method_deprecated", ["use files.getUploadURLExternal instead"]);
    if (/^(channels|groups|im|mpim)\.\w+$/.test(name)) {
      return createSlackError("method_deprecated", ["use the conversations methods instead"]);
    }
    return createSlackError("unknown_method", [], { req_method: name });
  },
  createSyntaxError: () => createSlackError("invalid_json"),
  createInputError(_, issues) {
    // Slack reports absent arguments before it checks any value.
    const absent = issues.filter(({ kind, path }) => kind === "missing" && path.length === 1);
    const firstMessage = issues[0]?.message ?? "";
    if (absent.length === 0 && /^[a-z_]+$/.test(firstMessage)) return createSlackError(firstMessage);
    const messages = (absent.length > 0 ? absent : issues).map(({ path, message }) =>
      absent.length > 0 ? `missing required field: ${String(path[0])}` : `${message} ${formatJsonPointer(path)}`,
    );
    return createSlackError("invalid_arguments", messages);
  },
};

/** Merges the query string with the body, which takes precedence, and converts each value to its declared type. */
function readArguments({ warnings }: SlackContext, request: ServiceRequest, method: Method): JsonObject {
  const { shape, catchall } = (method.body as z.ZodObject).def;
  const args: JsonObject = {};
  for (const [name, value] of new Map([...request.query, ...readBodyEntries(request, method)])) {
    const schema = Object.hasOwn(shape, name) ? shape[name] : undefined;
    if (value === null || (!schema && IGNORED_ARGUMENTS.has(name))) continue;
    if (method.unsupported?.includes(name)) {
      // Some clients send every argument, with its zero value.
      if (!ZERO_VALUES.has(value)) args[name] = value;
    } else if (schema || catchall) {
      args[name] = schema ? coerceArguments(schema, value, COERCION_RULES) : value;
      checkStructureSize(name, args[name]);
    } else if (warnings.length < MAX_REPORTED_ISSUES) {
      warnings.push({ message: `${method.name} has no argument ${name.slice(0, 100)}` });
    }
  }
  return args;
}

function readBodyEntries(request: ServiceRequest, method: Method): Iterable<[string, unknown]> {
  const { parts, body } = request;
  if (parts) return parts.map(({ name, text }) => [name, text ?? null]);
  if (!hasJsonBody(request)) return body.trim() === "" ? [] : new URLSearchParams(body);
  if (!acceptsJson(method.name)) return [];
  const json = parseJson(body.trim());
  if (json === undefined) throw adapter.createSyntaxError();
  if (json === null || typeof json !== "object" || Array.isArray(json)) throwSlackError("json_not_object");
  return Object.entries(json);
}

/** Runs before validation, because zod overflows the stack on a value with about 100,000 issues. */
export function checkStructureSize(name: string, value: unknown): void {
  if (typeof value !== "object") return;
  const throwTooLarge = (limit: string): never =>
    throwSlackErrorWithMessage(
      name === "blocks" ? "msg_blocks_too_long" : "invalid_arguments",
      `${name} is over the limit of ${limit}`,
    );
  let valueCount = 0;
  const visitNode = (node: unknown, depth: number): void => {
    if (++valueCount > STRUCTURE_LIMITS.values) throwTooLarge(`${STRUCTURE_LIMITS.values} values`);
    if (node === null || typeof node !== "object") return;
    if (depth > STRUCTURE_LIMITS.depth) throwTooLarge(`${STRUCTURE_LIMITS.depth} levels of nesting`);
    for (const child of Object.values(node)) visitNode(child, depth + 1);
  };
  visitNode(value, 1);
  if (JSON.stringify(value).length > STRUCTURE_LIMITS.characters) {
    throwTooLarge(`${STRUCTURE_LIMITS.characters} characters of JSON`);
  }
}
