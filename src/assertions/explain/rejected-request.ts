import { truncateText } from "../../protocol/text.ts";
import { listTests } from "../compile/conditions.ts";
import type { Run } from "../run.ts";
import type { Call } from "../run-record.ts";
import type { Assertion } from "../spec.ts";
import { formatValue } from "../values.ts";

const MAX_ERROR_CHARACTERS = 160;

/** Shorter operands occur in a request by chance. */
const MIN_OPERAND_LENGTH = 3;

export function describeCall({ sequence, operation, arguments: input, refused, error }: Call): string {
  const reason = error ? `: ${truncateText(error.replace(/\s+/g, " "), MAX_ERROR_CHARACTERS)}` : "";
  return `request ${sequence} (${operation}${input ? ` ${formatValue(input)}` : ""})${refused ? `, which was rejected${reason}` : ""}`;
}

/** Returns the rejected call that mentions most of the values that `assertion` expects; of equals, the latest. */
export function findRejectedCall({ table, where, changes }: Assertion, run: Run): Call | undefined {
  const operands = listTests([...where, ...changes.flatMap(({ to }) => to)])
    .flatMap(({ operand }) => operand)
    .filter((operand): operand is string => typeof operand === "string" && operand.length >= MIN_OPERAND_LENGTH)
    .map((operand) => operand.toLowerCase());
  let best: { call?: Call; mentionCount: number } = { mentionCount: 1 };
  for (const { call, text } of run.rejectedCalls) {
    if (call.service !== (table.service ?? call.service)) continue;
    run.state.meter.spend((operands.length * text.length) / 32);
    const mentionCount = operands.filter((operand) => text.includes(operand)).length;
    if (mentionCount >= best.mentionCount) best = { call, mentionCount };
  }
  return best.call;
}
