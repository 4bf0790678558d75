// Limits that are checked before validation, which the work budget does not cover.
import { type DocumentNode, Kind, type SelectionSetNode } from "graphql";
import { BudgetExceededError } from "../budget.ts";

export const GRAPHQL_LIMITS = {
  /** Tokens in a document, and values in its variables. */
  tokens: 50_000,
  depth: 20,
  /** With fragments expanded. */
  fields: 5_000,
  /** Selections with the same response path. Validation compares each pair of them. */
  repeats: 100,
  /** By the estimate of `INTROSPECTION_LIST_LENGTHS`: a little over one standard introspection query. */
  introspectedValues: 3_000_000,
  variableDepth: 64,
  /** Validation and variable errors in one response. */
  reportedErrors: 20,
} as const;

/** Nominal lengths of introspection's lists. graphql-js resolves those, so their cost is estimated in advance. */
const INTROSPECTION_LIST_LENGTHS = new Map([
  ["types", 1100],
  ["fields", 8],
  ["inputFields", 4],
  ["args", 2],
  ["enumValues", 2],
]);

/** A repeated field with arguments counts as this many, because validation compares the arguments. */
const ARGUMENTS_WEIGHT = 10;

/** @throws BudgetExceededError if `document`, which need not be valid, is too costly to validate or introspect. */
export function checkDocumentSize(document: DocumentNode): void {
  const { depth: maxDepth, fields: maxFields, repeats: maxRepeats, introspectedValues } = GRAPHQL_LIMITS;
  const fragmentNodes = document.definitions.filter((node) => node.kind === Kind.FRAGMENT_DEFINITION);
  const fragments = new Map(fragmentNodes.map((node) => [node.name.value, node]));
  const visited = new Set<SelectionSetNode>();
  const ancestors = new Set<SelectionSetNode>();
  const repeatsByPath = new Map<string, number>();
  let fieldCount = 0;
  let introspectedCount = 0;

  /** `copyCount` is how often each field of `set` occurs in an introspection result, and 0 outside introspection. */
  function visit(set: SelectionSetNode | undefined, path: string, depth: number, copyCount: number): void {
    if (!set || ancestors.has(set)) return;
    if (depth > maxDepth) throw new BudgetExceededError(`the document is nested over ${maxDepth} levels deep`);
    visited.add(set);
    ancestors.add(set);
    for (const node of set.selections) {
      if (++fieldCount > maxFields) throw new BudgetExceededError(`the document selects over ${maxFields} fields`);
      const fieldPath = `${path}.${node.kind === Kind.FIELD ? (node.alias ?? node.name).value : ""}`;
      const weight = node.kind === Kind.FIELD && node.arguments?.length ? ARGUMENTS_WEIGHT : 1;
      const repeatCount = (repeatsByPath.get(fieldPath) ?? 0) + weight;
      if (repeatCount > maxRepeats) throw new BudgetExceededError("the document selects the same field too many times");
      repeatsByPath.set(fieldPath, repeatCount);
      if (node.kind === Kind.FIELD) {
        const name = node.name.value;
        introspectedCount += copyCount;
        const childCount = /^__(schema|type)$/.test(name) ? 1 : copyCount * (INTROSPECTION_LIST_LENGTHS.get(name) ?? 1);
        visit(node.selectionSet, fieldPath, depth + 1, childCount);
      } else {
        const fragment = node.kind === Kind.INLINE_FRAGMENT ? node : fragments.get(node.name.value);
        visit(fragment?.selectionSet, path, depth, copyCount);
      }
    }
    ancestors.delete(set);
  }

  // Operations come first, so that only unused fragments are visited on their own.
  const operations = document.definitions.filter((node) => node.kind === Kind.OPERATION_DEFINITION);
  for (const [index, node] of [...operations, ...fragmentNodes].entries()) {
    if (!visited.has(node.selectionSet)) visit(node.selectionSet, String(index), 1, 0);
  }
  if (introspectedCount > introspectedValues)
    throw new BudgetExceededError("the document introspects the whole schema more than once");
}

/** @throws BudgetExceededError if `variables` is too costly to coerce. */
export function checkVariablesSize(variables: unknown): void {
  const { tokens: maxValues, variableDepth: maxDepth } = GRAPHQL_LIMITS;
  let level = [variables];
  for (let depth = 0, valueCount = 0; level.length > 0; depth += 1) {
    valueCount += level.length;
    if (valueCount > maxValues) throw new BudgetExceededError(`"variables" has over ${maxValues} values`);
    if (depth > maxDepth) throw new BudgetExceededError(`"variables" is nested over ${maxDepth} levels deep`);
    level = level.flatMap((value) => (typeof value === "object" && value !== null ? Object.values(value) : []));
  }
}
