// Sends the GraphQL documents in other projects' sources, and prints how many are answered. `docs/linear.md` has the command.
import { globSync, readFileSync } from "node:fs";
import { delimiter } from "node:path";
import {
  getOperationAST,
  isNonNullType,
  parse,
  print,
  separateOperations,
  typeFromAST,
  valueFromASTUntyped,
} from "graphql";
import { expect, it } from "vitest";
import { parse as parseYaml } from "yaml";
import { requestPlatform } from "../../support/server.ts";
import { template } from "../../support/workloads/linear-template.ts";
import { loadSchema, openLinear, storeTemplate } from "./client.ts";
import { generateValues } from "./generated-inputs.ts";
import { listServedOperations } from "./vendor-schema.ts";

/** The number of sets of variables that are tried for one document: those of the workload's sample, then generated ones. */
const MAX_ATTEMPTS = 12;

const listQueryValues = (value) =>
  Object.entries(value && typeof value === "object" ? value : {}).flatMap(([key, item]) =>
    key === "query" && typeof item === "string" ? item : listQueryValues(item),
  );

/** Reads a GraphQL file, the `query` values of a YAML file, or the `gql` calls of a source file. */
function readDocumentTexts(path) {
  const text = readFileSync(path, "utf8");
  if (path.endsWith(".graphql")) return [text];
  if (path.endsWith(".yaml")) return listQueryValues(parseYaml(text, { maxAliasCount: -1 }));
  return Array.from(text.matchAll(/gql\(\s*(?:\/\*.*?\*\/)?\s*`([^`]*)`/g), ([, document]) => document);
}

function readOperations(pattern) {
  const definitions = globSync(pattern)
    .flatMap(readDocumentTexts)
    .flatMap((text) => parse(text).definitions);
  const definitionsByName = new Map(definitions.map((node) => [`${node.kind} ${node.name?.value}`, node]));
  return Object.entries(separateOperations({ kind: "Document", definitions: [...definitionsByName.values()] }));
}

const patterns = process.env.LINEAR_CLIENT_GLOBS ?? "";

it.skipIf(!patterns).for(patterns.split(delimiter))("the documents in %s", { timeout: 300_000 }, async (pattern) => {
  const schema = loadSchema();
  const samples = listServedOperations(schema);
  const { tables, ...options } = template(1);
  const linear = await openLinear(await storeTemplate(tables, options));
  const outcomes = [];
  for (const [name, document] of readOperations(pattern)) {
    const { operation, variableDefinitions, selectionSet } = getOperationAST(document);
    const [root] = selectionSet.selections;
    const sample = samples.find(({ kind, field }) => kind === operation && field.name === root.name.value);
    const candidates = variableDefinitions.flatMap(
      ({
        variable: {
          name: { value: variable },
        },
        type: typeNode,
      }) => {
        const type = typeFromAST(schema, typeNode);
        if (!isNonNullType(type)) return [];
        const argumentName = root.arguments.find(({ value }) => value.name?.value === variable)?.name.value;
        const sampleValues = (sample?.node.arguments ?? [])
          .filter(({ name }) => name.value === argumentName)
          .map(({ value }) => valueFromASTUntyped(value));
        return [[variable, [...sampleValues, ...generateValues(type, variable, root.name.value)]]];
      },
    );
    for (const step of sample?.setup ?? []) await linear.send(step.json.query);
    let code;
    for (let attempt = 0; attempt < MAX_ATTEMPTS && code !== "answered"; attempt += 1) {
      const variables = Object.fromEntries(
        candidates.map(([variable, values]) => [variable, values[attempt % values.length]]),
      );
      const { status, errors } = await linear.send(print(document), variables);
      expect(status, name).toBeLessThan(500);
      code = errors
        ? `${errors[0].extensions.code} ${errors[0].extensions.userPresentableMessage ?? errors[0].message}`
        : "answered";
    }
    outcomes.push([name, code]);
    await requestPlatform("POST", `/env/${linear.id}/reset`, {});
  }
  const failures = outcomes.filter(([, code]) => code !== "answered");
  console.log(
    [
      `${outcomes.length - failures.length} of ${outcomes.length} are answered`,
      ...failures.map((failure) => failure.join(": ")),
    ].join("\n"),
  );
  expect(outcomes.length).toBeGreaterThan(0);
});
