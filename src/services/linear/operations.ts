// Exposes the root fields as MCP tools, with input schemas and selections derived from the GraphQL schema.
import {
  type GraphQLArgument,
  type GraphQLField,
  type GraphQLInputField,
  type GraphQLInputObjectType,
  type GraphQLInputType,
  type GraphQLObjectType,
  type GraphQLOutputType,
  getNamedType,
  getNullableType,
  isEnumType,
  isLeafType,
  isListType,
  isNonNullType,
  isObjectType,
} from "graphql";
import type { OperationInfo, ToolRequest } from "../../service-kit/service.ts";
import { fileOperations } from "./files.ts";
import { getSchema, MUTATION_ARGUMENTS } from "./graphql/schema.ts";
import { type Entity, getEntity, getExpression } from "./model/index.ts";
import { mutations } from "./mutations/index.ts";
import { queries } from "./queries.ts";
import { isFilterable } from "./sql/filter.ts";

type Field = GraphQLField<unknown, unknown>;
type JsonSchema = Record<string, unknown>;
type Kind = "query" | "mutation";

const JSON_TYPES: Record<string, string> = {
  Int: "integer",
  Float: "number",
  Boolean: "boolean",
  JSON: "object",
  JSONObject: "object",
};

/** The fields that a tool selects from a related row. */
const IDENTIFYING_FIELDS = ["id", "identifier", "key", "name", "title", "number"];

/** The fields that a tool selects if the call has no `select` argument. */
const DEFAULT_FIELDS = new Set([
  ...IDENTIFYING_FIELDS,
  "active",
  "admin",
  "archivedAt",
  "assignee",
  "body",
  "color",
  "completedAt",
  "content",
  "createdAt",
  "creator",
  "customer",
  "cycle",
  "description",
  "displayName",
  "dueDate",
  "email",
  "emoji",
  "endsAt",
  "estimate",
  "health",
  "initiative",
  "isActive",
  "isGroup",
  "issue",
  "label",
  "lead",
  "owner",
  "parent",
  "position",
  "priority",
  "priorityLabel",
  "progress",
  "project",
  "projectMilestone",
  "readAt",
  "relatedInitiative",
  "relatedIssue",
  "relatedProject",
  "resolvedAt",
  "startDate",
  "startsAt",
  "state",
  "status",
  "subtitle",
  "targetDate",
  "team",
  "type",
  "updatedAt",
  "url",
  "urlKey",
  "user",
]);

/** The fields of a type without an entity that a tool does not select by default. */
const OMITTED_FIELDS = ["lastSyncId", "theme", "notificationCategoryPreferences", "notificationDeliveryPreferences"];

/** Keeps a full page of projects with their teams within the complexity limit. */
const TEAM_PAGE_SIZE = 20;

/** The connection that a tool also selects by default, by parent type. */
const DEFAULT_CONNECTIONS: Record<string, string> = { Issue: "labels", Project: "teams" };

const toRequest = (json: unknown): ToolRequest => ({ method: "POST", path: "/graphql", json });

const documentOperation: OperationInfo = {
  name: "graphql",
  description: "Runs any query or mutation of Linear's GraphQL API, introspection included.",
  readOnly: false,
  inputSchema: () => ({
    type: "object",
    properties: { query: { type: "string" }, variables: { type: "object" }, operationName: { type: "string" } },
    required: ["query"],
  }),
  toRequest,
};

let cachedOperations: OperationInfo[] | undefined;

export function getOperations(): OperationInfo[] {
  cachedOperations ??= [
    ...Object.keys(queries).map((name) => createOperation("query", name)),
    ...Object.keys(mutations).map((name) => createOperation("mutation", name)),
    ...fileOperations,
    documentOperation,
  ];
  return cachedOperations;
}

/** Reading the operation's `name` does not build the schema. */
function createOperation(kind: Kind, name: string): OperationInfo {
  const field = (): Field =>
    (getSchema().getType(kind === "query" ? "Query" : "Mutation") as GraphQLObjectType).getFields()[name] as Field;
  return {
    // `projectUpdate` is both a query and a mutation.
    name: kind === "query" && name in mutations ? `${name}ById` : name,
    get description() {
      return field().description ?? name;
    },
    readOnly: kind === "query",
    inputSchema: () => buildInputSchema(kind, field()),
    toRequest: (input) => toRequest(buildDocument(kind, field(), input)),
  };
}

function buildDocument(
  kind: Kind,
  field: Field,
  { select, ...variables }: Record<string, unknown>,
): { query: string; variables: unknown } {
  const types = new Map(field.args.map(({ name, type }) => [name, String(type)]));
  // Unknown arguments are included, so that validation reports them.
  const names = Object.keys(variables);
  const formatArguments = (print: (name: string) => string): string =>
    names.length > 0 ? `(${names.map(print).join(", ")})` : "";
  const selection =
    typeof select === "string"
      ? select.replace(/^\s*\{(.*)\}\s*$/s, "$1")
      : buildSelection(getNamedType(field.type) as GraphQLObjectType);
  const head = `${kind}${formatArguments((name) => `$${name}: ${types.get(name) ?? "String"}`)}`;
  return {
    query: `${head} { ${field.name}${formatArguments((name) => `${name}: $${name}`)} ${selection && `{ ${selection} }`} }`,
    variables,
  };
}

/** Returns the type of a connection's nodes, or undefined if `type` is not a connection. */
function getNodeType(type: GraphQLOutputType): GraphQLObjectType | undefined {
  const namedType = getNamedType(type);
  const nodes = isObjectType(namedType) ? namedType.getFields().nodes : undefined;
  return nodes && (getNamedType(nodes.type) as GraphQLObjectType);
}

function buildSelection(type: GraphQLObjectType, isNested = false): string {
  if (isLeafType(type)) return "";
  const nodes = getNodeType(type);
  if (nodes)
    return `nodes { ${buildSelection(nodes, isNested)} }${isNested ? "" : " pageInfo { hasNextPage endCursor }"}`;
  const entity = getEntity(type.name);
  const isSelected = ({ name }: Field): boolean =>
    !entity
      ? !OMITTED_FIELDS.includes(name)
      : isNested
        ? IDENTIFYING_FIELDS.includes(name)
        : DEFAULT_FIELDS.has(name) || DEFAULT_CONNECTIONS[entity.type] === name;
  return Object.values(type.getFields())
    .filter((field) => isSelected(field) && !field.deprecationReason)
    .map(({ name, type }) => {
      const named = getNamedType(type);
      const call = name === "teams" ? `teams(first: ${TEAM_PAGE_SIZE})` : name;
      return isLeafType(named) ? name : `${call} { ${buildSelection(named as GraphQLObjectType, Boolean(entity))} }`;
    })
    .join(" ");
}

function buildInputSchema(kind: Kind, field: Field): JsonSchema {
  const args = field.args.filter(({ name }) => kind === "query" || MUTATION_ARGUMENTS.has(name));
  const schema = buildObjectSchema(args, getEntity(getNodeType(field.type)?.name ?? ""));
  const select = {
    type: "string",
    description: `The fields of ${getNamedType(field.type)} to return, as a GraphQL selection. By default the main ones.`,
  };
  return { ...schema, properties: { ...(schema.properties as JsonSchema), select } };
}

function buildObjectSchema(fields: readonly (GraphQLArgument | GraphQLInputField)[], listEntity?: Entity): JsonSchema {
  const properties = fields.map(({ name, type, description }) => [
    name,
    {
      ...(description && { description: description.split(/(?<=\.) (?=[A-Z])/)[0] }),
      ...buildTypeSchema(type, listEntity),
    },
  ]);
  const required = fields.filter(({ type }) => isNonNullType(type)).map(({ name }) => name);
  return { type: "object", properties: Object.fromEntries(properties), required };
}

function buildTypeSchema(type: GraphQLInputType, listEntity?: Entity): JsonSchema {
  const inner = getNullableType(type);
  if (isListType(inner)) return { type: "array", items: buildTypeSchema(inner.ofType, listEntity) };
  if (isEnumType(inner)) return { type: "string", enum: inner.getValues().map(({ name }) => name) };
  if (isLeafType(inner)) return { type: JSON_TYPES[inner.name] ?? "string" };
  if (listEntity) return { type: "object", description: describeNested(inner, listEntity) };
  if (/^Notification\w+PreferencesInput$/.test(inner.name))
    return {
      type: "object",
      description: `Linear's ${inner.name}. Fields: ${Object.keys(inner.getFields()).join(", ")}.`,
    };
  const schema = buildObjectSchema(Object.values(inner.getFields()));
  if (!inner.name.endsWith("UpdateInput")) return schema;
  // In an update, null clears a value.
  for (const property of Object.values(schema.properties as Record<string, JsonSchema>)) {
    if (!property.enum && property.type !== "array") property.type = [property.type, "null"];
  }
  return schema;
}

/** Filter types are recursive and sort types are large, so they get a description instead of a JSON Schema. */
function describeNested(type: GraphQLInputObjectType, entity: Entity): string {
  const isFilter = type.name.endsWith("Filter");
  const names = Object.keys(type.getFields()).filter((name) =>
    isFilter ? isFilterable(entity, name) : (entity.sorts?.[name] ?? getExpression(entity, name)),
  );
  return isFilter
    ? `Linear's ${type.name}, such as {"createdAt": {"gt": "-P2W"}}. A related entity takes a filter of its own. ` +
        `Comparators: eq, neq, in, nin, lt, lte, gt, gte, null, contains, containsIgnoreCase, startsWith. ` +
        `Combine with and, or. Fields: ${names.join(", ")}.`
    : `One sort, such as {"${names[0]}": {"order": "Descending"}}. Fields: ${names.join(", ")}.`;
}
