import type { z } from "zod";
import type { PageQuery } from "../catalogue/pages.ts";
import type { TableShape } from "../protocol/diff.ts";
import type { tableQuery } from "../protocol/environments.ts";
import { HttpError } from "../protocol/http-error.ts";
import type { ResponseOf } from "../protocol/routes.ts";
import { suggestName } from "../protocol/suggest.ts";
import type { Table } from "../service-kit/tables.ts";
import { quoteName } from "./change-log/ddl.ts";
import { listCheckpoints } from "./lifecycle/checkpoints.ts";
import { readClock } from "./lifecycle/clock.ts";
import { type EnvironmentInstance, toEnvironmentInfo } from "./lifecycle/instance.ts";
import type { EnvironmentStorage } from "./storage.ts";
import { readRowPage } from "./views/table-rows.ts";

export function getEnvironmentDetail(storage: EnvironmentStorage, instance: EnvironmentInstance): ResponseOf<"getEnv"> {
  return {
    ...toEnvironmentInfo(storage.identity, instance),
    now: new Date(readClock(instance.clock)).toISOString(),
    seed: instance.seed,
    revision: instance.revision,
    faults: instance.faults.map(({ matched: _, fired: __, ...rule }) => rule),
    checkpoints: listCheckpoints(storage, instance).map(({ checkpointId, name, createdAt }) => ({
      checkpointId,
      name,
      createdAt,
    })),
  };
}

export function listRequests(
  storage: EnvironmentStorage,
  { cursor = "0", limit }: PageQuery,
  after: number,
): ResponseOf<"listRequests"> {
  if (!/^\d{1,15}$/.test(cursor)) throw new HttpError(400, "invalid cursor");
  const rows = storage.requestLog.listAfter(Math.max(Number(cursor), after), limit);
  const last = rows.at(-1)?.sequence ?? storage.requestLog.lastSequence;
  return {
    requests: rows.map(({ entry }) => JSON.parse(entry)),
    truncated: storage.requestLog.isTruncatedAfter(after),
    nextCursor: last < storage.requestLog.lastSequence ? String(last) : null,
  };
}

export function listTables(storage: EnvironmentStorage): ResponseOf<"listTables"> {
  const countRows = (shape: TableShape): number =>
    storage.database
      .exec<{ count: number }>(`SELECT count(*) AS count FROM ${quoteName(getTable(storage, shape).physicalName)}`)
      .one().count;
  return { tables: storage.tableShapes.map((shape) => ({ ...shape, rowCount: countRows(shape) })) };
}

export function readTable(
  storage: EnvironmentStorage,
  name: string,
  query: z.output<typeof tableQuery>,
): ResponseOf<"getTable"> {
  const shape = resolveTableShape(storage, query.service ? `${query.service}.${name}` : name);
  return readRowPage(storage, getTable(storage, shape), shape, query);
}

function resolveTableShape(storage: EnvironmentStorage, name: string): TableShape {
  const shapes = storage.tableShapes;
  const [found, other] = shapes.filter((shape) => shape.name === name || `${shape.service}.${shape.name}` === name);
  if (!found)
    throw new HttpError(
      404,
      `table not found: "${name}"${suggestName(
        name,
        shapes.map((shape) => shape.name),
      )}`,
    );
  if (other)
    throw new HttpError(400, `${found.service} and ${other.service} both have a table "${name}"; pass service`);
  return found;
}

function getTable(storage: EnvironmentStorage, { service, name }: TableShape): Table {
  return storage.database.schema.tables.find((table) => table.service === service && table.name === name) as Table;
}
