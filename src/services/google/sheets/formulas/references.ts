// Rewrites the references in formulas when cells are copied, or when rows, columns and sheets change.
import { isRange, parseA1Ref, type RangeA1, type ReferenceA1, stringifyA1Ref, type Token, tokenize } from "@borgar/fx";
import type { Cell } from "../cells.ts";
import { quoteTitle } from "../ranges.ts";
import type { Sheet } from "../sheet.ts";
import type { Workbook } from "../workbook.ts";

/** Returns the new reference, `reference` itself for no change, or undefined for `#REF!`. */
type ReferenceMapping = (reference: ReferenceA1) => ReferenceA1 | undefined;

export const tokenizeFormula = (formula: string): Token[] => tokenize(formula, { allowTernary: true });

export const hasFormula = (cell: Cell): boolean => cell.formula !== undefined;

function mapReferences(formula: string, mapReference: ReferenceMapping): string {
  const mapToken = (token: Token): string => {
    const reference = isRange(token) && parseA1Ref(token.value, { allowTernary: true });
    if (!reference || !("range" in reference)) return token.value;
    const mapped = mapReference(reference);
    if (!mapped || mapped === reference) return mapped ? token.value : "#REF!";
    const title = mapped.context?.[0];
    return `${title ? `${quoteTitle(title)}!` : ""}${stringifyA1Ref({ range: mapped.range })}`;
  };
  return tokenizeFormula(formula).map(mapToken).join("");
}

/** Returns `range` moved by the offsets, or undefined if that leaves the grid. */
export function offsetRange(
  range: RangeA1,
  rowOffset: number,
  columnOffset: number,
  movesAbsolute = false,
): RangeA1 | undefined {
  const moved = { ...range };
  for (const side of ["top", "bottom", "left", "right"] as const) {
    const index = range[side];
    if (index == null || (range[`$${side}`] && !movesAbsolute)) continue;
    const movedIndex = index + (side === "top" || side === "bottom" ? rowOffset : columnOffset);
    if (movedIndex < 0) return undefined;
    moved[side] = movedIndex;
  }
  return moved;
}

/** Returns `formula` as it reads when it is copied by the offsets. */
export function offsetFormula(formula: string, rowOffset: number, columnOffset: number): string {
  return mapReferences(formula, (reference) => {
    const range = offsetRange(reference.range, rowOffset, columnOffset);
    return range && { ...reference, range };
  });
}

/** Applies `mapReference` to each reference to `target` in the formulas of `workbook`. */
export function adjustReferences(workbook: Workbook, target: Sheet, mapReference: ReferenceMapping): void {
  for (const sheet of workbook.sheets.filter(({ hasFormulas }) => hasFormulas)) {
    for (const [cell, rowIndex, columnIndex] of sheet.listCells(sheet.clipBounds(), hasFormula)) {
      const oldFormula = cell.formula as string;
      workbook.context.budget.spend(oldFormula.length);
      const formula = mapReferences(oldFormula, (reference) => {
        const title = reference.context?.[0];
        return (title ? workbook.findSheetByTitle(title) : sheet) === target ? mapReference(reference) : reference;
      });
      if (formula === oldFormula) continue;
      sheet.setCell(rowIndex, columnIndex, { ...cell, formula, enteredFormula: cell.enteredFormula ?? oldFormula });
    }
  }
}
