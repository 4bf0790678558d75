import { randomUUID } from "node:crypto";
import { openEnvironment, requestPlatform } from "../../../support/server.ts";

export const toEmail = (name) => `${name}@tidepool.example`;
export const NOOR = toEmail("noor.haddad");
export const DIEGO = toEmail("diego.ferrer");
export const MAYA = toEmail("maya.raman");
export const LAUNCH = "c_launch@group.calendar.google.com";
export const EVENTS = "/calendars/primary/events";

/** Returns the `start` and `end` of a one-hour event at `localTime`, such as `2025-10-20T10:00`. */
export function buildOneHourTimes(localTime, timeZone = "America/New_York") {
  const end = new Date(Date.parse(`${localTime}Z`) + 3_600_000).toISOString().slice(0, 19);
  return { start: { dateTime: `${localTime}:00`, timeZone }, end: { dateTime: end, timeZone } };
}

export const getStarts = ({ items }) => items.map(({ start }) => start.dateTime ?? start.date);
export const getIds = ({ items }) => items.map(({ id }) => id);

/** Creates an environment and a client. `get`, `post`, `put`, `patch` and `delete` return the body or throw. */
export async function openCalendar(template = "calendar_starter", options = {}) {
  const environment = await openEnvironment("calendar", template, options);

  async function call(method, path, { query = {}, json, body = JSON.stringify(json), headers } = {}) {
    const pairs = Object.entries(query).flatMap(([name, value]) => [value ?? []].flat().map((item) => [name, item]));
    const response = await fetch(`${environment.url}${path}?${new URLSearchParams(pairs)}`, { method, headers, body });
    const text = await response.text();
    const parsed = response.headers.get("content-type")?.includes("json") ? JSON.parse(text) : text;
    return { status: response.status, headers: response.headers, body: parsed };
  }

  async function requestBody(method, path, options) {
    const { status, body } = await call(method, path, options);
    if (status >= 300) throw new Error(`${method} ${path}: ${status} ${JSON.stringify(body)}`);
    return body;
  }

  return {
    ...environment,
    call,
    get: (path, query) => requestBody("GET", path, { query }),
    post: (path, json, query) => requestBody("POST", path, { json, query }),
    put: (path, json, query) => requestBody("PUT", path, { json, query }),
    patch: (path, json, query) => requestBody("PATCH", path, { json, query }),
    delete: (path) => requestBody("DELETE", path),
    /** Returns the status and reason, such as `404 notFound`. */
    async getOutcome(method, path, options) {
      const { status, body } = await call(method, path, options);
      return `${status} ${body.error?.errors[0].reason ?? "ok"}`;
    },
    /** Returns every item of a list, and the last page's sync token. */
    async readAll(path, query) {
      const items = [];
      let page = {};
      do {
        page = await requestBody("GET", path, { query: { ...query, pageToken: page.nextPageToken } });
        items.push(...page.items);
      } while (page.nextPageToken);
      return { items, syncToken: page.nextSyncToken };
    },
    /** Copies the current state to a new environment that acts as `user`. */
    async actAs(user) {
      const name = `calendar_${randomUUID()}`;
      await requestPlatform("POST", "/templates/from-environment", {
        environmentId: environment.id,
        service: "calendar",
        name,
      });
      return openCalendar(name, { impersonateEmail: user });
    },
  };
}

export const openEmptyCalendar = () => openCalendar("calendar_base", { clock: "2025-10-13T12:00:00Z" });
