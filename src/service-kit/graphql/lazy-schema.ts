// A schema that builds a type's fields on first use. A request uses a few dozen of a vendor's thousand or more types,
// and `buildSchema` would build all of them first.
import {
  GraphQLEnumType,
  type GraphQLFieldConfig,
  type GraphQLFieldResolver,
  GraphQLInputObjectType,
  type GraphQLInputType,
  GraphQLInterfaceType,
  GraphQLList,
  type GraphQLNamedType,
  GraphQLNonNull,
  GraphQLObjectType,
  type GraphQLOutputType,
  GraphQLScalarType,
  type GraphQLScalarTypeConfig,
  GraphQLSchema,
  type GraphQLType,
  GraphQLUnionType,
  introspectionTypes,
  isInterfaceType,
  isObjectType,
  specifiedScalarTypes,
} from "graphql";
import { getTypeName } from "./batches.ts";
import type { PackedMember, PackedType } from "./pack-schema.ts";

export interface Field {
  name: string;
  type: GraphQLOutputType;
}

/** The coercion functions of custom scalars, by type name. A scalar that is not listed passes its values through. */
export type Scalars = Record<string, Pick<GraphQLScalarTypeConfig<unknown, unknown>, "parseValue" | "serialize">>;

type ResolverFactory = (typeName: string, field: Field) => GraphQLFieldResolver<never, never>;

function indexByName<Config>(
  members: PackedMember[],
  getConfig: (member: PackedMember) => Config,
): Record<string, Config> {
  return Object.fromEntries(members.map((member) => [member.name, getConfig(member)]));
}

export class LazySchema extends GraphQLSchema {
  readonly #types: Record<string, GraphQLNamedType> = Object.create(null);
  readonly #implementations = new Map<GraphQLInterfaceType, ReturnType<GraphQLSchema["getImplementations"]>>();
  readonly #scalars: Scalars;
  readonly #createResolver: ResolverFactory;

  /**
   * @param packedSchema The result of `packSchema`.
   * @param createResolver Called once for each field of an object type, when the type is first used.
   */
  constructor(packedSchema: string, scalars: Scalars, createResolver: ResolverFactory) {
    super({ assumeValid: true });
    this.#scalars = scalars;
    this.#createResolver = createResolver;
    const [typesLine = "", ...memberLines] = packedSchema.split("\n");
    for (const [index, type] of (JSON.parse(typesLine) as PackedType[]).entries()) {
      this.#types[type.name] = this.#createType(type, () => JSON.parse(memberLines[index] as string));
    }
    for (const type of [...specifiedScalarTypes, ...introspectionTypes]) this.#types[type.name] = type;
  }

  override getTypeMap(): Record<string, GraphQLNamedType> {
    return this.#types;
  }

  override getQueryType(): GraphQLObjectType {
    return this.#types.Query as GraphQLObjectType;
  }

  override getMutationType(): GraphQLObjectType | undefined {
    return this.#types.Mutation as GraphQLObjectType | undefined;
  }

  override getSubscriptionType(): GraphQLObjectType | undefined {
    return this.#types.Subscription as GraphQLObjectType | undefined;
  }

  override getImplementations(type: GraphQLInterfaceType): ReturnType<GraphQLSchema["getImplementations"]> {
    return this.#implementations.getOrInsertComputed(type, () => {
      const types = Object.values(this.#types).filter(
        (other) => "getInterfaces" in other && other.getInterfaces().includes(type),
      );
      return { objects: types.filter(isObjectType), interfaces: types.filter(isInterfaceType) };
    });
  }

  #createType(
    { kind, name, description, related = [] }: PackedType,
    getMembers: () => PackedMember[],
  ): GraphQLNamedType {
    const getRelated = <Type>(): Type[] => related.map((typeName) => this.#types[typeName] as Type);
    const fields = () => indexByName(getMembers(), (member) => this.#createField(kind === "type" && name, member));
    const interfaces = getRelated<GraphQLInterfaceType>;
    switch (kind) {
      case "scalar":
        return new GraphQLScalarType({ name, description, ...this.#scalars[name] });
      case "enum":
        return new GraphQLEnumType({ name, description, values: () => indexByName(getMembers(), (member) => member) });
      case "input":
        return new GraphQLInputObjectType({ name, description, fields: () => this.#createInputs(getMembers()) });
      case "type":
        return new GraphQLObjectType({ name, description, fields, interfaces });
      case "interface":
        return new GraphQLInterfaceType({ name, description, fields, interfaces, resolveType: getTypeName });
      case "union":
        return new GraphQLUnionType({
          name,
          description,
          types: getRelated<GraphQLObjectType>,
          resolveType: getTypeName,
        });
    }
  }

  /** @param objectTypeName False for a field of an interface, which has no resolver. */
  #createField(objectTypeName: string | false, member: PackedMember): GraphQLFieldConfig<unknown, unknown> {
    const { name, description, deprecationReason, args = [] } = member;
    const type = this.#parseType(member.type) as GraphQLOutputType;
    const resolve = objectTypeName ? this.#createResolver(objectTypeName, { name, type }) : undefined;
    return { type, description, deprecationReason, args: this.#createInputs(args), resolve: resolve as never };
  }

  #createInputs(members: PackedMember[]): Record<string, { type: GraphQLInputType }> {
    return indexByName(members, (member) => ({ ...member, type: this.#parseType(member.type) as GraphQLInputType }));
  }

  #parseType(text = ""): GraphQLType {
    if (text.endsWith("!")) return new GraphQLNonNull(this.#parseType(text.slice(0, -1)));
    if (text.endsWith("]")) return new GraphQLList(this.#parseType(text.slice(1, -1)));
    return this.#types[text] as GraphQLType;
  }
}
