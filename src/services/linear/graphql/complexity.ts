// Linear's estimate of a query's cost, which depends on the document and its page sizes and not on the data.
import * as graphql from "graphql";
import {
  getVariableValues,
  isExcluded,
  readArguments,
  type ValidatedRequest,
} from "../../../service-kit/graphql/index.ts";
import { createInputError } from "../errors.ts";
import { LIMITS } from "../limits.ts";

/** Costs are in tenths of a point, so that they are integers. */
const SCALAR_COST = 1;
const OBJECT_COST = 10;

/** Linear documents no exception, but clients in production send queries that are within the limit only with these. */
const UNMULTIPLIED_CONNECTIONS = /^Issue(SearchResult)?\.(labels|relations|inverseRelations)$/;

/** Rejects a request that costs over `LIMITS.complexity` points. Introspection is free. */
export function checkComplexity(request: ValidatedRequest, schema: graphql.GraphQLSchema): void {
  const { document, operation } = request;
  const values = getVariableValues(request);
  const fragmentNodes = document.definitions.filter((node) => node.kind === graphql.Kind.FRAGMENT_DEFINITION);
  const fragments = new Map(fragmentNodes.map((node) => [node.name.value, node]));

  function getFieldCost(node: graphql.FieldNode, parent: graphql.GraphQLNamedType): number {
    if (!node.selectionSet) return SCALAR_COST;
    const field = (parent as graphql.GraphQLObjectType).getFields()[node.name.value];
    if (!field) return 0;
    const childCost = getSelectionCost(node.selectionSet, graphql.getNamedType(field.type));
    if (!field.args.some(({ name }) => name === "last")) return OBJECT_COST + childCost;
    if (UNMULTIPLIED_CONNECTIONS.test(`${parent.name}.${field.name}`)) return childCost;
    const { first, last } = readArguments(node, values);
    // The resolver rejects an invalid page size with its own error.
    const pageSize = Number(first ?? last ?? LIMITS.defaultPageSize);
    return pageSize >= 1 && pageSize <= LIMITS.pageSize ? pageSize * childCost : 0;
  }

  /** Of the fragments on the possible types of an abstract `type`, only those of the costliest type count. */
  function getSelectionCost(set: graphql.SelectionSetNode, type: graphql.GraphQLNamedType): number {
    const costsByType = new Map<graphql.GraphQLNamedType, number>();
    let commonCost = 0;
    for (const node of set.selections) {
      if (isExcluded(node, values)) continue;
      if (node.kind === graphql.Kind.FIELD) {
        commonCost += getFieldCost(node, type);
        continue;
      }
      const { typeCondition, selectionSet } =
        node.kind === graphql.Kind.INLINE_FRAGMENT
          ? node
          : (fragments.get(node.name.value) as graphql.FragmentDefinitionNode);
      const fragmentType = schema.getType(typeCondition?.name.value ?? "") ?? type;
      const cost = getSelectionCost(selectionSet, fragmentType);
      if (fragmentType === type) commonCost += cost;
      else costsByType.set(fragmentType, (costsByType.get(fragmentType) ?? 0) + cost);
    }
    return commonCost + Math.max(0, ...costsByType.values());
  }

  const rootType = schema.getRootType(operation.operation) as graphql.GraphQLObjectType;
  const points = getSelectionCost(operation.selectionSet, rootType) / OBJECT_COST;
  if (points <= LIMITS.complexity) return;
  throw createInputError(
    "Query too complex",
    `The query is too complex. Complexity: ${points}. Maximum allowed complexity: ${LIMITS.complexity}.`,
  );
}
