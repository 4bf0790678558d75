// Reads a field's selection set, so that only the selected values are read from SQLite.
import { type FieldNode, type GraphQLResolveInfo, Kind, type SelectionSetNode } from "graphql";
import { type Entity, getSourceName } from "./model.ts";

type Fragments = GraphQLResolveInfo["fragments"];

/** A field's nodes in the query. A resolver's `info` is one. */
export type Selection = Pick<GraphQLResolveInfo, "fieldNodes" | "fragments">;

/** Returns the fields of `set`, with fragments expanded. Ignores type conditions, `@skip` and `@include`. */
export function flattenSelectionSet(set: SelectionSetNode | undefined, fragments: Fragments): FieldNode[] {
  return (set?.selections ?? []).flatMap((node) => {
    if (node.kind === Kind.FIELD) return node;
    const fragment = node.kind === Kind.INLINE_FRAGMENT ? node : fragments[node.name.value];
    return flattenSelectionSet(fragment?.selectionSet, fragments);
  });
}

function listSubfields({ fieldNodes, fragments }: Selection): FieldNode[] {
  return fieldNodes.flatMap((node) => flattenSelectionSet(node.selectionSet, fragments));
}

/** Returns the combined selection of the subfields at `paths`, each a list of field names. */
function selectPaths(selection: Selection, ...paths: string[][]): Selection {
  const selectChild = (parent: Selection, name: string): Selection => ({
    fieldNodes: listSubfields(parent).filter((field) => field.name.value === name),
    fragments: parent.fragments,
  });
  const fieldNodes = paths.flatMap((path) => path.reduce(selectChild, selection).fieldNodes);
  return { fieldNodes, fragments: selection.fragments };
}

/** Returns the selection of a connection's nodes. */
export const getNodeSelection = (connection: Selection): Selection =>
  selectPaths(connection, ["nodes"], ["edges", "node"]);

/** Returns whether the selection of a connection has any cursor. */
export const selectsCursors = (connection: Selection): boolean =>
  listSubfields(selectPaths(connection, ["edges"], ["pageInfo"])).some(({ name }) => /cursor$/i.test(name.value));

/** Returns whether the selection of a connection needs its rows, as opposed to only a count. */
export const selectsRows = (connection: Selection): boolean =>
  selectPaths(connection, ["nodes"], ["edges"], ["pageInfo"]).fieldNodes.length > 0;

/** Returns the names of the values of `entity` that `selection` needs. The first is `id`. */
export function getSelectedValues(entity: Entity, selection: Selection): string[] {
  const values = listSubfields(selection).flatMap(({ name: { value: fieldName } }) =>
    entity.links?.[fieldName] ? [] : (entity.requires?.[fieldName] ?? getSourceName(entity, fieldName) ?? []),
  );
  return [...new Set(["id", ...values])];
}

/** graphql-js coerces a field's arguments again for each row. This many characters cost about as much as one value. */
const ARGUMENT_CHARACTERS_PER_VALUE = 4;

const valueCounts = new WeakMap<FieldNode, number>();

/** Returns the cost, in values, of one object with this selection, without the objects below it. */
export function countSelectedValues({ fieldNodes, fragments }: Selection): number {
  const countValues = (node: FieldNode): number =>
    flattenSelectionSet(node.selectionSet, fragments).reduce((sum, field) => sum + getFieldCost(field), 0);
  return fieldNodes.reduce((sum, node) => sum + valueCounts.getOrInsertComputed(node, countValues), 0);
}

function getFieldCost(field: FieldNode): number {
  const nodes = [...(field.arguments ?? []), ...(field.directives ?? [])];
  return nodes.reduce((cost, { loc }) => cost + (loc ? loc.end - loc.start : 0) / ARGUMENT_CHARACTERS_PER_VALUE, 1);
}
