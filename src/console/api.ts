import type { TableShape } from "../protocol/diff.ts";
import { ENDPOINTS } from "../protocol/endpoints.ts";
import type { PLATFORM_PATH, QueryOf, RequestOf, ResponseOf, RouteName } from "../protocol/routes.ts";
import { getStoredKey } from "./key.ts";

const PLATFORM: typeof PLATFORM_PATH = "/api/platform";

/** Fired on `window` when the server rejects the stored key, as it does once the key is revoked. */
export const KEY_REJECTED = "key-refused";

/** The server responded with an error status. */
export class ApiError extends Error {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

export function hasStatus(error: unknown, ...statuses: number[]): boolean {
  return error instanceof ApiError && statuses.includes(error.status);
}

interface Input<Name extends RouteName> {
  params?: Record<string, string>;
  query?: QueryOf<Name>;
  body?: RequestOf<Name>;
  /** A key to try, instead of the stored one. */
  key?: string;
}

/** Calls a route of the platform API. */
export async function callPlatform<Name extends RouteName>(
  name: Name,
  input: Input<Name> = {},
): Promise<ResponseOf<Name>> {
  const [method, pattern] = ENDPOINTS[name];
  const path = pattern.replace(/:(\w+)/g, (_, parameter) => encodeURIComponent(input.params?.[parameter] ?? ""));
  const query = Object.entries(input.query ?? {}).flatMap(([key, value]) => (value ? [[key, String(value)]] : []));
  const key = input.key ?? getStoredKey();
  const response = await fetch(`${PLATFORM}${path}?${new URLSearchParams(query)}`, {
    method,
    headers: { "content-type": "application/json", ...(key && { "x-api-key": key }) },
    body: JSON.stringify(input.body),
  }).catch(() => {
    throw new Error("The server does not answer. Is it still running?");
  });
  if (response.ok) return response.json();
  if (response.status === 401 && name !== "getCaller") dispatchEvent(new Event(KEY_REJECTED));
  const { detail } = await response.json().catch(() => ({}));
  if (detail === "unauthorized") throw new ApiError(response.status, "This belongs to another key.");
  throw new ApiError(response.status, detail ?? `The server answered with status ${response.status}.`);
}

let shapes: TableShape[] | undefined;

/** Every service's tables. They change only with a release, so they are fetched once. */
export async function loadTableShapes(): Promise<TableShape[]> {
  shapes ??= (await callPlatform("listServices")).services.flatMap(({ tables }) => tables);
  return shapes;
}
