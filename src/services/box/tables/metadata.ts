import { index, integer, text, unique } from "drizzle-orm/sqlite-core";
import { booleanColumn, jsonColumn } from "../../../service-kit/tables.ts";
import { table } from "./people.ts";

export const FIELD_TYPES = ["string", "float", "date", "enum", "multiSelect"] as const;

/** In Box's format, without the ids of the field and its options. */
export interface TemplateField {
  type: (typeof FIELD_TYPES)[number];
  key: string;
  displayName: string;
  description?: string;
  hidden?: boolean;
  options?: { key: string }[];
}

export type MetadataValue = string | number | string[];

/** The enterprise's templates. The only global template, `properties`, has no row. */
export const metadataTemplates = table("box_metadata_templates", {
  id: text().primaryKey(),
  template_key: text().notNull().unique(),
  display_name: text().notNull(),
  hidden: booleanColumn().notNull().default(false),
  copy_instance_on_item_copy: booleanColumn().notNull().default(false),
  fields: jsonColumn<TemplateField[]>().notNull().default([]),
  version: integer().notNull().default(0),
});

export const metadataInstances = table(
  "box_metadata_instances",
  {
    id: text().primaryKey(),
    item_id: text().notNull(),
    item_type: text({ enum: ["file", "folder"] })
      .notNull()
      .default("file"),
    scope: text({ enum: ["enterprise", "global"] })
      .notNull()
      .default("enterprise"),
    template_key: text().notNull(),
    data: jsonColumn<Record<string, MetadataValue>>().notNull().default({}),
    version: integer().notNull().default(0),
  },
  (t) => [unique().on(t.item_id, t.item_type, t.scope, t.template_key), index("by_template").on(t.template_key)],
);

export type MetadataInstance = typeof metadataInstances.$inferSelect;
export type MetadataTemplate = typeof metadataTemplates.$inferSelect & Pick<MetadataInstance, "scope">;
