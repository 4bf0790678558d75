import { addEmails, type SeedDefaults, toDigits } from "../../../service-kit/seed-defaults.ts";

const TABLES =
  "users groups group_memberships folders files web_links collaborations comments tasks task_assignments hubs";

export const seedDefaults: SeedDefaults = {
  ids: Object.fromEntries(TABLES.split(" ").map((name) => [`box_${name}`, (digest: string) => toDigits(digest, 11)])),
  complete: (seed, newRows) =>
    addEmails(
      seed.box_users?.filter((user) => newRows.has(user)),
      "name",
      "login",
    ),
};
