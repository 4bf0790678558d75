import { createHash } from "node:crypto";
import type { Table } from "../../service-kit/tables.ts";
import { buildChangeLogDdl } from "./ddl.ts";

/** The tables that a Durable Object may create. Objects with the same services share one `Schema`. */
export class Schema {
  /** The services' tables, sorted by physical name. */
  readonly tables: Table[];
  /** By physical name: the table's number in the change log, from 1. */
  readonly tableNumbers: Map<string, number>;
  /** By name: the `CREATE TABLE` statement of each table that belongs to no service. */
  readonly systemTables: Map<string, string>;
  /** Differs between releases that define any table differently. */
  readonly hash: string;

  /** @param systemDdl `CREATE TABLE` statements. An element may contain several, separated by semicolons. */
  constructor(tables: Table[], systemDdl: string[]) {
    this.tables = tables.toSorted((a, b) => (a.physicalName < b.physicalName ? -1 : 1));
    this.tableNumbers = new Map(this.tables.map(({ physicalName }, index) => [physicalName, index + 1]));
    const statements = [...systemDdl.flatMap((ddl) => ddl.split(";")), buildChangeLogDdl(tables)];
    this.systemTables = new Map(statements.map((ddl) => [/CREATE TABLE (\w+)/.exec(ddl)?.[1] as string, ddl]));
    this.hash = createHash("sha1")
      .update(JSON.stringify([statements, this.tables]))
      .digest("base64");
  }

  getTable(tableNumber: number): Table {
    return this.tables[tableNumber - 1] as Table;
  }
}
