import type { Diff, DiffRow, DiffUpdate, Row, TableShape } from "../../protocol/diff.ts";
import type { LoggedRequest, RowChange } from "../../protocol/environments.ts";
import { getChangedColumns } from "../../protocol/rows.ts";
import type { ServiceName } from "../../protocol/services.ts";
import { formatValue } from "../ui/value.tsx";

type Kind = "added" | "changed" | "removed";

/** One row of a diff. */
export interface Change {
  /** Identifies the row in the diff, the side effects, the requests and the URL. */
  id: string;
  kind: Kind;
  table: TableShape;
  /** The row after the change, or the removed row. */
  row: Row;
  before?: Row;
  /** The columns that an update changed. */
  columns: string[];
  /** Whether the server wrote it as a consequence of other writes. */
  bookkeeping: boolean;
}

export interface Writers {
  /** For each row's id, the sequence numbers of the requests that wrote it. */
  writers: Map<string, number[]>;
  /** Ids are generated again after a reset. Maps a write that a reset undid to the request that reused its row's id. */
  reusedBy: Map<RowChange, number>;
}

type Entry = DiffRow | DiffUpdate;

/** The table shapes of one environment, for interpreting its diffs and requests. */
export class Schema {
  readonly #tables = new Map<string, TableShape>();
  readonly services: ServiceName[];

  constructor(shapes: TableShape[], services: ServiceName[]) {
    this.services = services;
    for (const shape of shapes) this.#tables.set(`${shape.service}.${shape.name}`, shape);
  }

  /** A table's name, with its service where there are several. */
  getTableName({ service, name }: TableShape): string {
    return this.services.length > 1 ? `${service}.${name}` : name;
  }

  changesIn({ inserts, updates, deletes }: Diff): Change[] {
    return [
      ...inserts.map((row) => this.#change("added", row)),
      ...updates.map((update) => this.#change("changed", update)),
      ...deletes.map((row) => this.#change("removed", row)),
    ];
  }

  /** The id of a row that an explanation refers to. */
  getEntryId(entry: Entry): string {
    const isUpdate = "before" in entry && "after" in entry;
    return this.#change(isUpdate ? "changed" : "added", entry).id;
  }

  getWriteId(write: RowChange): string {
    return getRowId(this.getTable(write), write.key);
  }

  getTable({ service, table, key }: RowChange): TableShape {
    return this.#table(service, table, key);
  }

  /** The id of the row that a foreign key references. */
  getReferencedId({ table, row }: Change, column: string): string | undefined {
    const target = table.columns.find(({ name }) => name === column)?.references;
    if (!target) return undefined;
    const key = { [target.column]: row[column] };
    return getRowId(this.#table(table.service, target.table, key), key);
  }

  writersIn(requests: LoggedRequest[]): Writers {
    const writes = requests.flatMap(({ sequence, changes }) => changes.map((write) => ({ sequence, write })));
    const found: Writers = { writers: new Map(), reusedBy: new Map() };
    for (const [id, own] of Map.groupBy(writes, ({ write }) => this.getWriteId(write))) {
      // A reset is not in the log, but is detected where an id is added twice with no removal in between.
      const start = own.findLastIndex(
        ({ write }, at) => write.type === "insert" && own[at - 1]?.write.type !== "delete",
      );
      const earlier = own.splice(0, Math.max(start, 0));
      const sequences = [...new Set(own.map(({ sequence }) => sequence))];
      found.writers.set(id, sequences);
      for (const { write } of earlier) found.reusedBy.set(write, sequences[0] as number);
    }
    return found;
  }

  #change(kind: Kind, entry: Entry): Change {
    const { __table__, __service__ = this.services[0] as ServiceName, ...fields } = entry;
    const { before, after: row = fields as Row } =
      kind === "changed" ? (entry as DiffUpdate) : ({} as Partial<DiffUpdate>);
    const table = this.#table(__service__, __table__, row);
    const columns = before ? getChangedColumns(before, row) : [];
    const bookkeeping = table.bookkeeping || (!!before && columns.every((name) => isBookkeeping(table, name)));
    return { id: getRowId(table, row), kind, table, row, before, columns, bookkeeping };
  }

  /** A stored result can outlive a table. Its rows are then identified by their first column. */
  #table(service: ServiceName, name: string, row: Row): TableShape {
    const known = this.#tables.get(`${service}.${name}`);
    return known ?? { service, name, primaryKey: Object.keys(row).slice(0, 1), bookkeeping: false, columns: [] };
  }
}

function getRowId({ service, name, primaryKey }: TableShape, row: Row): string {
  return [
    service,
    name,
    ...primaryKey.map((column) => encodeURIComponent(formatValue(row[column]).toWellFormed())),
  ].join("/");
}

export function isBookkeeping(table: TableShape, column: string): boolean {
  return table.columns.some(({ name, bookkeeping }) => bookkeeping && name === column);
}

export function getPrimaryKey({ table, row }: Change): string {
  return table.primaryKey.map((column) => formatValue(row[column])).join(" · ");
}

const NAME_COLUMNS = [
  "identifier",
  "name",
  "title",
  "summary",
  "channel_name",
  "username",
  "email",
  "message_text",
  "body",
];

/** Returns the row's display name, if it has a column for one. */
export function getRowName({ row, table }: Change): string | undefined {
  return [...NAME_COLUMNS, table.label ?? ""]
    .map((column) => row[column])
    .find((value): value is string => !!value && typeof value === "string");
}
