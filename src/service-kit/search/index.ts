export type { DocumentFilter } from "./evaluate.ts";
export { parseQuery, type QuerySyntax } from "./parser.ts";
export { highlightMatches, joinQueries, mapTerms, type OperatorTerm, type Query, type TextTerm } from "./query.ts";
export { compareText, selectFirst } from "./sort.ts";
export { type SearchContext, type SearchHit, TextIndex } from "./text-index.ts";
export { foldText, tokenizeText, type WordMatch } from "./words.ts";
