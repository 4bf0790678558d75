import { LRUCache } from "lru-cache";
import type { Row } from "../../protocol/diff.ts";
import type { Seed } from "../../service-kit/service.ts";
import type { Table } from "../../service-kit/tables.ts";

/** Supplies the rows that a table has before its first write. */
export interface TemplateRows {
  /** Returns the rows if they are in memory and few enough to insert without yielding. */
  getCached(table: Table): Row[] | undefined;
  read(table: Table): Promise<Row[]>;
}

/** The number of rows that are inserted between two yields to the event loop. */
export const LOAD_BATCH_ROWS = 500;

const MAX_CACHED_TABLE_BYTES = 1024 * 1024;

/** By template id: the rows of each small table, and `null` for each large table. A template is immutable. */
const smallTablesCache = new LRUCache<string, Map<string, Row[] | null>>({ maxSize: 16 * 1024 * 1024 });

/**
 * @param templates The environment's templates, one for each service.
 * @param readSeed Reads a template's rows from the catalogue.
 */
export function createTemplateRows(
  templates: { id: string; service: string }[],
  readSeed: (templateId: string) => Promise<Seed>,
): TemplateRows {
  const getTemplateId = (table: Table): string =>
    templates.find(({ service }) => service === table.service)?.id as string;
  return {
    getCached(table) {
      const smallTables = smallTablesCache.get(getTemplateId(table));
      if (smallTables && !smallTables.has(table.name)) return [];
      return smallTables?.get(table.name) ?? undefined;
    },
    async read(table) {
      const templateId = getTemplateId(table);
      const seed = await readSeed(templateId);
      if (!smallTablesCache.has(templateId)) cacheSmallTables(templateId, seed);
      return seed[table.name] ?? [];
    },
  };
}

function cacheSmallTables(templateId: string, seed: Seed): void {
  const smallTables = new Map<string, Row[] | null>();
  let size = 1;
  for (const [name, rows] of Object.entries(seed)) {
    const byteCount = rows.length <= LOAD_BATCH_ROWS ? JSON.stringify(rows).length : Infinity;
    const isSmall = byteCount <= MAX_CACHED_TABLE_BYTES;
    smallTables.set(name, isSmall ? rows : null);
    if (isSmall) size += byteCount;
  }
  smallTablesCache.set(templateId, smallTables, { size });
}
