// Turns an HTTP request into a validated GraphQL operation.
import * as graphql from "graphql";
import { LRUCache } from "lru-cache";
import type { ServiceRequest } from "../service.ts";
import { createRequestError, type GraphQLErrorFormatter, type RequestErrorKind } from "./errors.ts";
import { checkDocumentSize, checkVariablesSize, GRAPHQL_LIMITS } from "./limits.ts";

export interface GraphQLRequest {
  query: string;
  variables?: Record<string, unknown>;
  operationName?: string;
}

export interface ValidatedRequest extends GraphQLRequest {
  document: graphql.DocumentNode;
  operation: graphql.OperationDefinitionNode;
}

/** Validates requests against one schema, and caches the valid documents. */
export class RequestValidator {
  readonly #getSchema: () => graphql.GraphQLSchema;
  readonly #errors: GraphQLErrorFormatter;
  readonly #rules: readonly graphql.ValidationRule[];
  /** Sized in characters of source. A syntax tree takes about 60 bytes for each. */
  readonly #documents = new LRUCache<string, graphql.DocumentNode>({
    max: 1000,
    maxSize: 250_000,
    maxEntrySize: 25_000,
    sizeCalculation: (_, query) => query.length,
    memoMethod: (query) => this.#validateDocument(query),
  });

  constructor(getSchema: () => graphql.GraphQLSchema, errors: GraphQLErrorFormatter, rules = graphql.specifiedRules) {
    this.#rules = rules;
    this.#getSchema = getSchema;
    this.#errors = errors;
  }

  /** @throws ServiceError for an invalid request, and BudgetExceededError for one over `GRAPHQL_LIMITS`. */
  validate(request: GraphQLRequest, method: string): ValidatedRequest {
    checkVariablesSize(request.variables);
    const document = this.#documents.memo(request.query);
    const operation = graphql.getOperationAST(document, request.operationName);
    if (!operation) {
      const message = request.operationName
        ? `Unknown operation named "${request.operationName}".`
        : "Must provide operation name if query contains multiple operations.";
      this.#reject("operation", message);
    }
    if (operation.operation === graphql.OperationTypeNode.SUBSCRIPTION)
      this.#reject("request", "Subscriptions are not supported by this replica.");
    if (operation.operation === graphql.OperationTypeNode.MUTATION && method === "GET")
      this.#reject("method", "A mutation must be sent by POST.");
    const validated = { ...request, document, operation };
    this.#checkNullVariables(validated);
    return validated;
  }

  #reject(kind: RequestErrorKind, ...errors: (graphql.GraphQLError | string)[]): never {
    throw createRequestError(this.#errors, kind, ...errors);
  }

  /** @throws ServiceError if the request is no GraphQL request. */
  parseRequest({ method, query: searchParams, body }: ServiceRequest): GraphQLRequest {
    if (method !== "GET" && method !== "POST") this.#reject("method", "Only GET and POST requests are supported.");
    const { query, variables, operationName } =
      method === "GET" ? Object.fromEntries(searchParams) : this.#parseObject("The body", body);
    if (typeof query !== "string" || query === "")
      this.#reject("request", "GraphQL operations must contain a non-empty `query`.");
    if (operationName != null && typeof operationName !== "string")
      this.#reject("request", "`operationName` must be a string.");
    return {
      query,
      variables: variables ? this.#parseObject("`variables`", variables) : undefined,
      operationName: operationName || undefined,
    };
  }

  /** @param input An object, or its JSON text. */
  #parseObject(name: string, input: unknown): Record<string, unknown> {
    let value = input;
    try {
      if (typeof input === "string") value = JSON.parse(input);
    } catch (error) {
      this.#reject("request", `${name} is not valid JSON: ${(error as Error).message}`);
    }
    if (typeof value !== "object" || value === null || Array.isArray(value))
      this.#reject("request", `${name} must be a JSON object.`);
    return value as Record<string, unknown>;
  }

  #validateDocument(query: string): graphql.DocumentNode {
    let document: graphql.DocumentNode;
    try {
      document = graphql.parse(query, { maxTokens: GRAPHQL_LIMITS.tokens });
    } catch (error) {
      if (error instanceof graphql.GraphQLError) this.#reject("syntax", error);
      throw error;
    }
    checkDocumentSize(document);
    const options = { maxErrors: GRAPHQL_LIMITS.reportedErrors };
    const errors = graphql.validate(this.#getSchema(), document, this.#rules, options);
    if (errors.length > 0) this.#reject("validation", ...errors);
    return document;
  }

  /**
   * A nullable variable with a default is valid in a non-null position, but can still be sent as null. Execution would
   * report that once for each row.
   */
  #checkNullVariables({ document, operation, variables = {} }: ValidatedRequest): void {
    const isNull = ({ name }: graphql.VariableNode): boolean => variables[name.value] === null;
    if (!operation.variableDefinitions?.some(({ variable, defaultValue }) => defaultValue && isNull(variable))) return;
    const schema = this.#getSchema();
    const usage = new graphql.ValidationContext(schema, document, new graphql.TypeInfo(schema), () => {})
      .getRecursiveVariableUsages(operation)
      .find(({ node, type }) => isNull(node) && graphql.isNonNullType(type));
    if (usage) this.#reject("variables", `Variable "$${usage.node.name.value}" must not be null.`);
  }
}
