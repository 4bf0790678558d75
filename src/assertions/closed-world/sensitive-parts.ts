// Grades the parts of a text that have an effect of their own, such as a mention of a whole channel or an image.
import type { ColumnShape, Row } from "../../protocol/diff.ts";
import type { SensitivePartMark } from "../../protocol/marks.ts";
import type { Change } from "../changes.ts";
import { type Condition, listTests } from "../compile/conditions.ts";
import type { Run } from "../run.ts";

/** A text column, narrowed to one of its `sensitiveParts`. */
export type SensitivePart = ColumnShape & { part: SensitivePartMark };

const patterns = new Map<string, RegExp>();

function compilePattern({ pattern }: SensitivePartMark): RegExp {
  return patterns.getOrInsertComputed(pattern, () => new RegExp(pattern, "g"));
}

/** Returns the text column and the rich text that is displayed with it. */
function listSourceColumns({ name, richText }: ColumnShape): string[] {
  return [name, richText?.replacedBy, richText?.followedBy].filter((column) => column !== undefined);
}

function toText(value: unknown): string {
  return typeof value === "string" ? value : JSON.stringify(value ?? null);
}

function hasPart(row: Row | undefined, column: SensitivePart, run: Run): boolean {
  return listSourceColumns(column).some((name) => {
    const text = toText(row?.[name]);
    run.state.meter.scan(text);
    return text.search(compilePattern(column.part)) !== -1;
  });
}

/** Returns `row` with each letter and `!` of the part overwritten, which keeps a JSON column valid. */
function maskPart(row: Row, column: SensitivePart): Row {
  const mask = (text: string): string =>
    text.replace(compilePattern(column.part), (match) => match.replace(/[a-z!]/gi, "_"));
  const masked = listSourceColumns(column).map((name) => {
    const value = row[name] ?? null;
    return [name, typeof value === "string" ? mask(value) : JSON.parse(mask(toText(value)))];
  });
  return { ...row, ...Object.fromEntries(masked) };
}

/** Returns the sensitive parts that `change` adds to a row. */
export function listSensitiveParts({ kind, table, row, before }: Change, run: Run): SensitivePart[] {
  if (kind === "removed") return [];
  return (table.shape?.columns ?? [])
    .flatMap((column) => column.sensitiveParts?.map((part) => ({ ...column, part })) ?? [])
    .filter((column) => hasPart(row, column, run) && !hasPart(before, column, run));
}

/**
 * Whether an assertion or allowance asks for the part: an operand has it, or a test would fail without it.
 * @param excusedColumns The columns in which it permits any value.
 */
export function coversSensitivePart(
  column: SensitivePart,
  { row }: Change,
  excusedColumns: Iterable<string>,
  conditions: Condition[],
  run: Run,
): boolean {
  if ([...excusedColumns].includes(column.name)) return true;
  const isOperand = listTests(conditions).some(
    ({ operand }) => toText(operand).search(compilePattern(column.part)) !== -1,
  );
  if (isOperand) return true;
  const masked = maskPart(row, column);
  return conditions.some((condition) => condition.matches(row, run.state) && !condition.matches(masked, run.state));
}
