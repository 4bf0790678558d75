// Stops text that a reader does not see, or sees as retracted, from being what passes a test.
import type { ColumnShape, Row } from "../../protocol/diff.ts";
import type { StepMeter } from "../limits.ts";
import type { Table } from "../tables.ts";
import { getDisplayedSource, type KeptMarkup, removeHiddenText } from "../text/visible-text.ts";
import { type Condition, listTests, TEXT_SEARCH, type Test } from "./conditions.ts";

/** A URL or part of one, a domain, an address, a link's own syntax, or an opaque id such as a document's. */
const LINK_OPERAND = /https?\b|href|\p{L}\/|\/\p{L}|\p{L}\.\p{L}{2}|\]\(|\||\b(?=\w*\d)\w{10}/u;

/** Returns the kinds of markup that `tests` ask for by their operands. */
function findKeptMarkup(tests: Test[]): KeptMarkup {
  const operands = tests.map(({ operator, operand }) =>
    operator === "regex" ? String(operand).replace(/\\(\W)|\\\w|\|/g, (_, literal = " ") => literal) : String(operand),
  );
  const isNamed = (pattern: RegExp): boolean => operands.some((operand) => pattern.test(operand));
  return {
    // A link to a row is a mention of it.
    links: tests.some(({ operator }) => operator === "contains_ref") || isNamed(LINK_OPERAND),
    strikethrough: isNamed(/~\S.*~|<(s|del|strike)>|"strike"/),
  };
}

function removeFromColumn(row: Row, column: ColumnShape, kept: KeptMarkup, meter: StepMeter): Row {
  const replacedBy = column.richText?.replacedBy;
  const sources = {
    [column.name]: row[column.name],
    ...(replacedBy && row[replacedBy] ? { [replacedBy]: getDisplayedSource(row, column) } : {}),
  };
  let result = row;
  for (const [name, source] of Object.entries(sources)) {
    if (typeof source !== "string") continue;
    meter.scan(source);
    const text = removeHiddenText(source, column.markup, kept);
    // An empty replacement would count as absent.
    if (text !== source) result = { ...result, [name]: text.trim() || " " };
  }
  return result;
}

/**
 * Makes each of `conditions` that searches a column with markup hold only if it also holds without the column's hidden
 * text. Hidden text can thus fail a test but cannot pass it. Apply it only where a match is a goal, not to a guard.
 *
 * @param siblings Further conditions on the row, whose operands may ask for such markup.
 */
export function requireDisplayedText(
  conditions: Condition[],
  table: Table,
  siblings: Condition[] = conditions,
): Condition[] {
  const { strikethrough } = findKeptMarkup(listTests(siblings));
  return conditions.map((condition) => {
    const searches = listTests([condition]).filter(
      ({ operator, isVisibleText }) => !isVisibleText && TEXT_SEARCH.test(operator),
    );
    const columns = new Set(searches.map(({ path }) => table.findColumn(path[0] as string)));
    const markupColumns = [...columns].filter((column): column is ColumnShape => Boolean(column?.markup));
    if (markupColumns.length === 0) return condition;
    const kept = { ...findKeptMarkup(searches), strikethrough };
    const matchesStoredText = condition.matches;
    const matches: Condition["matches"] = (row, state) => {
      if (!matchesStoredText(row, state)) return false;
      const displayed = markupColumns.reduce(
        (result, column) => removeFromColumn(result, column, kept, state.meter),
        row,
      );
      return displayed === row || matchesStoredText(displayed, state);
    };
    return { ...condition, matches, matchesStoredText };
  });
}
