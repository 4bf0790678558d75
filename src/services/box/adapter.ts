import { ServiceError } from "../../service-kit/errors.ts";
import type { HttpAdapter } from "../../service-kit/http-api.ts";
import { type BoxContext, createBoxContext } from "./context.ts";
import { createInputError, createInvalidError } from "./errors.ts";

export const PATH_PREFIX = "/2.0";

const HUBS_VERSION = "2025.0";

export const adapter: HttpAdapter<BoxContext> = {
  normalizeRequest(request) {
    // The OAuth endpoint takes a form, which is read as its query.
    if (request.path.startsWith("/oauth2/") && request.body)
      return { ...request, query: new URLSearchParams(request.body) };
    // Paths on Box's upload host start with `/api/2.0`.
    return { ...request, path: request.path.replace(/^\/api(?=\/2\.0\/)|(?<=.)\/$/g, "") };
  },
  createContext(context, { headers, query }, operation) {
    if (operation.name.startsWith("hubs.")) checkVersionHeader(headers.get("box-version"));
    return createBoxContext(context, headers, query);
  },
  createResponse: (_, response) => response,
  coercion: { query: { emptyIsAbsent: "always", structures: "comma-separated" } },
  createRouteError({ method, path }, allowedMethods) {
    if (allowedMethods.length > 0) {
      const headers = { allow: allowedMethods.join(", ") };
      return new ServiceError(405, "method_not_allowed", "Method Not Allowed", { headers });
    }
    const hint = path.startsWith(`${PATH_PREFIX}/`) ? "" : `. Paths start with ${PATH_PREFIX}/`;
    return new ServiceError(404, "not_found", `This replica has no operation ${method} ${path}${hint}`);
  },
  createSyntaxError: () => createInvalidError("entity-body", "The request body is not valid JSON"),
  createInputError: (_, issues) => createInputError(issues),
  toolDefaults: { headers: { "box-version": HUBS_VERSION } },
};

function checkVersionHeader(version: string | null): void {
  if (version === HUBS_VERSION) return;
  const code = version === null ? "missing_api_version" : "invalid_api_version";
  throw new ServiceError(400, code, `This operation needs the header 'box-version: ${HUBS_VERSION}'`);
}
