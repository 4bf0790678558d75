import { type SeedDefaults, toDigits } from "../../service-kit/seed-defaults.ts";

const TABLES = "users repositories labels milestones issues issue_comments reactions pull_request_reviews releases";

export const seedDefaults: SeedDefaults = {
  ids: Object.fromEntries(
    TABLES.split(" ").map((name) => [`github_${name}`, (digest: string) => toDigits(digest, 12)]),
  ),

  complete(seed, newRows) {
    const users = seed.github_users ?? [];
    for (const repository of seed.github_repositories ?? []) {
      repository.owner_id ??= users[0]?.id;
      repository.full_name ??= `${users.find(({ id }) => id === repository.owner_id)?.login}/${repository.name}`;
    }
    for (const table of ["github_issues", "github_milestones"]) {
      for (const rows of Map.groupBy(seed[table] ?? [], ({ repository_id }) => repository_id).values()) {
        let lastNumber = rows.reduce((last, { number }) => Math.max(last, Number(number) || 0), 0);
        for (const row of rows) row.number ??= ++lastNumber;
      }
    }
    for (const row of [...(seed.github_issues ?? []), ...(seed.github_issue_comments ?? [])]) {
      if (newRows.has(row)) row.user_id ??= users[0]?.id;
    }
  },
};
