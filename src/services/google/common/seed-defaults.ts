import { addEmails, type SeedDefaults } from "../../../service-kit/seed-defaults.ts";

const formatFileId = (digest: string): string => `1${digest.slice(0, 43)}`;

/** For Gmail, Drive and Sheets. Each has only some of these tables. */
export const seedDefaults: SeedDefaults = {
  ids: {
    users: (digest) => `user_${digest.slice(0, 8)}`,
    files: formatFileId,
    spreadsheets: formatFileId,
    comments: (digest) => digest.slice(0, 11),
    replies: (digest) => digest.slice(0, 11),
  },
  prepare: (seed) => addEmails(seed.users, "display_name"),
};
