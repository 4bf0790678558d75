import type { ColumnShape, DiffUpdate, TableShape } from "../protocol/diff.ts";
import { suggestName } from "../protocol/suggest.ts";
import { getParentColumn } from "./keyed-columns.ts";
import { rejectSpec } from "./limits.ts";

/** Where a diff's row comes from. */
export type Origin = Pick<DiffUpdate, "__table__" | "__service__">;

/** A column, or a dotted path into one, with any alias resolved. */
export interface Field {
  table: Table;
  path: [column: string, ...keys: string[]];
  shape?: ColumnShape | undefined;
  /** Tests read the text that a reader sees instead of the stored value. */
  isVisibleText?: boolean;
}

/** A table that a spec names. Without a shape, column names are not validated. */
export class Table {
  readonly bookkeepingColumns: ReadonlySet<string>;
  readonly redundantColumns: ReadonlySet<string>;
  readonly sensitiveColumns: ColumnShape[];
  readonly keyedColumns: ColumnShape[];
  readonly #columns = new Map<string, ColumnShape>();
  readonly name: string;
  readonly service?: string;
  readonly shape?: TableShape;

  constructor(name: string, service?: string, shape?: TableShape) {
    this.name = name;
    this.service = service;
    this.shape = shape;
    const columns = shape?.columns ?? [];
    for (const column of columns) for (const alias of column.aliases) this.#columns.set(alias, column);
    for (const column of columns) this.#columns.set(column.name, column);
    this.keyedColumns = columns.filter((column) => column.keyed);
    // A keyed column changes as a consequence of its keys, which are graded instead.
    this.bookkeepingColumns = new Set(
      columns.filter((column) => column.bookkeeping || column.keyed).map(({ name }) => name),
    );
    this.sensitiveColumns = columns.filter((column) => column.sensitive);
    this.redundantColumns = new Set(columns.filter((column) => column.redundant).map(({ name }) => name));
  }

  contains(row: Origin): boolean {
    return row.__table__ === this.name && (!row.__service__ || !this.service || row.__service__ === this.service);
  }

  findColumn(name: string): ColumnShape | undefined {
    const parent = this.#columns.get(getParentColumn(name));
    return this.#columns.get(name) ?? (parent?.keyed && { ...parent, name, keyed: undefined });
  }

  /** Whether a change of the column is the caller's own doing, and not a consequence of another write. */
  isDeliberate(column: string): boolean {
    return !this.bookkeepingColumns.has(column) && !this.redundantColumns.has(column);
  }

  /** Resolves aliases in `names`. Unknown names are skipped, since ignore lists may be stale. */
  resolveColumns(names: string[]): string[] {
    return this.shape ? names.flatMap((name) => this.findColumn(name)?.name ?? []) : names;
  }

  getColumn(name: string, errorPath: string): Field {
    const shape = this.findColumn(name);
    if (this.shape && !shape) {
      rejectSpec(errorPath, `${this.name} has no column "${name}"${suggestName(name, [...this.#columns.keys()])}`);
    }
    return { table: this, path: [shape?.name ?? name], shape };
  }

  getField(dotted: string, errorPath: string): Field {
    const [name = "", ...keys] = dotted.split(".");
    const column = this.getColumn(name, errorPath);
    if (keys.length === 0) return column;
    if (column.shape && column.shape.type !== "json") {
      rejectSpec(errorPath, `${this.name}.${name} is ${column.shape.type}, and a path can only enter a JSON column`);
    }
    return { table: this, path: [column.path[0], ...(column.shape?.keyed ? [keys.join(".")] : keys)] };
  }
}

/** The tables of an environment, by bare and by qualified name. */
export class Tables {
  readonly #byName = new Map<string, Table[]>();
  readonly isValidated: boolean;

  constructor(shapes?: TableShape[]) {
    this.isValidated = shapes !== undefined;
    for (const shape of shapes ?? []) {
      const table = new Table(shape.name, shape.service, shape);
      this.#byName.set(shape.name, [...(this.#byName.get(shape.name) ?? []), table]);
      this.#byName.set(`${shape.service}.${shape.name}`, [table]);
    }
  }

  getByName(entity: string, errorPath: string): Table {
    if (!this.isValidated) {
      const [, service, name = entity] = /^(\w+)\.(.+)$/.exec(entity) ?? [];
      return new Table(name, service);
    }
    const [table, ...others] = this.#byName.get(entity) ?? [];
    if (!table) {
      const candidates = [...this.#byName.keys()].filter((name) => name.includes(".") === entity.includes("."));
      rejectSpec(errorPath, `unknown table "${entity}"${suggestName(entity, candidates)}`);
    }
    if (others.length > 0) {
      const choices = [table, ...others].map(({ service }) => `"${service}.${entity}"`);
      rejectSpec(errorPath, `several services have a table "${entity}"; write ${choices.join(" or ")}`);
    }
    return table;
  }

  getByOrigin(row: Origin): Table {
    const known = this.#byName.get(row.__table__)?.find((table) => table.contains(row));
    return known ?? new Table(row.__table__, row.__service__);
  }

  /** Returns the table called `name` in the service of `table`. */
  getSibling(table: Table, name: string): Table {
    return this.getByOrigin({ __table__: name, __service__: table.shape?.service });
  }

  /** The shortest name that means this table alone. */
  getEntityName(table: Table): string {
    return (this.#byName.get(table.name)?.length ?? 0) > 1 ? `${table.service}.${table.name}` : table.name;
  }
}

const UNCHECKED = new Tables();
const cache = new WeakMap<TableShape[], Tables>();

export function getTables(shapes: TableShape[] | undefined): Tables {
  return shapes ? cache.getOrInsertComputed(shapes, () => new Tables(shapes)) : UNCHECKED;
}
