import { createWordMatcher, foldText, tokenizeText, WORD_PATTERN, type WordMatch } from "./words.ts";

/** Words that must be adjacent and in order, within one field. */
export interface TextTerm {
  type: "text";
  text: string;
  /** Applies to the last word. The words before it match exactly. */
  match: WordMatch;
  /** The fields to search. Defaults to all. */
  fields?: readonly string[];
}

/** `name:value`. The name is in lower case, and the value has no quotes. */
export interface OperatorTerm<Name extends string = string> {
  type: "operator";
  name: Name;
  value: string;
}

export type Term<Name extends string = string> = TextTerm | OperatorTerm<Name>;

/** An `and` with no operands matches everything, and an `or` with none matches nothing. */
export type Query<Name extends string = string> =
  Term<Name> | { type: "not"; operand: Query<Name> } | { type: "and" | "or"; operands: Query<Name>[] };

/** Joins `operands`, without nesting a single operand or one of the same `type`. */
export function joinQueries<Name extends string>(type: "and" | "or", operands: Query<Name>[]): Query<Name> {
  const flattened = operands.flatMap((operand) => (operand.type === type ? operand.operands : [operand]));
  return flattened.length === 1 ? (flattened[0] as Query<Name>) : { type, operands: flattened };
}

/**
 * Replaces each term of a query.
 *
 * @example
 * mapTerms(query, (term) =>
 *   term.type === "operator" && term.name === "subject"
 *     ? { type: "text", text: term.value, match: "stem", fields: ["subject"] }
 *     : term,
 * );
 */
export function mapTerms<Name extends string>(query: Query<Name>, map: (term: Term<Name>) => Query<Name>): Query<Name> {
  if (query.type === "text" || query.type === "operator") return map(query);
  if (query.type === "not") return { type: "not", operand: mapTerms(query.operand, map) };
  return { type: query.type, operands: query.operands.map((operand) => mapTerms(operand, map)) };
}

/** Returns the folded words of `term`, each with how it matches. */
export function listTermWords({ text, match }: TextTerm): [word: string, mode: WordMatch][] {
  const words = tokenizeText(text);
  return words.map((word, index) => [word, index === words.length - 1 ? match : "exact"]);
}

export function countTerms(query: Query): number {
  if (query.type === "not") return countTerms(query.operand);
  return "operands" in query ? query.operands.reduce((sum, operand) => sum + countTerms(operand), 0) : 1;
}

function listIncludedTextTerms(query: Query): TextTerm[] {
  if (query.type === "text") return [query];
  return "operands" in query ? query.operands.flatMap(listIncludedTextTerms) : [];
}

/** Puts `open` and `close` around each occurrence in `text` of a text term of `query` that is not negated. */
export function highlightMatches(text: string, query: Query, open: string, close: string): string {
  const terms = listIncludedTextTerms(query).map((term) =>
    listTermWords(term).map(([word, mode]) => createWordMatcher(word, mode)),
  );
  const tokens = [...text.matchAll(WORD_PATTERN)];
  const words = tokens.map(([word]) => foldText(word));
  let highlighted = "";
  let offset = 0;
  for (const [index, first] of tokens.entries()) {
    if (first.index < offset) continue;
    const term = terms.find((matchers) => matchers.every((matches, step) => matches(words[index + step] ?? "")));
    const last = term?.length ? tokens[index + term.length - 1] : undefined;
    if (!last) continue;
    const end = last.index + last[0].length;
    highlighted += text.slice(offset, first.index) + open + text.slice(first.index, end) + close;
    offset = end;
  }
  return highlighted + text.slice(offset);
}
