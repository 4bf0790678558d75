// The build step of `LazySchema`. A service's `generate.ts` writes its result to a file that the Worker imports as text.
import * as graphql from "graphql";

/** A type without its members. */
export interface PackedType {
  kind: "scalar" | "enum" | "input" | "type" | "interface" | "union";
  name: string;
  description?: string;
  /** The interfaces that the type implements, or the member types of a union. */
  related?: string[];
}

/** A field, an argument or an enum value. */
export interface PackedMember {
  name: string;
  /** In GraphQL syntax, such as `[String!]!`. */
  type?: string;
  description?: string;
  deprecationReason?: string;
  defaultValue?: unknown;
  args?: PackedMember[];
}

/**
 * Serializes `schema` as one line of JSON for all types, followed by one line for the members of each. Custom
 * directives are dropped.
 *
 * @param schema Its root types must be named `Query`, `Mutation` and `Subscription`. It is not validated again.
 */
export function packSchema(schema: graphql.GraphQLSchema): string {
  const types = Object.values(schema.getTypeMap()).filter(
    (type) => !graphql.isIntrospectionType(type) && !graphql.isSpecifiedScalarType(type),
  );
  return [types.map(packType), ...types.map(packMembers)].map((line) => JSON.stringify(line)).join("\n");
}

function packType(type: graphql.GraphQLNamedType): PackedType {
  const common = { name: type.name, description: type.description ?? undefined };
  if (graphql.isUnionType(type)) return { ...common, kind: "union", related: type.getTypes().map(String) };
  if (graphql.isInputObjectType(type)) return { ...common, kind: "input" };
  if (graphql.isLeafType(type)) return { ...common, kind: graphql.isEnumType(type) ? "enum" : "scalar" };
  return {
    ...common,
    kind: graphql.isObjectType(type) ? "type" : "interface",
    related: type.getInterfaces().map(String),
  };
}

function packMembers(type: graphql.GraphQLNamedType): PackedMember[] {
  if (graphql.isEnumType(type)) return type.getValues().map(packMember);
  return "getFields" in type ? Object.values(type.getFields()).map(packMember) : [];
}

function packMember(
  member: graphql.GraphQLField<unknown, unknown> | graphql.GraphQLInputField | graphql.GraphQLEnumValue,
): PackedMember {
  return {
    name: member.name,
    type: "type" in member ? String(member.type) : undefined,
    description: member.description ?? undefined,
    deprecationReason: member.deprecationReason ?? undefined,
    defaultValue: "defaultValue" in member ? member.defaultValue : undefined,
    args: "args" in member && member.args.length > 0 ? member.args.map(packMember) : undefined,
  };
}
