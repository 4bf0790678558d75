import { getNamedType } from "graphql";
import {
  CONNECTION_RESOLVERS,
  defineSchema,
  type Field,
  isList,
  loadRows,
  type Resolver,
} from "../../../service-kit/graphql/index.ts";
import type { LinearContext } from "../context.ts";
import { createUnsupportedError } from "../errors.ts";
import packedSchema from "../generated/schema.txt";
import { getEntity } from "../model/index.ts";
import { mutations } from "../mutations/index.ts";
import { rejectUnsupportedInput } from "../mutations/inputs.ts";
import type { Args } from "../mutations/rows.ts";
import { queries } from "../queries.ts";
import { model } from "./model.ts";
import { scalars } from "./scalars.ts";
import { specialFields } from "./special-fields.ts";

/** The mutation arguments that are implemented. Any other is rejected. */
export const MUTATION_ARGUMENTS = new Set(
  `id ids input labelId userId userEmail role trash permanentlyDelete skipEditedAt resolvingCommentId overrideCreatedAt
  alsoLeaveParentTeams issueId url title skipLinkback replaceTeamLabels copySettingsFromTeamId newProjectStatusId
  originalProjectStatusId keepAttachment readAt snoozedUntilAt unsnoozedAt reminderAt category channel subscribe
  contentType filename makePublic metaData size`.split(/\s+/),
);

export const getSchema = defineSchema({ packedSchema, model, scalars, getResolver, createUnsupportedError });

function getResolver(typeName: string, field: Field): Resolver<LinearContext> | undefined {
  if (typeName === "Query") return queries[field.name];
  if (typeName === "Mutation") return field.name in mutations ? runMutation : undefined;
  if (typeName.endsWith("SearchPayload")) return CONNECTION_RESOLVERS[field.name];
  const special = specialFields[getEntity(typeName)?.type ?? typeName]?.[field.name];
  return special ?? (typeName.endsWith("Payload") ? getPayloadResolver(field) : undefined);
}

const runMutation: Resolver<LinearContext> = (_, args, context, { fieldName }) => {
  for (const name in args) if (!MUTATION_ARGUMENTS.has(name)) rejectUnsupportedInput(name, args[name]);
  const result = mutations[fieldName]?.(context, args as Args);
  return typeof result === "string" || Array.isArray(result) ? { ids: [result].flat() } : result;
};

/** A mutation returns the ids of the rows that it wrote, and its payload reads their selected fields. */
function getPayloadResolver(field: Field): Resolver<LinearContext> | undefined {
  if (field.name === "success") return () => true;
  if (field.name === "lastSyncId") return (_, __, context) => context.now;
  if (field.name === "secret") return ({ secret }) => secret;
  if (field.name === "entityId") return ({ ids }) => (ids as string[])[0];
  const entity = getEntity(getNamedType(field.type).name);
  if (!entity) return undefined;
  // The field `entity` is an archived or deleted row, which may no longer exist.
  const options = { checksVisibility: false, assumesExistence: field.name !== "entity" };
  return (payload, _, context, info) => {
    const ids = payload[field.name] ?? payload.ids;
    const rowsById = loadRows(context, entity, ids as string[], info, options);
    const rows = (ids as string[]).map((id) => rowsById.get(id));
    return isList(field.type) ? rows : rows[0];
  };
}
