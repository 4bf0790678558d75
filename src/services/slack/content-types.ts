// Which request bodies each method reads, and the warnings that Slack gives about them.
import type { ServiceRequest } from "../../service-kit/service.ts";
import type { Warning } from "./context.ts";

/** The served methods for which Slack's reference does not declare JSON input. */
const FORM_ONLY_METHODS = new Set(
  `auth.teams.list bots.info chat.getPermalink conversations.info conversations.list conversations.members
  conversations.replies dnd.info dnd.teamInfo emoji.list files.getUploadURLExternal files.info files.list pins.list
  reactions.get reactions.list reminders.info reminders.list search.all search.files search.messages stars.list
  team.profile.get usergroups.list usergroups.users.list users.conversations users.deletePhoto users.getPresence
  users.identity users.info users.list users.lookupByEmail users.profile.get users.setPhoto`.split(/\s+/),
);

export function acceptsJson(methodName: string): boolean {
  return !FORM_ONLY_METHODS.has(methodName);
}

/** Converts arguments to form fields as Slack's clients do, with each structure as JSON. */
export function toFormFields(args: Record<string, unknown>): Record<string, string> {
  return Object.fromEntries(
    Object.entries(args)
      .filter(([, value]) => value !== undefined && value !== null)
      .map(([name, value]) => [name, typeof value === "string" ? value : JSON.stringify(value)]),
  );
}

/** By default, `fetch` labels a JSON string as text and `curl -d` labels it as a form, so the body is checked too. */
export function hasJsonBody({ body, headers }: ServiceRequest): boolean {
  const text = body.trimStart();
  return text.startsWith("{") || (text !== "" && Boolean(headers.get("content-type")?.includes("json")));
}

/** Returns the warnings about the body of `request`, which both a result and an error report. */
export function listBodyWarnings(methodName: string, request: ServiceRequest): Warning[] {
  if (!hasJsonBody(request)) return [];
  if (!acceptsJson(methodName)) {
    const message = `${methodName} ignores a JSON body; send its arguments as a form or a query string`;
    return /^\s*\{\s*\}\s*$/.test(request.body) ? [] : [{ message }];
  }
  const contentType = request.headers.get("content-type") ?? "";
  return contentType.includes("json") && !/charset=/i.test(contentType) ? [{ code: "missing_charset" }] : [];
}
