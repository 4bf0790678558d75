// Requests that set the values, formats, notes and validation rules of cells.
import { RE2JS } from "re2js";
import { z } from "zod";
import { createInvalidError } from "../../common/errors.ts";
import { type Cell, checkCellLength, enterValue, getDisplayedText, isStored, NO_VALUE } from "../cells.ts";
import { checkEditable, type Session } from "../context.ts";
import { offsetFormula } from "../formulas/references.ts";
import { type Bounds, createBounds, getHeight, getWidth } from "../ranges.ts";
import {
  borderSchema,
  cellDataSchema,
  createFieldUpdater,
  fieldMaskSchema,
  gridCoordinateSchema,
  gridRangeSchema,
  rowDataSchema,
  sheetIdSchema,
  validationRuleSchema,
} from "../schemas.ts";
import type { Sheet } from "../sheet.ts";
import { extendGrid } from "../structure.ts";
import { defineRequest, resolveEditableRange } from "./request.ts";

type CellData = z.output<typeof cellDataSchema>;
type RowData = z.output<typeof rowDataSchema>;

/** Stands for the cell's current value, which a mask without `userEnteredValue` leaves in place. */
const CURRENT_VALUE = {};

function createCellUpdater({ context }: Session, fields: string): (cell: Cell, data: CellData | undefined) => Cell {
  const updateFields = createFieldUpdater(cellDataSchema, fields);
  return (cell, data) => {
    const current = {
      userEnteredValue: CURRENT_VALUE,
      userEnteredFormat: cell.format,
      note: cell.note,
      dataValidation: cell.validation,
    };
    const {
      userEnteredValue,
      userEnteredFormat: format,
      note,
      dataValidation: validation,
    } = updateFields(current, data);
    const updated = { ...cell, format, note: note || undefined, validation };
    if (userEnteredValue === CURRENT_VALUE) return updated;
    const { formulaValue, stringValue, numberValue, boolValue } = userEnteredValue ?? {};
    if (formulaValue)
      return { ...updated, ...NO_VALUE, formula: formulaValue.startsWith("=") ? formulaValue : `=${formulaValue}` };
    return enterValue(updated, stringValue ?? numberValue ?? boolValue ?? "", "RAW", context.now);
  };
}

export const measureRows = (rows: RowData): [height: number, width: number] => [
  rows.length,
  rows.reduce((width, { values = [] }) => Math.max(width, values.length), 0),
];

/** Writes `rows` from the top left of `bounds`, and clears `fields` in the rest of `bounds` if `clearsRest`. */
export function writeRows(
  session: Session,
  sheet: Sheet,
  bounds: Bounds,
  rows: RowData,
  fields: string,
  clearsRest = false,
): void {
  const updateCell = createCellUpdater(session, fields);
  const clipped = sheet.clipBounds(bounds);
  const [height, width] = measureRows(rows);
  if (height > getHeight(clipped) || width > getWidth(clipped)) {
    throw createInvalidError(
      `Attempting to write ${height} rows and ${width} columns, beyond the requested range or the grid.`,
    );
  }
  const written = createBounds(bounds.startRowIndex, bounds.startColumnIndex, height, width);
  checkEditable(session, { sheet, bounds: clearsRest ? clipped : written });
  if (clearsRest) {
    for (const [cell, rowIndex, columnIndex] of sheet.listCells(clipped, isStored)) {
      const data = rows[rowIndex - bounds.startRowIndex]?.values?.[columnIndex - bounds.startColumnIndex];
      if (!data) sheet.setCell(rowIndex, columnIndex, updateCell(cell, undefined));
    }
  }
  sheet.updateCells(written, (cell, rowOffset, columnOffset) => {
    const data = rows[rowOffset]?.values?.[columnOffset];
    return data ? updateCell(cell, data) : cell;
  });
}

function compilePattern(source: string, isCaseSensitive: boolean): RE2JS {
  try {
    return RE2JS.compile(source, isCaseSensitive ? 0 : RE2JS.CASE_INSENSITIVE);
  } catch (error) {
    throw createInvalidError(`Invalid regular expression: ${(error as Error).message}`);
  }
}

const findReplace = defineRequest(
  {
    find: z.string().min(1).max(1000),
    replacement: z.string().default(""),
    matchCase: z.boolean().default(false),
    matchEntireCell: z.boolean().default(false),
    searchByRegex: z.boolean().default(false),
    includeFormulas: z.boolean().default(false),
    range: gridRangeSchema.optional(),
    sheetId: sheetIdSchema.optional(),
    allSheets: z.boolean().optional(),
  },
  (session, { find, replacement, searchByRegex, range, sheetId, allSheets, ...options }) => {
    const { workbook, context } = session;
    if ([range, sheetId, allSheets || undefined].filter((scope) => scope !== undefined).length !== 1) {
      throw createInvalidError("Exactly one of range, sheetId and allSheets must be set.");
    }
    const source = searchByRegex ? find : RE2JS.quote(find);
    const pattern = compilePattern(options.matchEntireCell ? `^(?:${source})$` : source, options.matchCase);
    const scopes = allSheets
      ? workbook.sheets.map((sheet) => ({ sheet, bounds: {} }))
      : [workbook.resolveGridRange(range ?? { sheetId })];
    const counts = { valuesChanged: 0, formulasChanged: 0, occurrencesChanged: 0 };
    const [changedRows, changedSheets] = [new Set<string>(), new Set<Sheet>()];
    const lowerCaseFind = find.toLowerCase();
    for (const { sheet, bounds } of scopes) {
      for (const [cell, rowIndex, columnIndex] of sheet.listCells(sheet.checkBounds(bounds))) {
        const text = cell.formula ?? getDisplayedText(cell);
        if (
          (cell.formula && !options.includeFormulas) ||
          (!searchByRegex && !text.toLowerCase().includes(lowerCaseFind))
        )
          continue;
        const matcher = pattern.matcher(text);
        let [replaced, endIndex, matchCount] = ["", 0, 0];
        context.budget.spend(4 + (text.length * pattern.programSize()) / 32);
        for (; matcher.find(); matchCount++, endIndex = matcher.end()) {
          const getGroup = (_: string, index: string): string =>
            (Number(index) <= matcher.groupCount() && matcher.group(Number(index))) || "";
          context.budget.spend(4 + (text.length + replacement.length) / 8);
          replaced +=
            text.slice(endIndex, matcher.start()) +
            (searchByRegex ? replacement.replace(/\$(\d)/g, getGroup) : replacement);
          checkCellLength(replaced);
        }
        if (matchCount === 0) continue;
        replaced += text.slice(endIndex);
        checkEditable(session, { sheet, bounds: createBounds(rowIndex, columnIndex) });
        // Text that starts with "=" stays text.
        const option = !cell.formula && replaced.startsWith("=") ? "RAW" : "USER_ENTERED";
        sheet.setCell(rowIndex, columnIndex, enterValue(cell, replaced, option, context.now));
        counts[cell.formula ? "formulasChanged" : "valuesChanged"]++;
        counts.occurrencesChanged += matchCount;
        changedRows.add(`${sheet.record.gid} ${rowIndex}`);
        changedSheets.add(sheet);
      }
    }
    const totals = { ...counts, rowsChanged: changedRows.size, sheetsChanged: changedSheets.size };
    return Object.fromEntries(Object.entries(totals).filter(([, count]) => count > 0));
  },
);

const optionalBorder = borderSchema.optional();

export const cellRequests = {
  updateCells: defineRequest(
    {
      rows: rowDataSchema.default([]),
      fields: fieldMaskSchema,
      range: gridRangeSchema.optional(),
      start: gridCoordinateSchema.optional(),
    },
    (session, { rows, fields, range, start }) => {
      if (!range === !start) throw createInvalidError("Exactly one of start and range must be set.");
      const { sheet, bounds } = session.workbook.resolveGridRange(
        range ?? { sheetId: start?.sheetId, startRowIndex: start?.rowIndex, startColumnIndex: start?.columnIndex },
      );
      writeRows(session, sheet, sheet.checkBounds(bounds), rows, fields, range !== undefined);
    },
  ),
  appendCells: defineRequest(
    { sheetId: sheetIdSchema.optional(), rows: rowDataSchema.default([]), fields: fieldMaskSchema },
    (session, { sheetId, rows, fields }) => {
      const sheet = session.workbook.getSheet(sheetId);
      const bounds = createBounds(sheet.readCells(sheet.clipBounds()).length, 0, ...measureRows(rows));
      extendGrid(sheet, bounds);
      writeRows(session, sheet, bounds, rows, fields);
    },
  ),
  repeatCell: defineRequest(
    { range: gridRangeSchema, cell: cellDataSchema.optional(), fields: fieldMaskSchema },
    (session, { range, cell: data, fields }) => {
      const { sheet, bounds } = resolveEditableRange(session, range);
      const updateCell = createCellUpdater(session, fields);
      const formula = data?.userEnteredValue?.formulaValue;
      sheet.updateCells(bounds, (cell, rowOffset, columnOffset) => {
        if (!formula) return updateCell(cell, data);
        session.context.budget.spend(formula.length);
        return updateCell(cell, {
          ...data,
          userEnteredValue: { formulaValue: offsetFormula(formula, rowOffset, columnOffset) },
        });
      });
    },
  ),
  setDataValidation: defineRequest(
    { range: gridRangeSchema, rule: validationRuleSchema.optional(), filteredRowsIncluded: z.boolean().optional() },
    (session, { range, rule }) => {
      const { sheet, bounds } = resolveEditableRange(session, range);
      sheet.updateCells(bounds, (cell) => ({ ...cell, validation: rule }));
    },
  ),
  updateBorders: defineRequest(
    {
      range: gridRangeSchema,
      top: optionalBorder,
      bottom: optionalBorder,
      left: optionalBorder,
      right: optionalBorder,
      innerHorizontal: optionalBorder,
      innerVertical: optionalBorder,
    },
    (session, { range, top, bottom, left, right, innerHorizontal, innerVertical }) => {
      const { sheet, bounds } = resolveEditableRange(session, range);
      sheet.updateCells(bounds, (cell, rowOffset, columnOffset) => {
        const sides = {
          top: rowOffset === 0 ? top : innerHorizontal,
          bottom: rowOffset === getHeight(bounds) - 1 ? bottom : innerHorizontal,
          left: columnOffset === 0 ? left : innerVertical,
          right: columnOffset === getWidth(bounds) - 1 ? right : innerVertical,
        };
        const changedSides = Object.entries(sides).filter(([, border]) => border);
        if (changedSides.length === 0) return cell;
        const borders = changedSides.map(([side, border]) => [side, border?.style === "NONE" ? undefined : border]);
        return {
          ...cell,
          format: { ...cell.format, borders: { ...(cell.format?.borders as object), ...Object.fromEntries(borders) } },
        };
      });
    },
  ),
  findReplace,
};
