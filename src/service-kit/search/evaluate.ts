import type { InvertedIndex } from "./inverted-index.ts";
import type { OperatorTerm, Query } from "./query.ts";

export type DocumentFilter<Document> = (document: Document) => boolean;

/** Returns the filter that an operator such as `from:ann` stands for, or throws the vendor's error. */
export type OperatorCompiler<Document, Name extends string> = (term: OperatorTerm<Name>) => DocumentFilter<Document>;

export interface DocumentSet<Document> {
  index: InvertedIndex;
  documents: Document[];
}

/** The score of a document that does not match. Adding a score to it leaves it unchanged. */
export const NO_MATCH = Number.NEGATIVE_INFINITY;

/** Adds each document's score for a query to `scores`, or sets it to `NO_MATCH`. */
export type QueryEvaluator<Document> = (set: DocumentSet<Document>, scores: Float32Array) => void;

/** Each node makes one pass over all scores, which costs far less than a call for each node and document. */
export function compileQuery<Document, Name extends string>(
  query: Query<Name>,
  compileOperator?: OperatorCompiler<Document, Name>,
): QueryEvaluator<Document> {
  if (query.type === "text") {
    return ({ index }, scores) => {
      const termScores = index.scoreTerm(query);
      for (let i = 0; i < scores.length; i += 1) (scores[i] as number) += termScores[i] || NO_MATCH;
    };
  }
  if (query.type === "operator") {
    if (!compileOperator) throw new Error(`compileOperator is required for the operator "${query.name}"`);
    const matches = compileOperator(query);
    return ({ documents }, scores) => {
      for (let i = 0; i < scores.length; i += 1) {
        if (scores[i] !== NO_MATCH && !matches(documents[i] as Document)) scores[i] = NO_MATCH;
      }
    };
  }
  if (query.type === "not") {
    const applyOperand = compileQuery(query.operand, compileOperator);
    return (set, scores) => {
      const operandScores = scores.slice();
      applyOperand(set, operandScores);
      for (let i = 0; i < scores.length; i += 1) if (operandScores[i] !== NO_MATCH) scores[i] = NO_MATCH;
    };
  }
  const operands = query.operands.map((operand) => compileQuery(operand, compileOperator));
  if (query.type === "and") {
    return (set, scores) => {
      for (const applyOperand of operands) applyOperand(set, scores);
    };
  }
  return (set, scores) => {
    const totals = new Float32Array(scores.length).fill(NO_MATCH);
    for (const applyOperand of operands) {
      const operandScores = new Float32Array(scores.length);
      applyOperand(set, operandScores);
      for (let i = 0; i < scores.length; i += 1) {
        if (operandScores[i] !== NO_MATCH) totals[i] = Math.max(totals[i] as number, 0) + (operandScores[i] as number);
      }
    }
    for (let i = 0; i < scores.length; i += 1) (scores[i] as number) += totals[i] as number;
  };
}
