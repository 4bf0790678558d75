import { type ExecutionResult, executeSync, GraphQLError, type GraphQLSchema, type ValidationRule } from "graphql";
import { LRUCache } from "lru-cache";
import { BudgetExceededError } from "../budget.ts";
import { ServiceError } from "../errors.ts";
import {
  createJsonResponse,
  type RoutedCall,
  type ServiceContext,
  type ServiceRequest,
  type ServiceResponse,
} from "../service.ts";
import type { GraphQLContext } from "./context.ts";
import { RequestValidator, type ValidatedRequest } from "./documents.ts";
import { createRequestError, type GraphQLErrorFormatter } from "./errors.ts";
import { listAttemptedInvocations, listInvocations, listRootFields } from "./invocations.ts";
import { GRAPHQL_LIMITS } from "./limits.ts";

export interface EndpointOptions {
  /** The result of `defineSchema`. */
  getSchema(): GraphQLSchema;
  /** Creates the resolvers' context, once for each request. */
  createContext(context: ServiceContext): GraphQLContext;
  errors: GraphQLErrorFormatter;
  /** Defaults to the rules of the GraphQL specification. */
  validationRules?: readonly ValidationRule[];
  /** Throws a `ServiceError` for a valid request that the vendor rejects before execution, such as for its cost. */
  checkRequest?(request: ValidatedRequest, schema: GraphQLSchema): void;
}

/** Serves GraphQL over GET and POST. The service's `Api.route` matches the path, and delegates to `route`. */
export class GraphQLEndpoint {
  readonly #options: EndpointOptions;
  readonly #validator: RequestValidator;
  /** Introspection responses are large, slow to compute, and the same for every environment. */
  readonly #introspections = new LRUCache<string, ServiceResponse>({
    max: 200,
    maxSize: 6_000_000,
    sizeCalculation: (response, key) => key.length + (response.body?.length ?? 0),
  });

  constructor(options: EndpointOptions) {
    this.#options = options;
    this.#validator = new RequestValidator(options.getSchema, options.errors, options.validationRules);
  }

  /** Validates `httpRequest`. The call's `operation` is the names of its root fields. */
  route(httpRequest: ServiceRequest): RoutedCall {
    const sent = this.#validator.parseRequest(httpRequest);
    try {
      const request = withStackLimit(() => this.#validator.validate(sent, httpRequest.method));
      this.#options.checkRequest?.(request, this.#options.getSchema());
      return this.#createCall(request);
    } catch (error) {
      const invocations = listAttemptedInvocations(sent, this.#options.getSchema());
      return {
        operation: "unknown",
        listInvocations: invocations.length > 0 ? () => invocations : undefined,
        run() {
          throw error;
        },
      };
    }
  }

  #createCall(request: ValidatedRequest): RoutedCall {
    const names = [...new Set(listRootFields(request).map(({ name }) => name.value))];
    let result: ExecutionResult | undefined;
    const execute = (context: ServiceContext): ServiceResponse => {
      result = withStackLimit(() => this.#execute(context, request));
      return this.#createResponse(result);
    };
    const introspect = (context: ServiceContext): ServiceResponse => {
      const key = JSON.stringify([request.query, request.variables, request.operationName]);
      const response = this.#introspections.get(key) ?? execute(context);
      this.#introspections.set(key, response);
      return { ...response, headers: { ...response.headers } };
    };
    return {
      operation: names.join(),
      listInvocations: () => listInvocations(request, result),
      run: names.every((name) => name.startsWith("__")) ? introspect : execute,
    };
  }

  #execute(serviceContext: ServiceContext, { document, variables, operationName }: ValidatedRequest): ExecutionResult {
    const { getSchema, createContext } = this.#options;
    const context = createContext(serviceContext);
    const result = executeSync({
      schema: getSchema(),
      document,
      contextValue: context,
      variableValues: variables,
      operationName,
      options: { maxCoercionErrors: GRAPHQL_LIMITS.reportedErrors },
    });
    if (context.fatalError) throw context.fatalError;
    return result;
  }

  #createResponse(result: ExecutionResult): ServiceResponse {
    const formatter = this.#options.errors;
    if (!result.errors) return createJsonResponse(result);
    const errors = result.errors.map((error) => {
      if (!(error instanceof GraphQLError)) throw error;
      const cause = error.originalError;
      if (cause && !(cause instanceof GraphQLError || cause instanceof ServiceError)) throw cause;
      return formatter.formatFieldError(error.toJSON(), cause instanceof ServiceError ? cause : undefined);
    });
    if (!("data" in result)) throw createRequestError(formatter, "variables", ...result.errors);
    return { ...createJsonResponse({ errors, data: result.data }), refused: true };
  }
}

/** graphql-js parses and coerces values recursively, so a deeply nested value overflows the stack. */
function withStackLimit<Result>(callback: () => Result): Result {
  try {
    return callback();
  } catch (error) {
    if (error instanceof RangeError && /call stack/.test(error.message))
      throw new BudgetExceededError("a value in the document is nested too deeply");
    throw error;
  }
}
