// Lists the root fields of a GraphQL request, which `requests` assertions count as calls.
import * as graphql from "graphql";
import type { Invocation } from "../service.ts";
import type { GraphQLRequest, ValidatedRequest } from "./documents.ts";
import { checkDocumentSize, GRAPHQL_LIMITS } from "./limits.ts";

type ParsedRequest = Pick<ValidatedRequest, "document" | "operation" | "variables">;

const STRING_OR_COMMENT = /"(?:[^"\\\n]|\\.)*"?|#.*/g;
const NAME_BEFORE_ARGUMENTS = /\b\w+(?=\s*\()/g;

/** Returns the request's variables, with the defaults of those that it omits. They are not coerced. */
export function getVariableValues({ operation, variables }: ParsedRequest): Record<string, unknown> {
  const defaults = (operation.variableDefinitions ?? []).map(({ variable, defaultValue }) => [
    variable.name.value,
    defaultValue && graphql.valueFromASTUntyped(defaultValue),
  ]);
  return { ...Object.fromEntries(defaults), ...variables };
}

/** Returns the arguments of `node` as they were sent, with the variables replaced by `values`. */
export function readArguments(
  node: graphql.FieldNode | graphql.DirectiveNode,
  values: Record<string, unknown>,
): Record<string, unknown> {
  return Object.fromEntries(
    (node.arguments ?? []).map(({ name, value }) => [name.value, graphql.valueFromASTUntyped(value, values)]),
  );
}

/** Whether `@skip` or `@include` excludes `node`, given the variables `values`. */
export function isExcluded(node: graphql.SelectionNode, values: Record<string, unknown>): boolean {
  return (node.directives ?? []).some(
    (directive) =>
      ["skip", "include"].includes(directive.name.value) &&
      readArguments(directive, values).if === (directive.name.value === "skip"),
  );
}

/** Returns the root fields in execution order, without those that `@skip` or `@include` excludes. */
export function listRootFields(request: ParsedRequest): graphql.FieldNode[] {
  const values = getVariableValues(request);
  const fragmentNodes = request.document.definitions.filter((node) => node.kind === graphql.Kind.FRAGMENT_DEFINITION);
  const unvisitedFragments = new Map(fragmentNodes.map((node) => [node.name.value, node]));
  const flatten = (set: graphql.SelectionSetNode | undefined): graphql.FieldNode[] =>
    (set?.selections ?? []).flatMap((node) => {
      if (isExcluded(node, values)) return [];
      if (node.kind === graphql.Kind.FIELD) return node;
      if (node.kind === graphql.Kind.INLINE_FRAGMENT) return flatten(node.selectionSet);
      const fragment = unvisitedFragments.get(node.name.value);
      unvisitedFragments.delete(node.name.value);
      return flatten(fragment?.selectionSet);
    });
  return flatten(request.operation.selectionSet);
}

/** @param result The result of execution. If it has errors, each invocation says whether its own field failed. */
export function listInvocations(request: ParsedRequest, result?: graphql.ExecutionResult): Invocation[] {
  const values = getVariableValues(request);
  const fields = listRootFields(request);
  const keys = fields.map(({ alias, name }) => (alias ?? name).value);
  const errorKeys = new Set(result?.errors?.map(({ path }) => path?.[0]));
  // An error in a non-null field discards all of `data`, but the mutations before it have been applied.
  const isMutation = request.operation.operation === graphql.OperationTypeNode.MUTATION;
  const appliedCount = isMutation ? keys.findLastIndex((key) => errorKeys.has(key)) : 0;
  const isRefused = (key: string, index: number): boolean =>
    errorKeys.has(key) && (!result?.data || result.data[key] === null) ? true : !result?.data && index >= appliedCount;
  return fields.map((field, index) => ({
    operation: field.name.value,
    arguments: readArguments(field, values),
    ...(result?.errors && { refused: isRefused(keys[index] as string, index) }),
  }));
}

/**
 * Returns the invocations of a request that was rejected before execution. If `query` cannot be parsed, they are the
 * mutations that it names, without arguments.
 */
export function listAttemptedInvocations(
  { query, variables, operationName }: GraphQLRequest,
  schema: graphql.GraphQLSchema,
): Invocation[] {
  try {
    const document = graphql.parse(query, { maxTokens: GRAPHQL_LIMITS.tokens });
    checkDocumentSize(document);
    const selected = graphql.getOperationAST(document, operationName);
    const operations = document.definitions.filter((node) => node.kind === graphql.Kind.OPERATION_DEFINITION);
    return (selected ? [selected] : operations).flatMap((operation) =>
      listInvocations({ document, operation, variables }),
    );
  } catch {
    const mutations = schema.getMutationType()?.getFields() ?? {};
    const names = new Set(query.replace(STRING_OR_COMMENT, "").match(NAME_BEFORE_ARGUMENTS));
    return [...names].filter((name) => name in mutations).map((operation) => ({ operation, arguments: {} }));
  }
}
