import type { ServiceEntry } from "../../../service-kit/registry.ts";

export const calendar: ServiceEntry = {
  name: "calendar",
  label: "Calendar",
  apiName: "Google Calendar API",
  apiPath: "/calendar/v3",
  origins: [
    { origin: "https://www.googleapis.com", pathPrefixes: ["/calendar/v3", "/batch/calendar/v3"] },
    { origin: "https://calendar.googleapis.com" },
  ],
  sampleRequest: { path: "/calendar/v3/calendars", json: { summary: "Hello" } },
  timeZoneRequest: { path: "/calendar/v3/calendars/primary", field: "timeZone" },
  view: { color: "#1a73e8", load: async () => (await import("./view.ts")).view },
  load: async () => (await import("./index.ts")).calendar,
};
