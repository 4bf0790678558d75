import { joinQueries, type Query, type Term } from "./query.ts";
import { tokenizeText, type WordMatch } from "./words.ts";

/** A vendor's search syntax. All of them have `"exact phrases"`, `prefix*`, and `AND` and `OR` in capitals. */
export interface QuerySyntax<Name extends string = string> {
  /** The lower-case names of `name:value` operators. Any other `name:value` is text. */
  operators: readonly Name[];
  /** How an unquoted word matches. */
  wordMatch: WordMatch;
  /** What a space between terms means. With `or`, a negated term is excluded from every alternative. */
  implicitJoin: "and" | "or";
  /** The join that binds more tightly: `a AND b OR c` is `a AND (b OR c)` if this is `or`. */
  precedence: "and" | "or";
  /** The ways to negate the next term or group. */
  negations: readonly ("-" | "NOT")[];
  /** Whether `(a b)` groups, `{a b}` means `(a OR b)`, and `from:(a OR b)` means `(from:a OR from:b)`. */
  hasGroups: boolean;
  /** The most terms and groups in a query. */
  maxTerms: number;
  /** Returns the vendor's error for a query that exceeds a limit. `message` names the limit. */
  createLimitError(message: string): Error;
}

/** The most words in all text terms together. Each word costs one pass over an index's vocabulary. */
const MAX_WORDS = 200;

type Token<Name extends string> =
  Term<Name> | { type: "and" | "or" | "not" | "close" } | { type: "open"; join?: "or"; operator?: Name };

/**
 * Parses a search box's text. Like the vendors, it accepts any input: unbalanced brackets and quotes, dangling keywords
 * and terms with no words are dropped. A query with no terms left matches nothing.
 *
 * @example
 * parseQuery('from:ann -"out of office" (invoice OR receipt)', GMAIL_SYNTAX);
 */
export function parseQuery<Name extends string>(text: string, syntax: QuerySyntax<Name>): Query<Name> {
  const tokens: Token<Name>[] = [];
  let [termCount, wordCount] = [0, 0];
  for (const token of readTokens(text, syntax)) {
    if (token.type === "text") wordCount += tokenizeText(token.text).length;
    if (["text", "operator", "open"].includes(token.type)) termCount += 1;
    if (termCount > syntax.maxTerms) throw syntax.createLimitError(`query must have at most ${syntax.maxTerms} terms`);
    if (wordCount > MAX_WORDS) throw syntax.createLimitError(`query must have at most ${MAX_WORDS} words`);
    tokens.push(token);
  }
  return parseGroup(tokens.values(), syntax, syntax.implicitJoin) ?? { type: "or", operands: [] };
}

function* readTokens<Name extends string>(text: string, syntax: QuerySyntax<Name>): Generator<Token<Name>> {
  const [open, close, bare] = syntax.hasGroups ? ["[({]", "[)}]", '[^\\s"“”(){}]+'] : ["(?!)", "(?!)", '[^\\s"“”]+'];
  const minus = syntax.negations.includes("-") ? "-" : "(?!)";
  const names = syntax.operators.map(RegExp.escape).join("|") || "(?!)";
  const value = `["“](?<quoted>[^"“”]*)["”]|(?<open>${open})|(?<bare>${bare})`;
  const pattern = new RegExp(`(?<close>${close})|(?<minus>${minus})?(?:(?<name>${names}):)?(?:${value})`, "gi");
  let depth = 0;
  for (const { 0: source, groups = {} } of text.matchAll(pattern)) {
    const { quoted, bare = "" } = groups;
    const name = groups.name?.toLowerCase() as Name | undefined;
    if (groups.minus) yield { type: "not" };
    if (groups.close) {
      if (depth > 0) yield { type: "close" };
      depth = Math.max(0, depth - 1);
    } else if (groups.open) {
      depth += 1;
      yield { type: "open", join: groups.open === "{" ? "or" : undefined, operator: name };
    } else if (name) {
      yield { type: "operator", name, value: quoted ?? bare };
    } else if (source !== text.trim() && isKeyword(source, syntax)) {
      yield { type: source.toLowerCase() as "and" | "or" | "not" };
    } else if (quoted !== undefined) {
      yield { type: "text", text: quoted, match: "exact" };
    } else {
      yield { type: "text", text: bare, match: bare.endsWith("*") ? "prefix" : syntax.wordMatch };
    }
  }
}

function isKeyword(source: string, { negations }: QuerySyntax): boolean {
  return source === "AND" || source === "OR" || (source === "NOT" && negations.includes("NOT"));
}

/** Consumes `tokens` up to the group's closing bracket. Inside `operator:(...)`, text is a value of that `operator`. */
function parseGroup<Name extends string>(
  tokens: ArrayIterator<Token<Name>>,
  syntax: QuerySyntax<Name>,
  implicitJoin: "and" | "or",
  operator?: Name,
): Query<Name> | undefined {
  // The operands of each clause are joined by `syntax.precedence`, and the clauses by the other join.
  const clauses: Query<Name>[][] = [];
  const exclusions: Query<Name>[] = [];
  let join = implicitJoin;
  let isNegated = false;
  for (const token of tokens) {
    if (token.type === "close") break;
    if (token.type === "not") isNegated = !isNegated;
    else if (token.type === "and" || token.type === "or") join = token.type;
    else {
      const parsed =
        token.type === "open"
          ? parseGroup(tokens, syntax, token.join ?? syntax.implicitJoin, token.operator ?? operator)
          : resolveTerm(token as Term<Name>, operator);
      if (parsed) {
        const operand: Query<Name> = isNegated ? { type: "not", operand: parsed } : parsed;
        if (isNegated && syntax.implicitJoin === "or") exclusions.push(operand);
        else if (join === syntax.precedence && clauses.length > 0) clauses.at(-1)?.push(operand);
        else clauses.push([operand]);
      }
      [join, isNegated] = [implicitJoin, false];
    }
  }
  if (clauses.length === 0) return undefined;
  const operands = clauses.map((clause) => joinQueries(syntax.precedence, clause));
  return joinQueries("and", [joinQueries(syntax.precedence === "or" ? "and" : "or", operands), ...exclusions]);
}

function resolveTerm<Name extends string>(term: Term<Name>, operator?: Name): Term<Name> | undefined {
  if (term.type === "operator") return term;
  if (operator) return { type: "operator", name: operator, value: term.text };
  return tokenizeText(term.text).length > 0 ? term : undefined;
}
