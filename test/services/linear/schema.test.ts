import { readFileSync } from "node:fs";
import { findBreakingChanges, getNamedType, isLeafType, isNonNullType, print } from "graphql";
import { describe, expect, it } from "vitest";
import { hasShared } from "../../support/shared.ts";
import { template } from "../../support/workloads/linear-template.ts";
import { loadSchema, openLinear, storeTemplate } from "./client.ts";
import { listServedOperations, loadVendorSchema } from "./vendor-schema.ts";

describe.skipIf(!hasShared)("Linear's published schema", () => {
  const [vendorSchema, schema] = hasShared ? [loadVendorSchema(), loadSchema()] : [];

  /** Maps the coordinate of each field, argument and input field to its type and default value. */
  function listSignatures(source) {
    const members = Object.values(source.getTypeMap()).flatMap((type) =>
      Object.values(type.getFields?.() ?? {}).flatMap((field) => [
        [`${type}.${field.name}`, field],
        ...(field.args ?? []).map((argument) => [`${type}.${field.name}(${argument.name}:)`, argument]),
      ]),
    );
    return new Map(members.map(([name, { type, defaultValue }]) => [name, `${type} ${JSON.stringify(defaultValue)}`]));
  }

  it("is a subset of the replica's, with equal types and default values", () => {
    expect(findBreakingChanges(vendorSchema, schema).filter(({ type }) => !type.startsWith("DIRECTIVE"))).toEqual([]);
    const signatures = listSignatures(schema);
    expect([...listSignatures(vendorSchema)].filter(([name, signature]) => signatures.get(name) !== signature)).toEqual(
      [],
    );
  });

  it("has as many root fields as the docs say, and as many of them are served", () => {
    const total = ["query", "mutation"].flatMap((kind) =>
      Object.keys(vendorSchema.getRootType(kind).getFields()),
    ).length;
    const page = readFileSync("docs/linear.md", "utf8").replace(/\s+/g, " ");
    expect(page).toContain(`${listServedOperations(vendorSchema).length} of the ${total} queries and mutations`);
  });

  function buildSelection(type, depth) {
    const fields = Object.values(getNamedType(type).getFields?.() ?? {}).flatMap(({ name, type, args }) => {
      const requiredArguments = args.filter(
        (argument) => isNonNullType(argument.type) && argument.defaultValue === undefined,
      );
      const isConnection = args.some((argument) => argument.name === "last");
      const values = isConnection ? ["first: 1"] : requiredArguments.map((argument) => `${argument.name}: "user-0"`);
      const call = values.length > 0 ? `${name}(${values})` : name;
      if (isLeafType(getNamedType(type))) return call;
      return depth > 0 && name !== "edges" ? `${call} ${buildSelection(type, isConnection ? depth : depth - 1)}` : [];
    });
    return `{ __typename ${fields.join(" ")} }`;
  }

  it("resolves every field of each served entity, and of the objects that those return", async () => {
    const { tables, ...options } = template(1);
    const { send } = await openLinear(await storeTemplate(tables, options));
    const queries = listServedOperations(schema).filter(
      ({ kind, field }) =>
        kind === "query" && !field.args.some(({ name }) => name === "last") && !isLeafType(getNamedType(field.type)),
    );
    expect(queries.length).toBeGreaterThan(30);
    for (const { field, node } of queries) {
      const call = print({ ...node, selectionSet: undefined });
      expect((await send(`{ ${call} ${buildSelection(field.type, 1)} }`)).errors, call).toBeUndefined();
    }
  });
});
