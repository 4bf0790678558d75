import { type Company, capitalize } from "../../company/index.ts";
import type { Random } from "../../generate/random.ts";

/** Returns a title that no other event has. */
export function createSummary(company: Company, random: Random): string {
  return random.phrase`${capitalize(company.takeTopic())} {review|kickoff|planning|walkthrough|retro|deep dive}`;
}

/** Returns a time such as `14:30` as it is, or as `2:30 pm`. */
export function formatTime(random: Random, time: string): string {
  const [hour, minute] = time.split(":") as [string, string];
  return random.chance() ? time : `${((Number(hour) + 11) % 12) + 1}:${minute} ${Number(hour) < 12 ? "am" : "pm"}`;
}
