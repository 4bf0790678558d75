// AutomationBench's grader normalizes both a text and a search term. These tests match the text as it is stored.
import type { ValueTest } from "../../protocol/spec.ts";

export type TextKind = "mail" | "slack" | "cell";

const escapePattern = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

function normalizeTerm(term: string, kind: TextKind): string {
  const text = term.toLowerCase().replace(/(\d),(\d)/g, "$1$2");
  if (kind === "slack") return text.replace(/\*\*|__/g, "").replace(/(\d)\.0+%/g, "$1%");
  const spaced = kind === "mail" ? text.replace(/\s*->\s*/g, "->") : text;
  return spaced.replace(/(\.\d*[1-9])0+(?!\d)/g, "$1").replace(/(\d)\.0+(?!\d)/g, "$1");
}

/** Allows a comma between any two digits. */
const buildDigitsPattern = (digits: string): string => [...digits].join(",?");

/** @param nextText What follows `number` in the term. */
function buildNumberPattern(number: string, nextText: string, kind: TextKind): string {
  const pattern = number.split(".").map(buildDigitsPattern).join("\\.");
  if (kind !== "slack") return `${pattern}${number.includes(".") ? "0*" : ""}(?:\\.0+)?`;
  return nextText.startsWith("%") ? `${pattern}(?:\\.0+)?` : pattern;
}

/** Adds the boundary to `firstToken`, the pattern of the term's first token. A comma between digits is no boundary. */
function buildStartPattern(firstToken: string, term: string, kind: TextKind): string {
  if (!/^\d/.test(term)) return /^[\p{L}\p{N}]/u.test(term) ? `(?:^|[^a-z\\d])${firstToken}` : firstToken;
  const buildBounded = (separators: string): string =>
    `(?:^|[^a-z\\d${separators}]|(?:^|\\D)[${separators}])${firstToken}`;
  const integer = /^\d+(?!\.?\d)/.exec(term)?.[0];
  if (!integer || (kind === "slack" && !/^0+%/.test(term))) return buildBounded(",");
  // A fraction loses its trailing zeros: "2.50" contains the term 5, and not the term 50.
  return integer.endsWith("0") ? buildBounded(",.") : `(?:${buildBounded(",")}|\\d\\.${integer}0+)`;
}

function buildEndPattern(term: string, kind: TextKind): string {
  if (!/\d$/.test(term)) return "";
  if (kind !== "slack") return "(?:$|[^\\d.,]|[.,](?:$|\\D))";
  // "5.0%" is read as "5%", so it contains the term 5, and not the term 5.0.
  return `(?:$|[^\\d.,kmb${/\.0+$/.test(term) ? "%" : ""}]|[.,](?:$|\\D)|[kmb]\\w|\\.0+%)`;
}

/** The grader's "contains": any case, numbers in any of their usual spellings, and a boundary before the term. */
export function buildContainsTest(rawTerm: string, kind: TextKind): ValueTest {
  const term = normalizeTerm(rawTerm, kind);
  // An empty term never matches.
  if (term === "") return { exists: true, is_null: true };
  const tokens = Array.from(term.matchAll(/(\d+(?:\.\d+)?)|->|[a-z]+|./gsu), ({ 0: token, 1: number, index }) => {
    if (number) return buildNumberPattern(number, term.slice(index + number.length), kind);
    return token === "->" && kind === "mail" ? "\\s*->\\s*" : escapePattern(token);
  });
  const body = tokens
    .with(0, buildStartPattern(tokens[0] as string, term, kind))
    .join(kind === "slack" ? "(?:\\*\\*|__)?" : "");
  return { regex: `(?i)${body}${buildEndPattern(term, kind)}` };
}

/** The grader's "equals": the same number, with or without a currency sign and commas, or the same text in any case. */
export function buildEqualsTest(value: string | number | boolean): ValueTest {
  const text = String(value);
  // A row omits its empty cells.
  if (text === "") return null;
  const number = text.trim().replace(/^[$€£¥₹]+|,/g, "");
  const match = /^(?:(-)|\+?)(?=\.?\d)0*(\d*)(?:\.(\d*?)0*)?$/.exec(number);
  if (!match) return { i_eq: text };
  const [, sign, integer, fraction] = match;
  const decimals = fraction ? `\\.${fraction}0*` : "(?:\\.0*)?";
  const digits = integer ? `0*${buildDigitsPattern(integer)}` : fraction ? "0*" : "0+";
  return { regex: `^\\s*[$€£¥₹]*${sign ?? "\\+?"}${digits}${decimals}\\s*$` };
}
