import { joinQueries, mapTerms, parseQuery, type Query, type QuerySyntax } from "../../../service-kit/search/index.ts";
import type { SlackContext } from "../context.ts";
import { createSlackError } from "../errors.ts";
import { findUserIdsByName } from "./names.ts";

const MODIFIERS = [
  "in",
  "from",
  "to",
  "with",
  "has",
  "hasmy",
  "is",
  "before",
  "after",
  "on",
  "during",
  "type",
] as const;

export type ModifierName = (typeof MODIFIERS)[number];
export type SlackQuery = Query<ModifierName>;

const SYNTAX: QuerySyntax<ModifierName> = {
  operators: MODIFIERS,
  wordMatch: "stem",
  implicitJoin: "and",
  precedence: "or",
  negations: ["-"],
  hasGroups: false,
  maxTerms: 30,
  createLimitError: (message) => createSlackError("query_too_long", [message]),
};

/** Matches the space in `in: #general`, which Slack's search box inserts. */
const SPACE_AFTER_MODIFIER = new RegExp(`(?<=\\b(?:${MODIFIERS.join("|")}):) (?=[@#<])`, "gi");

export function parseSlackQuery(context: SlackContext, text: string): SlackQuery {
  if (text.trim() === "*") return joinQueries("and", []);
  const query = mapTerms(parseQuery(text.replace(SPACE_AFTER_MODIFIER, ""), SYNTAX), (term) => {
    if (term.type === "operator" || term.match === "exact") return term;
    // A mention is stored as the user's id, without a label.
    const mentionedIds = term.text.startsWith("@") ? findUserIdsByName(context, term.text) : [];
    return joinQueries("or", [
      { ...term, text: term.text.replace(/^(<[@#][^|>]+)\|.*/, "$1") },
      ...mentionedIds.map((id): SlackQuery => ({ type: "text", text: id, match: "exact" })),
    ]);
  });
  if (query.type !== "and") return query;
  const groups = Map.groupBy(query.operands, (operand, index) => getAlternativeName(operand) ?? index);
  return joinQueries(
    "and",
    Array.from(groups.values(), (operands) => joinQueries("or", operands)),
  );
}

/** Repeated `in:`, `from:` and `type:` modifiers are alternatives. Returns the name if `query` has only one of them. */
function getAlternativeName(query: SlackQuery): string | undefined {
  if (query.type === "operator") return ["in", "from", "type"].includes(query.name) ? query.name : undefined;
  const names = query.type === "or" ? [...new Set(query.operands.map(getAlternativeName))] : [];
  return names.length === 1 ? names[0] : undefined;
}
