// Walks Linear's published schema: each argument, input field, filter and sort of a served operation must change the
// outcome of some request, unless every value that is tried for it is rejected.
import { getNamedType, getNullableType, isInputObjectType, isListType, print, valueFromASTUntyped } from "graphql";
import { describe, expect, it } from "vitest";
import { requestPlatform } from "../../support/server.ts";
import { hasShared } from "../../support/shared.ts";
import { openLinear } from "./client.ts";
import { generateValues, storeVariedTemplate } from "./generated-inputs.ts";
import { ineffectiveParameters } from "./ineffective-parameters.ts";
import { listServedOperations, loadVendorSchema } from "./vendor-schema.ts";

/**
 * Tries each parameter of `operations`. An input type that several operations share is tried through the first.
 *
 * @returns The coordinates of the parameters that were accepted without any effect, and the number that were tried.
 */
async function findIneffective(operations) {
  const linear = await openLinear(await storeVariedTemplate(), { seed: 1 });
  const visitedTypes = new Set();
  const ineffective = [];
  let parameterCount = 0;

  /** Returns the response and the diff of a call, or undefined if it is rejected. */
  async function observe({ kind, field, node, setup }, variables) {
    const args = field.args.filter(({ name }) => name in variables);
    const format = (printArgument) => (args.length > 0 ? `(${args.map(printArgument)})` : "");
    const selection = field.args.some(({ name }) => name === "last") ? "{ nodes { id } }" : print(node.selectionSet);
    const query = `${kind}${format(({ name, type }) => `$${name}: ${type}`)} { ${field.name}${format(({ name }) => `${name}: $${name}`)} ${selection} }`;
    for (const step of setup) await linear.send(step.json.query);
    const { data, errors } = await linear.send(query, variables);
    const diff = kind === "mutation" && !errors && (await linear.diff());
    if (diff || setup.length > 0) await requestPlatform("POST", `/env/${linear.id}/reset`, {});
    return errors ? undefined : JSON.stringify([data, diff]);
  }

  /** `wrap` puts a value for the object that has `fields` into the operation's variables. `base` is that object's value. */
  async function visit(operation, owner, fields, base, wrap) {
    const baseline = await observe(operation, wrap(base));
    expect(await observe(operation, wrap(base)), `${owner} is repeatable`).toBe(baseline);
    const children = [];
    // Most sort keys are never null. `filters.test.ts` tests `nulls`.
    for (const { name, type } of fields.filter((field) => field.name !== "nulls")) {
      parameterCount += 1;
      let outcome = "rejected";
      for (const value of generateValues(type, name, operation.field.name)) {
        if (JSON.stringify(value) === JSON.stringify(base[name])) continue;
        const observed = await observe(operation, wrap({ ...base, [name]: value }));
        // False is the default of a flag, so it may have no effect where true is rejected.
        if (observed && observed === baseline && value !== false && outcome === "rejected") outcome = "ignored";
        if (observed && observed !== baseline) outcome = "effective";
        if (outcome === "effective") break;
      }
      if (outcome === "ignored") ineffective.push(`${owner}.${name}`);
      const childType = getNamedType(type);
      const isReachable = outcome === "effective" || name in base;
      if (!isReachable || !isInputObjectType(childType) || visitedTypes.has(childType)) continue;
      visitedTypes.add(childType);
      const isList = isListType(getNullableType(type));
      const wrapChild = (child) => wrap({ ...base, [name]: isList ? [child] : child });
      children.push([
        operation,
        childType.name,
        Object.values(childType.getFields()),
        [base[name] ?? {}].flat()[0],
        wrapChild,
      ]);
    }
    return children;
  }

  // Breadth first, so that a filter type is tried at the root field of its entity.
  const queue = operations.map((operation) => {
    const base = Object.fromEntries(
      operation.node.arguments.map(({ name, value }) => [name.value, valueFromASTUntyped(value)]),
    );
    return [operation, operation.field.name, operation.field.args, base, (variables) => variables];
  });
  for (const task of queue) queue.push(...(await visit(...task)));
  return { ineffective, parameterCount };
}

describe.skipIf(!hasShared)("each parameter in Linear's schema has an effect or is rejected", () => {
  const operations = hasShared ? listServedOperations(loadVendorSchema()) : [];

  it.each(["query", "mutation"])(
    "in a %s, except exactly those that are listed",
    { timeout: 300_000 },
    async (kind) => {
      const { ineffective, parameterCount } = await findIneffective(
        operations.filter((operation) => operation.kind === kind && operation.field.args.length > 0),
      );
      expect(parameterCount).toBeGreaterThan(500);
      expect(ineffective.sort()).toEqual(Object.keys(ineffectiveParameters[kind]).sort());
    },
  );
});
