// The SQL-like language of metadata queries. A condition on an absent value is unknown (null), as in SQL.
import { RE2JS } from "re2js";
import { ServiceError } from "../../../service-kit/errors.ts";
import { tokenizeText } from "../../../service-kit/search/index.ts";
import type { File, Folder } from "../tables/items.ts";
import type { MetadataInstance, MetadataTemplate, MetadataValue, TemplateField } from "../tables/metadata.ts";
import { getFieldValue, getScalarSchema } from "./templates.ts";

export interface QueryRow {
  instance: MetadataInstance;
  item: File | Folder;
}

export interface QueryField {
  type: TemplateField["type"];
  getValue(row: QueryRow): MetadataValue | null | undefined;
}

type Scalar = string | number;
type Predicate = (row: QueryRow) => boolean | null;

export const createQueryError = (message: string): ServiceError => new ServiceError(400, "invalid_query", message);

const ITEM_FIELDS = new Map<string, QueryField>([
  ...(["type", "name", "description"] as const).map((name): [string, QueryField] => [
    `item.${name}`,
    { type: "string", getValue: ({ item }) => item[name] },
  ]),
  ...(["created_at", "modified_at", "content_created_at", "content_modified_at"] as const).map(
    (name): [string, QueryField] => [
      `item.${name}`,
      { type: "date", getValue: ({ item }) => item[name] && `${item[name].slice(0, 19)}.000Z` },
    ],
  ),
  ["item.extension", { type: "string", getValue: ({ item }) => (item.type === "file" ? item.extension : null) }],
  ["item.owned_by", { type: "string", getValue: ({ item }) => `user_${item.owned_by_id}` }],
]);

const COMPARISONS = new Map<string, (value: Scalar, argument: Scalar) => boolean>([
  ["=", (value, argument) => value === argument],
  ["<>", (value, argument) => value !== argument],
  ["<", (value, argument) => value < argument],
  ["<=", (value, argument) => value <= argument],
  [">", (value, argument) => value > argument],
  [">=", (value, argument) => value >= argument],
]);

export function requireQueryField(template: MetadataTemplate, key: string): QueryField {
  const field = template.fields.find((candidate) => candidate.key === key);
  if (field) return { type: field.type, getValue: ({ instance }) => getFieldValue(instance, key) };
  const itemField = ITEM_FIELDS.get(key);
  if (!itemField) throw createQueryError(`The template '${template.template_key}' has no field '${key}'`);
  return itemField;
}

/** Returns whether `text` has each word of `terms`, ignoring case. */
export function containsTerms(text: string, terms: string): boolean {
  return new Set(tokenizeText(terms)).isSubsetOf(new Set(tokenizeText(text)));
}

function compileLikePattern(pattern: string, ignoresCase: boolean): RE2JS {
  const wildcards: Record<string, string> = { "%": ".*", _: "." };
  const source = pattern.replace(/\\(.)|./gsu, (text, escaped) => wildcards[text] ?? RE2JS.quote(escaped ?? text));
  return RE2JS.compile(source, RE2JS.DOTALL | (ignoresCase ? RE2JS.CASE_INSENSITIVE : 0));
}

const negate =
  (predicate: Predicate): Predicate =>
  (row) => {
    const result = predicate(row);
    return result === null ? null : !result;
  };

/** @param parameters The values of the query's `:name` arguments. */
export function compileQuery(
  template: MetadataTemplate,
  query: string,
  parameters: Record<string, unknown>,
): Predicate {
  const tokens: string[] = query.match(/:?[\p{L}\d_.-]+|<>|[<>]=|\S/gu) ?? [];
  let index = 0;

  function acceptToken(token: string): boolean {
    const isMatch = tokens[index]?.toUpperCase() === token;
    if (isMatch) index += 1;
    return isMatch;
  }

  const createSyntaxError = (expected: string): ServiceError =>
    createQueryError(`Expected ${expected} in the query, found '${tokens[index] ?? "the end"}'`);

  function expectToken(token: string): void {
    if (!acceptToken(token)) throw createSyntaxError(token);
  }

  function parseArgument<Value>(schema: { safeParse(value: unknown): { data?: Value } }): Value {
    const token = tokens[index];
    if (!token?.startsWith(":")) throw createSyntaxError("an argument such as :value");
    index += 1;
    const { data } = schema.safeParse(parameters[token.slice(1)]);
    if (data !== undefined) return data;
    throw new ServiceError(400, "unexpected_json_type", `query_params has no value of the field's type for ${token}`);
  }

  function parseArgumentList({ type }: QueryField): Scalar[] {
    expectToken("(");
    const values = [parseArgument(getScalarSchema(type))];
    while (acceptToken(",")) values.push(parseArgument(getScalarSchema(type)));
    expectToken(")");
    return values;
  }

  /** Parses an operator and its arguments. */
  function parseTest(field: QueryField): (value: MetadataValue) => boolean {
    const operator = tokens[index++]?.toUpperCase() ?? "";
    const scalar = getScalarSchema(field.type);
    const compare = COMPARISONS.get(operator);
    if (operator === "HASANY" || operator === "HASALL" || (operator === "IN" && field.type !== "multiSelect")) {
      const list = parseArgumentList(field);
      return (value) => list[operator === "HASALL" ? "every" : "some"]((item) => [value].flat().includes(item));
    }
    if (field.type === "multiSelect" && (operator === "=" || operator === "<>")) {
      const options = new Set(parseArgument(scalar.array()));
      return (value) => (new Set(value as string[]).symmetricDifference(options).size === 0) === (operator === "=");
    }
    if (compare && field.type !== "multiSelect") {
      const argument = parseArgument(scalar);
      return (value) => compare(value as Scalar, argument);
    }
    if (!["LIKE", "ILIKE", "~"].includes(operator) || (field.type !== "string" && field.type !== "enum")) {
      throw createQueryError(`'${operator}' is not an operator for a field of type ${field.type}`);
    }
    const text = String(parseArgument(scalar));
    if (operator === "~") return (value) => containsTerms(String(value), text);
    const pattern = compileLikePattern(text, operator === "ILIKE");
    return (value) => pattern.matches(String(value));
  }

  function parseCondition(): Predicate {
    if (acceptToken("NOT")) return negate(parseCondition());
    if (acceptToken("(")) {
      const group = parseDisjunction();
      expectToken(")");
      return group;
    }
    if (index === tokens.length) throw createSyntaxError("a field");
    const field = requireQueryField(template, tokens[index++] as string);
    if (acceptToken("IS")) {
      const isNegated = acceptToken("NOT");
      expectToken("NULL");
      return (row) => (field.getValue(row) == null) !== isNegated;
    }
    const isNegated = acceptToken("NOT");
    const test = parseTest(field);
    return (row) => {
      const value = field.getValue(row);
      return value == null ? null : test(value) !== isNegated;
    };
  }

  function parseOperands(keyword: "AND" | "OR", parseOperand: () => Predicate): Predicate {
    const operands = [parseOperand()];
    while (acceptToken(keyword)) operands.push(parseOperand());
    const decidingResult = keyword === "OR";
    return (row) => {
      const results = operands.map((operand) => operand(row));
      if (results.includes(decidingResult)) return decidingResult;
      return results.includes(null) ? null : !decidingResult;
    };
  }

  const parseDisjunction = (): Predicate => parseOperands("OR", () => parseOperands("AND", parseCondition));

  const predicate = parseDisjunction();
  if (index < tokens.length) throw createSyntaxError("AND or OR");
  return predicate;
}
