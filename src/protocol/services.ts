/** The `name` in a service's manifest, such as `slack`. */
export type ServiceName = string;

/** Marks an error in the vendor's format. Its status may be 200, as in Slack and GraphQL APIs. */
export const ERROR_HEADER = "agent-diff-error";

/** The simulated requester is addressed like a service of this name, whose only path is `ASK_USER_PATH`. */
export const USER_SERVICE = "user";
export const ASK_USER_PATH = "/ask_user";

/** The path of one replica of an environment, below the server's origin. */
export function getServicePath(environmentId: string, service: ServiceName): string {
  return `/api/env/${environmentId}/services/${service}`;
}

/** The path of an environment's MCP endpoint, below the server's origin. */
export function getMcpPath(environmentId: string): string {
  return `/api/env/${environmentId}/mcp`;
}
