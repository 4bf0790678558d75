import type { Message } from "./tables.ts";

export const CATEGORY_LABEL_IDS = ["PERSONAL", "SOCIAL", "PROMOTIONS", "UPDATES", "FORUMS"].map(
  (name) => `CATEGORY_${name}`,
);

export const HIDDEN_LABEL_IDS = ["CHAT", "IMPORTANT", "TRASH", "SPAM", ...CATEGORY_LABEL_IDS];

export const SYSTEM_LABEL_IDS = ["INBOX", "SENT", "DRAFT", "STARRED", "UNREAD", ...HIDDEN_LABEL_IDS];

/** Returns the columns of a message that has the labels `labelIds`. */
export function buildLabelColumns(labelIds: string[]): Pick<Message, "label_ids" | "is_discarded"> {
  return {
    label_ids: [...new Set(labelIds)].sort(),
    is_discarded: labelIds.includes("TRASH") || labelIds.includes("SPAM"),
  };
}
