import { z } from "zod";
import { jsonObject, service } from "./fields.ts";
import { columnMarks, tableMarks } from "./marks.ts";

export const rowOrigin = {
  __table__: z.string(),
  __service__: service.optional().describe("Present in an environment of several services"),
};

export const diffRow = z.looseObject(rowOrigin);
export const diffUpdate = z.object({ ...rowOrigin, before: jsonObject, after: jsonObject });

/** The net change between two log positions: whole rows, ordered by service, table and primary key. */
export const diff = z.object({
  inserts: z.array(diffRow),
  updates: z.array(diffUpdate),
  deletes: z.array(diffRow),
});

export const columnShape = z.object({
  name: z.string(),
  type: z.enum(["text", "integer", "float", "boolean", "json", "timestamp", "date", "file"]),
  nullable: z.boolean(),
  bookkeeping: z.boolean().describe("The server maintains it as a consequence of other writes"),
  redundant: z.boolean().optional().describe("It repeats rows of another table, so it is never a side effect itself"),
  aliases: z.array(z.string()).describe("Other names that a spec may use for it"),
  values: z.array(z.string()).optional().describe("The labels of an enum"),
  references: z.object({ table: z.string(), column: z.string() }).optional(),
  default: z.unknown().optional(),
  ...columnMarks,
});

/** A table as diffs, seeds and specs see it. */
export const tableShape = z.object({
  service,
  name: z.string(),
  primaryKey: z.array(z.string()),
  bookkeeping: z.boolean(),
  columns: z.array(columnShape),
  ...tableMarks,
});

export type Row = Record<string, unknown>;
export type DiffRow = z.infer<typeof diffRow>;
export type DiffUpdate = z.infer<typeof diffUpdate>;
export type Diff = z.infer<typeof diff>;
export type ColumnShape = z.infer<typeof columnShape>;
export type TableShape = z.infer<typeof tableShape>;

/** One transaction's write to a row. */
export const rowWrite = z.object({
  actor: z.string().describe("`agent`, `system` or `user:ID`"),
  transaction: z.int(),
  values: jsonObject.nullable().describe("The columns that it changed, without an insert's nulls; null for a delete"),
});

/** The writes to one row during a run, oldest first. Those that a reset undid are left out. */
export const rowHistory = z.object({
  ...rowOrigin,
  initial: jsonObject.nullable().describe("The row before the first write, without nulls; null if it did not exist"),
  writes: z.array(rowWrite),
});

export type RowWrite = z.infer<typeof rowWrite>;
export type RowHistory = z.infer<typeof rowHistory>;
