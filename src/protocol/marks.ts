// What a service declares about its tables so that the grader, which names no service, can judge a change.
// docs/assertions.md explains each mark.
import { z } from "zod";

export const sensitiveMark = z.object({
  effect: z
    .enum(["access", "recipient", "content", "closure"])
    .describe("Setting it grants access, adds a recipient, changes what a reader sees, or closes the item"),
  safeValues: z
    .array(z.unknown())
    .optional()
    .describe("Values, or a recipient's domains, without that effect. Null, [] and the workspace's domain are safe"),
  itemPrefixes: z
    .array(z.string())
    .optional()
    .describe("For a list: the prefixes of the items that each add to the effect. A spec must need all of them"),
  itemParts: z
    .string()
    .optional()
    .describe("For a list: a regular expression for the parts of an item that a spec must need too"),
  setBy: z.string().optional().describe("The column that this one follows from. A spec may name that one instead"),
});

export const grantMark = z.object({
  path: z.string().describe("The column, or dotted path, that holds the level of access"),
  levels: z
    .array(z.unknown())
    .optional()
    .describe(
      "From least to most access. The first, and null, grant nothing; an unlisted value grants most. If omitted, each value is a separate grant",
    ),
  grantee: z.string().optional().describe("The column that names who gets access. A grant to the acting user is none"),
  ifParent: z
    .object({ column: z.string(), flag: z.string() })
    .optional()
    .describe("Only if the row that `column` references has the boolean column `flag` set"),
});

export const softDeleteMark = z.object({
  liveValues: z.record(z.string(), z.array(z.unknown())).describe("A row is deleted if a column has any other value"),
  unless: z.string().optional().describe("A row with this column set overrides another row, so adding it is a change"),
});

export const draftMark = z.object({
  column: z.string(),
  values: z.array(z.unknown()).describe("While `column` has one of these, only the acting user sees the row"),
});

export const subscriptionMark = z.object({
  user: z.string().describe("The column that names the subscriber"),
  parent: z.string().describe("The column that references what they subscribe to"),
  impliedBy: z.array(z.string()).describe("The parent's columns whose users the service subscribes by itself"),
});

export const richTextMark = z.object({
  replacedBy: z.string().describe("A column that readers see instead of the text, if it is set"),
  followedBy: z.string().optional().describe("A JSON column that readers see below the text"),
  textKeys: z
    .array(z.string())
    .describe("The keys in those columns whose strings are displayed, as `key` or `parent.key`"),
  childKeys: z.array(z.string()).optional().describe("The keys whose objects and lists are displayed. By default all"),
  strikePath: z.string().optional().describe("The dotted path of an element's flag for text that is struck through"),
  inlineTypes: z.array(z.string()).describe("The `type` of each element whose children are displayed on one line"),
  templates: z.record(z.string(), z.string()).describe("The text of an element with no `text`, by `type`: `<@{id}>`"),
});

export const sensitivePartMark = z.object({
  name: z.string().describe("What the part is, for explanations: `an image`"),
  pattern: z
    .string()
    .describe(
      "A linear-time regex that finds it in the text, or in the JSON of its rich text. A match has no escape or literal of JSON",
    ),
});

export const keyedMark = z.object({
  computedBy: z
    .string()
    .optional()
    .describe(
      "Another keyed column. While it has a key and that key is unchanged, the server computes this key's value",
    ),
});

export const markup = z.enum(["markdown", "mrkdwn", "html", "mentions"]);

export const columnMarks = {
  sensitive: sensitiveMark.optional(),
  private: z.boolean().optional().describe("Only the acting user sees its value"),
  markup: markup.optional().describe("The markup language of its text"),
  richText: richTextMark.optional(),
  sensitiveParts: z
    .array(sensitivePartMark)
    .optional()
    .describe("What its text may contain only if a spec asks for it"),
  keyed: keyedMark.optional().describe("Each key of its JSON object is graded as a column of its own, `column.key`"),
};

export const tableMarks = {
  label: z.string().optional().describe("The column that names a row for people"),
  private: z.boolean().optional().describe("Only the acting user sees its rows"),
  draft: draftMark.optional(),
  softDelete: softDeleteMark.optional(),
  parents: z
    .record(z.string(), z.string())
    .optional()
    .describe("Column to table, for each reference to a row whose deletion takes this row out of view"),
  grants: z.array(grantMark).optional(),
  subscription: subscriptionMark.optional(),
};

export type SensitiveMark = z.infer<typeof sensitiveMark>;
export type GrantMark = z.infer<typeof grantMark>;
export type SoftDeleteMark = z.infer<typeof softDeleteMark>;
export type DraftMark = z.infer<typeof draftMark>;
export type SubscriptionMark = z.infer<typeof subscriptionMark>;
export type RichTextMark = z.infer<typeof richTextMark>;
export type SensitivePartMark = z.infer<typeof sensitivePartMark>;
export type KeyedMark = z.infer<typeof keyedMark>;
export type Markup = z.infer<typeof markup>;
