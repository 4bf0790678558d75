import type { Scenario } from "../scenario.ts";
import { hasPublicBenchmark } from "../server-process.ts";
import type { Step } from "../workload.ts";

const EVENTS = "/calendars/primary/events";

const createTime = (hour: number): object => ({ dateTime: `2018-06-21T${hour}:00:00Z` });

const createBatch = (requestLine: string): Step => ({
  method: "POST",
  path: "/batch/calendar/v3",
  headers: { "content-type": "multipart/mixed; boundary=b" },
  body: `${`--b\nContent-Type: application/http\n\n${requestLine}\n\n\n`.repeat(1000)}--b--`,
});

export const scenario: Scenario = {
  service: "calendar",
  template: hasPublicBenchmark ? "calendar_default" : "calendar_starter",
  read: { path: `${EVENTS}?singleEvents=true&timeMin=2018-06-01T00:00:00Z&timeMax=2018-07-15T00:00:00Z` },
  write: { path: EVENTS, json: { summary: "A timed event", start: createTime(14), end: createTime(15) } },
  entity: "calendar_events",
  heavyRequests: {
    "a batch of 1,000 searches": createBatch(`GET ${EVENTS}?q=event99`),
    "a batch of 1,000 quickAdd": createBatch(`POST ${EVENTS}/quickAdd?text=Lunch+tomorrow+1pm`),
  },
};
