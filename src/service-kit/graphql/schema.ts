import { GraphQLError, type GraphQLSchema, getNamedType, isCompositeType } from "graphql";
import { ServiceError } from "../errors.ts";
import type { GraphQLContext } from "./context.ts";
import { type Field, LazySchema, type Scalars } from "./lazy-schema.ts";
import type { Model } from "./model.ts";
import { deriveResolver, type Resolver } from "./resolvers.ts";
import { countSelectedValues } from "./selection.ts";

export interface SchemaOptions<Context extends GraphQLContext> {
  /** The result of `packSchema`. */
  packedSchema: string;
  model: Model<Context>;
  scalars?: Scalars;
  /**
   * Returns the hand-written resolver of `field` of the object type `typeName`. If it returns undefined, the field of
   * an entity is read from its table, and the field of any other object is the property of the same name.
   * Each resolver of `Mutation` runs in its own nested transaction.
   */
  getResolver(typeName: string, field: Field): Resolver<Context> | undefined;
  /** Returns the error for a root field without a resolver. `coordinate` is, for example, `Query.webhooks`. */
  createUnsupportedError(coordinate: string): Error;
}

/** graphql-js records an error that has a `path` without wrapping it, so the remaining fields fail cheaply. */
const ABORTED = Object.assign(new Error("Execution was aborted"), { path: [] });

/** The cost of a field error, in values. Most of it is capturing the stack trace. */
const FIELD_ERROR_VALUES = 50;

/** Returns a function that creates the executable schema on its first call. */
export function defineSchema<Context extends GraphQLContext>(options: SchemaOptions<Context>): () => GraphQLSchema {
  const { packedSchema, model, scalars = {} } = options;
  let schema: GraphQLSchema | undefined;
  const getSchema = (): GraphQLSchema =>
    (schema ??= new LazySchema(packedSchema, scalars, (typeName, field) =>
      withBudget(field, createResolver(typeName, field)),
    ));

  function createResolver(typeName: string, field: Field): Resolver<Context> {
    const resolve = options.getResolver(typeName, field);
    if (typeName !== "Query" && typeName !== "Mutation")
      return resolve ?? deriveResolver(model, getSchema(), typeName, field);
    return (source, args, context, info) => {
      if (!resolve) throw options.createUnsupportedError(`${typeName}.${field.name}`);
      const run = (): unknown => resolve(source, args, context, info);
      return typeName === "Mutation" ? context.service.runInTransaction(run) : run();
    };
  }
  return getSchema;
}

/** Charges for the fields of each returned object before they are resolved, and aborts execution on a fatal error. */
function withBudget<Context extends GraphQLContext>(field: Field, resolve: Resolver<Context>): Resolver<Context> {
  const returnsObjects = isCompositeType(getNamedType(field.type));
  return (source, args, context, info) => {
    if (context.fatalError) throw ABORTED;
    try {
      const result = resolve(source, args, context, info);
      if (returnsObjects && result)
        context.chargeValues((Array.isArray(result) ? result.length : 1) * countSelectedValues(info));
      return result;
    } catch (error) {
      if (error instanceof ServiceError || error instanceof GraphQLError) {
        context.chargeValues(FIELD_ERROR_VALUES);
        throw error;
      }
      context.fatalError = error;
      throw ABORTED;
    }
  };
}
