import { readFileSync } from "node:fs";
import { buildSchema, getOperationAST, parse } from "graphql";
import { sharedPath } from "../../support/shared.ts";
import { workload } from "../../support/workloads/linear.ts";

export const loadVendorSchema = () => buildSchema(readFileSync(sharedPath("vendor-specs/linear.graphql"), "utf8"));

/** Returns the workload's first sample for each root field of `schema` that has one. `node` is its field in the sample. */
export function listServedOperations(schema) {
  const operations = workload.samples.flatMap((sample) => {
    if (!sample.step.json || sample.step.ok === false) return [];
    const { operation: kind, selectionSet } = getOperationAST(parse(sample.step.json.query));
    const [node] = selectionSet.selections;
    const field = schema.getRootType(kind).getFields()[node.name.value];
    return field ? [{ kind, field, node, setup: sample.setup ?? [] }] : [];
  });
  return [...Map.groupBy(operations, ({ field }) => field).values()].map(([first]) => first);
}
