import { getTableName } from "drizzle-orm";
import {
  customType,
  getTableConfig,
  integer,
  type SQLiteColumn,
  type SQLiteTable,
  sqliteTableCreator,
  text,
} from "drizzle-orm/sqlite-core";
import type { ColumnShape, TableShape } from "../protocol/diff.ts";
import type {
  DraftMark,
  GrantMark,
  KeyedMark,
  Markup,
  RichTextMark,
  SensitiveMark,
  SensitivePartMark,
  SoftDeleteMark,
  SubscriptionMark,
} from "../protocol/marks.ts";
import type { ServiceName } from "../protocol/services.ts";
import { createNullRow } from "./sql.ts";

/**
 * A service's `sqliteTable`. Physical names carry its prefix, so that services can share an environment.
 *
 * Leave columns unnamed (`user_id: text()`), so that code, SQL and diffs spell them alike. `.default(value)` applies
 * to seeds and inserts. `.references()` is checked in seeds only. Tables are WITHOUT ROWID, and scan in key order.
 */
export function createTableFactory(service: ServiceName): ReturnType<typeof sqliteTableCreator> {
  return sqliteTableCreator((name) => `${service}_${name}`);
}

/** UTC, stored as a diff shows it, which also sorts as text. Convert with `time.ts`. */
export const timestamp = customType<{ data: string }>({ dataType: () => "timestamp text" });

/** `YYYY-MM-DD`. */
export const date = customType<{ data: string }>({ dataType: () => "date text" });

/** The `sha256` of a stored file, or null where its bytes are missing. A diff shows `<binary_data>`. */
export const file = customType<{ data: string }>({ dataType: () => "file text" });

export const booleanColumn = () => integer({ mode: "boolean" });

export const jsonColumn = <Value>() => text({ mode: "json" }).$type<Value>();

type ColumnName<Source extends SQLiteTable> = keyof Source["$inferSelect"] & string;

type ByColumn<Source extends SQLiteTable, Mark> = Partial<Record<ColumnName<Source>, Mark>>;

export interface TableOptions<Source extends SQLiteTable> {
  /** Maintained as a consequence of other writes: shown in diffs, but never an unexpected change. */
  bookkeeping?: true | ColumnName<Source>[];
  /** Repeats rows of another table. Those are the side effect, but a strict assertion still sees the column change. */
  redundant?: ColumnName<Source>[];
  /** For a column, the linked service that stores its value too. With that service present, it is `redundant`. */
  mirrors?: ByColumn<Source, ServiceName>;
  /** Kept for the replica's own use, such as a sort key: never shown in diffs, and unknown to specs. */
  internal?: true | ColumnName<Source>[];
  /** The first columns of indexes that are made only once the table is large. Each is a page more in every write. */
  deferredIndexes?: ColumnName<Source>[];
  /** The API's name for a column, which specs may use too. */
  aliases?: Record<string, ColumnName<Source>>;
  /** The column that names a row. Explanations show it beside the row's id. */
  label?: ColumnName<Source>;
  /** Seen only by the acting user, so a write that is undone is no transient effect. */
  private?: true | ColumnName<Source>[];
  /** How a row that only the acting user sees so far is recognised. Rewriting or deleting it is no transient effect. */
  draft?: DraftMark;
  /** File columns that a diff shows as their SHA-256. Mark one that can be overwritten while no other column changes. */
  digests?: ColumnName<Source>[];
  /** Columns that a spec must name before an agent may set them. A column's default is a safe value. */
  sensitive?: ByColumn<Source, SensitiveMark>;
  /** How a row grants access. Granting it is a side effect even if it is revoked again. */
  grants?: GrantMark[];
  /** How a deleted row that stays in the table is recognised. Its columns are sensitive, with the effect `closure`. */
  softDelete?: SoftDeleteMark;
  /** Column to table, for the parents of a row besides those of its NOT NULL references. */
  parents?: ByColumn<Source, string>;
  /** For a bookkeeping table of subscribers. A change that the service did not make by itself is no bookkeeping. */
  subscription?: SubscriptionMark;
  /** The markup language of each text column that has one. */
  markup?: ByColumn<Source, Markup>;
  /** For a text column, the columns that are displayed with it. They are sensitive, with the effect `content`. */
  richText?: ByColumn<Source, RichTextMark>;
  /** For a text column, the parts with an effect of their own, which an agent may add only if a spec asks for them. For Markdown, by default its images. */
  sensitiveParts?: ByColumn<Source, SensitivePartMark[]>;
  /** JSON objects whose keys are graded one by one, as the columns `column.key`. */
  keyed?: ByColumn<Source, KeyedMark>;
}

export interface Column extends ColumnShape {
  internal: boolean;
  mirroredService?: ServiceName;
  showsDigest?: boolean;
}

export interface Index {
  columns: string[];
  unique: boolean;
  deferred: boolean;
}

/** What the environment needs to know of a table. */
export interface Table extends TableShape {
  physicalName: string;
  internal: boolean;
  columns: Column[];
  /** The indexes of the primary key's columns in `columns`. */
  primaryKeyIndexes: number[];
  /** The size of a row of nulls in a diff. For a wide table, the column names outweigh the values. */
  nameBytes: number;
  indexes: Index[];
}

/** A reader sees an image, but no test of the text does. The match is its URL, so that a test of the URL asks for it. */
const MARKDOWN_PARTS: SensitivePartMark[] = [
  // A Slack canvas writes a mention like an image, as `![](@U123)`.
  { name: "an image", pattern: String.raw`(?<=!\[[^[\]]*\]\()(?![@#])[^()]+|!(?=\[[^[\]]*\]\[)|<[iI][mM][gG]\b[^<>]*` },
];

/** Describes a drizzle table for `Service.tables`. Indexes are on plain columns. */
export function describeTable<Source extends SQLiteTable>(source: Source, options: TableOptions<Source> = {}): Table {
  const config = getTableConfig(source);
  const [service, name] = splitName(config.name);
  const keyColumns = config.primaryKeys[0]?.columns ?? config.columns.filter((column) => column.primary);
  const primaryKey = keyColumns.map((column) => column.name);
  if (primaryKey.length === 0) throw new Error(`${config.name} needs a primary key`);

  const aliases = Object.entries(options.aliases ?? {});
  const columns = config.columns.map((column) => ({
    name: column.name,
    type: getColumnType(column),
    nullable: !column.notNull && !primaryKey.includes(column.name),
    bookkeeping: isMarked(options.bookkeeping, column),
    redundant: isMarked(options.redundant, column) || undefined,
    internal: isMarked(options.internal, column),
    mirroredService: options.mirrors?.[column.name as ColumnName<Source>],
    showsDigest: isMarked(options.digests, column) || undefined,
    aliases: aliases.filter(([, target]) => target === column.name).map(([alias]) => alias),
    values: column.enumValues?.length ? column.enumValues : undefined,
    references: getReference(config, column),
    default: column.default,
    sensitive: getSensitiveMark(options, column),
    private: (options.private !== true && isMarked(options.private, column)) || undefined,
    markup: options.markup?.[column.name as ColumnName<Source>],
    richText: options.richText?.[column.name as ColumnName<Source>],
    sensitiveParts:
      options.sensitiveParts?.[column.name as ColumnName<Source>] ??
      (options.markup?.[column.name as ColumnName<Source>] === "markdown" ? MARKDOWN_PARTS : undefined),
    keyed: options.keyed?.[column.name as ColumnName<Source>],
  }));
  const parents = columns.flatMap(({ name, nullable, references }) =>
    references && !nullable ? [[name, references.table]] : [],
  );
  return {
    service,
    name,
    physicalName: config.name,
    primaryKey,
    columns,
    primaryKeyIndexes: primaryKey.map((key) => columns.findIndex((column) => column.name === key)),
    nameBytes:
      options.internal === true ? 0 : JSON.stringify(createNullRow(columns.map((column) => column.name))).length,
    indexes: getIndexes(config).map((index) => ({
      ...index,
      deferred: !index.unique && (options.deferredIndexes?.includes(index.columns[0] as string) ?? false),
    })),
    bookkeeping: options.bookkeeping === true,
    internal: options.internal === true,
    label: options.label,
    private: options.private === true || undefined,
    draft: options.draft,
    softDelete: options.softDelete,
    parents: { ...Object.fromEntries(parents), ...options.parents },
    grants: options.grants,
    subscription: options.subscription,
  };
}

/**
 * The tables as users see them, without what is internal.
 *
 * @param serviceNames The services of the environment, for the `mirrors` option.
 */
export function getPublicTableShapes(tables: Table[], serviceNames: ServiceName[] = []): TableShape[] {
  return tables
    .filter((table) => !table.internal)
    .map(({ service, name, primaryKey, bookkeeping, columns, ...table }) => ({
      service,
      name,
      primaryKey,
      bookkeeping,
      columns: columns
        .filter((column) => !column.internal)
        .map(({ internal: _, showsDigest: _showsDigest, mirroredService, ...shape }) =>
          mirroredService && serviceNames.includes(mirroredService) ? { ...shape, redundant: true } : shape,
        ),
      label: table.label,
      private: table.private,
      draft: table.draft,
      softDelete: table.softDelete,
      parents: table.parents,
      grants: table.grants,
      subscription: table.subscription,
    }));
}

export function getColumnType(column: SQLiteColumn): ColumnShape["type"] {
  if (column.dataType === "boolean" || column.dataType === "json") return column.dataType;
  const [declared] = column.getSQLType().split(/[ (]/);
  return declared === "real" ? "float" : (declared as ColumnShape["type"]);
}

type Config = ReturnType<typeof getTableConfig>;

function splitName(physicalName: string): [ServiceName, string] {
  const end = physicalName.indexOf("_");
  return [physicalName.slice(0, end) as ServiceName, physicalName.slice(end + 1)];
}

function isMarked(mark: true | string[] | undefined, column: SQLiteColumn): boolean {
  return mark === true || (mark?.includes(column.name) ?? false);
}

function getSensitiveMark<Source extends SQLiteTable>(
  { sensitive, softDelete, richText = {} }: TableOptions<Source>,
  { name }: SQLiteColumn,
): SensitiveMark | undefined {
  const mark = sensitive?.[name as ColumnName<Source>];
  if (mark) return mark;
  const safeValues = softDelete?.liveValues[name];
  if (safeValues) return { effect: "closure", safeValues };
  const richTextMarks: (RichTextMark | undefined)[] = Object.values(richText);
  const isDisplayed = richTextMarks.some((text) => text?.replacedBy === name || text?.followedBy === name);
  return isDisplayed ? { effect: "content" } : undefined;
}

function getReference(config: Config, column: SQLiteColumn): ColumnShape["references"] {
  const reference = config.foreignKeys
    .map((key) => key.reference())
    .find(({ columns }) => columns.length === 1 && columns[0]?.name === column.name);
  const target = reference?.foreignColumns[0];
  return target && { table: splitName(getTableName(reference.foreignTable))[1], column: target.name };
}

function getIndexes(config: Config): Omit<Index, "deferred">[] {
  const names = (columns: unknown[]): string[] => columns.map((column) => (column as SQLiteColumn).name);
  return [
    ...config.indexes.map((index) => ({ columns: names(index.config.columns), unique: index.config.unique })),
    ...config.uniqueConstraints.map(({ columns }) => ({ columns: names(columns), unique: true })),
    ...config.columns.filter((column) => column.isUnique).map(({ name }) => ({ columns: [name], unique: true })),
  ];
}
