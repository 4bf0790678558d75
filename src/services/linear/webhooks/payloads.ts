// Serializes an entity as the `...WebhookPayload` type of Linear's schema describes it.
import { type GraphQLObjectType, type GraphQLOutputType, getNamedType, isNonNullType, isObjectType } from "graphql";
import type { Row } from "../../../protocol/diff.ts";
import { isList, loadRows } from "../../../service-kit/graphql/index.ts";
import { fromTimestamp } from "../../../service-kit/time.ts";
import type { LinearContext } from "../context.ts";
import { getSchema } from "../graphql/schema.ts";
import { type Entity, getEntity, getExpression } from "../model/index.ts";
import { selectIds } from "../mutations/rows.ts";

/** Returns undefined if the row does not exist. As in Linear's payloads, optional fields that are null are omitted. */
export function serializeEntity(context: LinearContext, typeName: string, id: unknown): Row | undefined {
  const entity = getEntity(typeName.replace(/(Child|Actor)?WebhookPayload$/, ""));
  if (!entity || id === null || id === undefined) return undefined;
  const fields = Object.values((getSchema().getType(typeName) as GraphQLObjectType).getFields());
  const candidates = fields.flatMap(({ name }) => [name, `${name}Id`, toIdsName(name)]);
  const valueNames = [...new Set(candidates)].filter((name) => getExpression(entity, name));
  const row = loadRows(context, entity, [id], valueNames, { checksVisibility: false }).get(id);
  if (!row) return undefined;

  const readField = (name: string, type: GraphQLOutputType): unknown => {
    const namedType = getNamedType(type);
    if (!isObjectType(namedType)) {
      if (name in row) return decodeValue(name, type, row[name]);
      return name.endsWith("Ids") ? listRelatedIds(context, entity, row, name) : undefined;
    }
    if (!isList(type)) return serializeEntity(context, namedType.name, row[`${name}Id`]);
    const ids = listRelatedIds(context, entity, row, toIdsName(name));
    return ids?.map((relatedId) => serializeEntity(context, namedType.name, relatedId));
  };
  const entries = fields.map(({ name, type }) => {
    const value = readField(name, type);
    return [name, isNonNullType(type) && isList(type) ? (value ?? []) : value];
  });
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

const toIdsName = (listName: string): string => `${listName.replace(/s$/, "")}Ids`;

function decodeValue(name: string, type: GraphQLOutputType, value: unknown): unknown {
  const scalarName = getNamedType(type).name;
  // Some fields, such as `editedAt`, are required in a payload although they are nullable in the entity's own type.
  if (value === null) return isNonNullType(type) && !isList(type) ? null : undefined;
  if (scalarName === "Boolean") return Boolean(value);
  if (typeof value !== "string") return value;
  if (isList(type) || scalarName === "JSONObject") return JSON.parse(value);
  return name.endsWith("At") ? new Date(fromTimestamp(value)).toISOString() : value;
}

/** Reads the value `xIds`, or else the link `xs`. */
function listRelatedIds(context: LinearContext, entity: Entity, row: Row, idsName: string): string[] | undefined {
  if (idsName in row) return JSON.parse((row[idsName] as string | null) ?? "[]");
  const name = idsName.replace(/Ids$/, "s");
  const link = entity.links?.[name] ?? (name === "milestones" ? entity.links?.projectMilestones : undefined);
  if (!link) return undefined;
  const { from, target } = link.via ?? { from: getEntity(link.type)?.from, target: "id" };
  return selectIds(context, `SELECT ${target} AS id FROM ${from} WHERE ${link.owner} = ? ORDER BY 1`, row.id as string);
}
