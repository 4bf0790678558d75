import { getNamedType, isLeafType, isNonNullType, OverlappingFieldsCanBeMergedRule, specifiedRules } from "graphql";
import { z } from "zod";
import { ServiceError } from "../../../service-kit/errors.ts";
import {
  defineSchema,
  type Field,
  GraphQLContext,
  GraphQLEndpoint,
  isList,
  type Model,
  type Resolver,
} from "../../../service-kit/graphql/index.ts";
import type { RoutedCall, ServiceContext, ServiceRequest } from "../../../service-kit/service.ts";
import { GitHubContext } from "../context.ts";
import { createError, type FieldError } from "../errors.ts";
import packedSchema from "../generated/schema.txt";
import { defineOperation } from "../operation.ts";
import type { Node } from "./connections.ts";
import { MUTATIONS, MutationCall } from "./mutations.ts";
import { QUERIES } from "./queries.ts";

/** Every field has a resolver below, so the kit derives none from tables. */
const model = { getEntity: () => undefined } as unknown as Model;

class GitHubGraphQLContext extends GraphQLContext {
  readonly github: GitHubContext;

  constructor(service: ServiceContext) {
    super(service, model);
    this.github = new GitHubContext(service, {
      method: "POST",
      path: "/graphql",
      query: new URLSearchParams(),
      headers: new Headers(),
      body: "",
    });
  }
}

const ZERO_VALUES: Record<string, unknown> = { Boolean: false, Int: 0, Float: 0, String: "", URI: "", HTML: "" };

/** The value of a field that the replica does not model. */
function getEmptyValue({ type }: Field): unknown {
  const namedType = getNamedType(type);
  if (isList(type)) return [];
  if (namedType.name.endsWith("Connection")) return {};
  return isNonNullType(type) ? (isLeafType(namedType) ? ZERO_VALUES[namedType.name] : {}) : null;
}

function getResolver(typeName: string, field: Field): Resolver<GitHubGraphQLContext> | undefined {
  if (typeName === "Query") {
    const query = QUERIES[field.name];
    return query && ((_, args, { github }) => query(github, args as never));
  }
  if (typeName === "Mutation") {
    const mutation = MUTATIONS[field.name];
    return (
      mutation &&
      ((_, args, { github }) => {
        const input = args.input as Node;
        const call = new MutationCall(github, input, mutation[0]);
        const payload = mutation[1](call);
        call.rejectUnreadFields();
        return { ...payload, clientMutationId: input.clientMutationId };
      })
    );
  }
  return (node, args, context) => {
    const property = node[field.name];
    const value = typeof property === "function" ? property(args) : property;
    if (typeof value === "string") context.chargeText(value);
    return value ?? getEmptyValue(field);
  };
}

const ERROR_TYPES: Record<number, string> = { 403: "FORBIDDEN", 404: "NOT_FOUND" };

const endpoint = new GraphQLEndpoint({
  getSchema: defineSchema({
    packedSchema,
    model,
    getResolver,
    createUnsupportedError: (coordinate) => createError(422, `This replica does not support ${coordinate}.`),
  }),
  createContext: (service) => new GitHubGraphQLContext(service),
  // GitHub lets fragments select `state` on both Issue and PullRequest, although the types differ. `gh` does so.
  validationRules: specifiedRules.filter((rule) => rule !== OverlappingFieldsCanBeMergedRule),
  errors: {
    createRequestError: (kind, errors) =>
      new ServiceError(kind === "method" || kind === "request" ? 400 : 200, "graphql", kind, { details: { errors } }),
    formatFieldError(error, cause) {
      const details: FieldError[] | undefined = Object(cause?.details).errors;
      const message =
        details?.map(({ message: text, field, code }) => text ?? `${field}: ${code}`).join(", ") ?? error.message;
      return { type: cause && (ERROR_TYPES[cause.status] ?? "UNPROCESSABLE"), ...error, message };
    },
  },
});

/** Lists GraphQL as one operation and MCP tool. `routeGraphQL` serves its requests. */
export const graphqlOperation = defineOperation(
  "graphql",
  "POST /graphql",
  "Runs a GraphQL query or mutation.",
  { body: z.object({ query: z.string(), variables: z.record(z.string(), z.unknown()).optional() }) },
  () => {
    throw createError(404, "Not Found");
  },
);

export function routeGraphQL(request: ServiceRequest): RoutedCall {
  const call = endpoint.route(request);
  const invocations = call.listInvocations?.() ?? [];
  const mutations = invocations.flatMap(({ operation, arguments: args }) => {
    const name = Object.hasOwn(MUTATIONS, operation) && MUTATIONS[operation]?.[0];
    return name ? [{ operation: name, arguments: Object(args.input) }] : [];
  });
  const named = [
    {
      operation: "graphql",
      arguments: Object.fromEntries(invocations.map((item) => [item.operation, item.arguments])),
    },
    ...mutations,
  ];
  return {
    ...call,
    operation: [...new Set(named.map(({ operation }) => operation))].join(),
    listInvocations: () => named,
  };
}
