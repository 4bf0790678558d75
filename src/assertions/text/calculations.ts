// Finds the calculation that a text shows, such as "3,400 + 780 = 4,180".
import type { StatedNumber } from "./numbers.ts";

export interface Calculation {
  /** The result of the text's last correct equation. */
  result: StatedNumber;
  /** The operands of that equation, and of the earlier ones whose results it uses. */
  operands: Set<number>;
}

/** An operator between two numbers. A unit or a short label may come before it, and a currency after it. */
const OPERATOR = /^[^\n=+×*÷]{0,40}?([=+×*÷]|(?<![^ ])[-–x/](?![^ ]))[ (]{0,3}(?:\p{Sc}|[A-Z]{3})? ?$/u;

/** Admits a result that is rounded to two decimal places. */
const ROUNDING_ERROR = 0.005;

/** Returns undefined if `numbers`, which are those of one text in order, form no correct equation. */
export function findCalculation(numbers: StatedNumber[]): Calculation | undefined {
  const equations: { result: StatedNumber; operands: number[] }[] = [];
  let [sum, term, operands] = [0, 0, [] as number[]];
  for (const number of numbers) {
    const value = getValue(number);
    const operator = OPERATOR.exec(number.precedingText)?.[1] ?? "";
    if (operator === "=" && operands.length > 1 && Math.abs(sum + term - value) <= ROUNDING_ERROR)
      equations.push({ result: number, operands });
    if (operator === "" || operator === "=") [sum, term, operands] = [0, value, []];
    else if ("×*x".includes(operator)) term *= value;
    else if ("÷/".includes(operator)) term /= value;
    else [sum, term] = [sum + term, operator === "+" ? value : -value];
    operands.push(value);
  }
  const last = equations.pop();
  if (!last) return undefined;
  const used = new Set(last.operands);
  for (const equation of equations.toReversed()) {
    if (used.has(getValue(equation.result))) for (const operand of equation.operands) used.add(operand);
  }
  return { result: last.result, operands: used };
}

function getValue({ readings }: StatedNumber): number {
  return readings[0] as number;
}
