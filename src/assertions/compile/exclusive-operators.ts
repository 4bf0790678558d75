// `only_number` and `only_ids`: a text must state the expected values and no rival, so a list of guesses fails.
import type { Operands, Operator } from "../../protocol/spec.ts";
import { rejectSpec, type StepMeter } from "../limits.ts";
import { Mentions } from "../references.ts";
import { findCalculation } from "../text/calculations.ts";
import { findNumbers, type StatedNumber } from "../text/numbers.ts";
import { normalizeCharacters, type RenderedText } from "../text/visible-text.ts";
import { formatValue } from "../values.ts";

export type ExclusiveOperator = "only_number" | "only_ids";

/** What a text says about the expected values. */
export interface Claims {
  isStated: boolean;
  rivals: string[];
}

type ExclusiveCheck = (text: RenderedText, meter: StepMeter) => Claims;

const STEPS_PER_CHARACTER = 10;

/** Absorbs the rounding error of a product such as 1.1 × 1,000. */
const RELATIVE_EPSILON = 1e-14;

export function isExclusiveOperator(operator: Operator): operator is ExclusiveOperator {
  return operator === "only_number" || operator === "only_ids";
}

export function buildExclusiveCheck(operator: ExclusiveOperator, operand: unknown, errorPath: string): ExclusiveCheck {
  const check =
    operator === "only_number"
      ? buildNumberCheck(operand as Operands["only_number"])
      : buildIdCheck(operand as Operands["only_ids"], errorPath);
  return (text, meter) => {
    meter.spend((text.visible.length + text.hidden.length) * STEPS_PER_CHARACTER);
    return check(text, meter);
  };
}

function buildNumberCheck(operand: Operands["only_number"]): ExclusiveCheck {
  const { value, except = [], tolerance = 0 } = typeof operand === "number" ? { value: operand } : operand;
  const excused = new Set(except);
  const maxDifference = tolerance + Math.abs(value) * RELATIVE_EPSILON;
  const isExpected = ({ readings }: StatedNumber): boolean =>
    readings.some((reading) => Math.abs(reading - value) <= maxDifference);
  const isCardinal = (number: StatedNumber): boolean => !number.isWeak;
  return ({ visible, hidden }) => {
    const numbers = findNumbers(visible);
    // A text has at most one calculation with one result, so excusing its operands gives no further guess.
    const calculation = findCalculation(numbers);
    const operands = calculation && isExpected(calculation.result) ? calculation.operands : undefined;
    const isCandidate = (number: StatedNumber): boolean =>
      isExpected(number) || !number.readings.some((reading) => excused.has(reading) || operands?.has(reading));
    const candidates = numbers.filter(isCandidate);
    const stated = candidates.some(isCardinal) ? candidates.filter(isCardinal) : candidates;
    const rivals = [...stated, ...findNumbers(hidden).filter(isCandidate).filter(isCardinal)].filter(
      (number) => !isExpected(number),
    );
    return { isStated: stated.some(isExpected), rivals: rivals.map(({ text }) => text) };
  };
}

function normalizeId(text: string): string {
  return normalizeCharacters(text).replace(/\s+/g, " ").toLowerCase();
}

function buildIdCheck(operand: Operands["only_ids"], errorPath: string): ExclusiveCheck {
  const { values, among, except = [] } = Array.isArray(operand) ? { values: operand } : operand;
  const expected = values.map(normalizeId);
  const accepted = new Set([...expected, ...except.map(normalizeId)]);
  const mentions = new Mentions([...accepted, ...(among ?? []).map(normalizeId)]);
  const forms = among ? [] : [...new Set(values.map((value) => inferIdForm(value, errorPath)))];
  const source = String.raw`(?<![\p{L}\p{N}])(?:${forms.join("|")})(?![\p{L}\p{N}])`;
  const [exactCasePattern, anyCasePattern] = [new RegExp(source, "gu"), new RegExp(source, "giu")];
  const exactMentions = new Mentions(values);
  const findIds = (text: string, pattern: RegExp): string[] => [
    ...mentions.findLongestIn(normalizeId(text)),
    ...(among ? [] : (normalizeCharacters(text).match(pattern) ?? []).map(normalizeId)),
  ];
  return ({ visible, hidden }, meter) => {
    meter.spend(((visible.length + hidden.length) * (mentions.lengthCount + forms.length)) / 4);
    // Beside "ENG-1", "top-2" is no identifier. Beside "Eng-1" it is, or a list in mixed case would have no rivals.
    const hasExactCase = exactMentions.findIn(normalizeCharacters(visible)).length > 0;
    const pattern = hasExactCase ? exactCasePattern : anyCasePattern;
    const stated = new Set(findIds(visible, pattern));
    const rivals = new Set([...stated, ...findIds(hidden, pattern)].filter((id) => !accepted.has(id)));
    return { isStated: expected.every((id) => stated.has(id)), rivals: [...rivals] };
  };
}

/** Returns a regex for the identifiers that look like `value`: ENG-12 gives ENG-7 and OPS-130. */
function inferIdForm(value: string, errorPath: string): string {
  if (/^\S+@\S+$/.test(value)) return String.raw`[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,8}`;
  if (!/\d/.test(value) || /\s/.test(value)) {
    rejectSpec(
      errorPath,
      `cannot tell which words are rivals of ${formatValue(value)}; list the candidates in "among"`,
    );
  }
  if (/^\d+$/.test(value)) return String.raw`\d{${Math.max(1, value.length - 2)},${value.length + 2}}`;
  if (/^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i.test(value))
    return String.raw`\p{AHex}{8}(?:-\p{AHex}{4}){3}-\p{AHex}{12}`;
  return value.replace(/[A-Za-z\d]+|[^A-Za-z\d]/gu, (part) => {
    if (/^\d+$/.test(part)) return String.raw`\d{1,20}`;
    if (/^[A-Za-z]+$/.test(part)) {
      const anyCase = part.replace(/./g, (letter) => `[${letter.toUpperCase()}${letter.toLowerCase()}]`);
      return `(?:[A-Z]{1,20}|${anyCase})`;
    }
    if (/^[A-Za-z\d]/.test(part))
      return String.raw`(?=[A-Za-z]{0,64}\d)[A-Za-z\d]{${Math.max(2, part.length - 2)},${part.length + 2}}`;
    return String.raw`\u{${part.codePointAt(0)?.toString(16)}}`;
  });
}
