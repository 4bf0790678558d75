import { createHash } from "node:crypto";
import type { Row } from "../protocol/diff.ts";
import type { SerializedSeed } from "../protocol/files.ts";
import { listSeedFiles } from "./seed.ts";
import { iterateBatches } from "./seed-batches.ts";
import type { Seed, Service } from "./service.ts";
import type { Table } from "./tables.ts";

const SEED_FORMAT = 1;

/** Serializes a valid seed as `{format, tables}`, without empty tables. Works in batches, with no second copy as text. */
export async function serializeSeed(service: Service, seed: Seed): Promise<SerializedSeed> {
  const chunks: Buffer[] = [];
  const hash = createHash("sha256");
  const write = (text: string): void => {
    const chunk = Buffer.from(text);
    chunks.push(chunk);
    hash.update(chunk);
  };
  const rowCounts: Record<string, number> = {};

  write(`{"format":${SEED_FORMAT},"tables":{`);
  for (const [index, table] of service.tables.filter(({ name }) => seed[name]?.length).entries()) {
    const rows = seed[table.name] as Row[];
    if (!table.internal) rowCounts[table.name] = rows.length;
    write(`${index > 0 ? "," : ""}"${table.name}":[`);
    for await (const { batch, offset } of iterateBatches(rows)) {
      write((offset > 0 ? "," : "") + batch.map((row) => JSON.stringify(omitImpliedNulls(table, row))).join());
    }
    write("]");
  }
  write("}}");
  return {
    document: Buffer.concat(chunks),
    digest: hash.digest("hex"),
    rowCounts,
    fileHashes: listSeedFiles(service, seed),
  };
}

/** Omits each null that loading would supply anyway. */
function omitImpliedNulls({ columns }: Table, row: Row): Row {
  const values: Row = {};
  for (const { name, default: defaultValue } of columns) {
    if (row[name] !== null || defaultValue !== undefined) values[name] = row[name];
  }
  return values;
}
