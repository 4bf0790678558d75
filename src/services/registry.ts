import type { ServiceEntry } from "../service-kit/registry.ts";
import { box } from "./box/manifest.ts";
import { github } from "./github/manifest.ts";
import { calendar } from "./google/calendar/manifest.ts";
import { drive } from "./google/drive/manifest.ts";
import { gmail } from "./google/gmail/manifest.ts";
import { sheets } from "./google/sheets/manifest.ts";
import { linear } from "./linear/manifest.ts";
import { slack } from "./slack/manifest.ts";

export const services: ServiceEntry[] = [slack, linear, box, calendar, gmail, drive, sheets, github];
