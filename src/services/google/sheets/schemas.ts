// The schemas that several methods share. Sheets rejects unknown fields, and reads null as an absent field.
import { z } from "zod";
import { createInvalidError } from "../common/errors.ts";
import { parseSelection, type Selection } from "../common/fields.ts";
import { timeZoneSchema } from "../common/schemas.ts";
import { MAX_CELL_CHARACTERS } from "./cells.ts";
import { DIMENSIONS, getSpan } from "./ranges.ts";
import type { JsonObject } from "./tables.ts";

/** Returns the schema of a protobuf message, all of whose fields are optional. */
export const createMessageSchema = <Shape extends z.ZodRawShape>(shape: Shape) => z.strictObject(shape).partial();

function removeNullFields(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(removeNullFields);
  if (typeof value !== "object" || value === null) return value;
  const entries = Object.entries(value).filter(([, field]) => field !== null);
  return Object.fromEntries(entries.map(([name, field]) => [name, removeNullFields(field)]));
}

export const createBodySchema = <Schema extends z.ZodType>(schema: Schema) => z.preprocess(removeNullFields, schema);

export const indexSchema = z.int32().min(0);

/** A string that is not a number can only be a seeded alias. */
export const sheetIdSchema = z.union([
  indexSchema,
  z
    .string()
    .max(100)
    .transform((id) => (/^\d+$/.test(id) ? Number(id) : id)),
]);

export const dimensionSchema = z.enum(DIMENSIONS);

export const gridRangeSchema = createMessageSchema({
  sheetId: sheetIdSchema,
  startRowIndex: indexSchema,
  endRowIndex: indexSchema,
  startColumnIndex: indexSchema,
  endColumnIndex: indexSchema,
}).refine(
  (range) => DIMENSIONS.map((dimension) => getSpan(range, dimension)).every(([start, end]) => start <= end),
  "an end index cannot be before its start index",
);

export const gridCoordinateSchema = createMessageSchema({
  sheetId: sheetIdSchema,
  rowIndex: indexSchema,
  columnIndex: indexSchema,
});

export const dimensionRangeSchema = createMessageSchema({
  sheetId: sheetIdSchema,
  dimension: dimensionSchema,
  startIndex: indexSchema,
  endIndex: indexSchema,
}).required({ dimension: true });

export const valueInputOptionSchema = z.enum(["RAW", "USER_ENTERED"]);
export const valueRenderOptionSchema = z.enum(["FORMATTED_VALUE", "UNFORMATTED_VALUE", "FORMULA"]);
export const dateTimeRenderOptionSchema = z.enum(["SERIAL_NUMBER", "FORMATTED_STRING"]);

/** Sheets keeps 8 bits of a channel, and omits a channel that is 0. */
const channelSchema = z
  .number()
  .overwrite((value) => Number(Math.fround(Math.floor(Math.min(Math.max(value, 0), 1) * 255 + 1e-4) / 255).toFixed(8)));

const colorSchema = createMessageSchema({
  red: channelSchema,
  green: channelSchema,
  blue: channelSchema,
  alpha: channelSchema,
}).overwrite((color) => Object.fromEntries(Object.entries(color).filter(([, channel]) => channel !== 0)));

export const colorStyleSchema = createMessageSchema({
  rgbColor: colorSchema,
  themeColor: z.enum(["TEXT", "BACKGROUND", "ACCENT1", "ACCENT2", "ACCENT3", "ACCENT4", "ACCENT5", "ACCENT6", "LINK"]),
});

export const borderSchema = createMessageSchema({
  style: z.enum(["DOTTED", "DASHED", "SOLID", "SOLID_MEDIUM", "SOLID_THICK", "NONE", "DOUBLE"]),
  width: indexSchema,
  color: colorSchema,
  colorStyle: colorStyleSchema,
});

export const cellFormatSchema = createMessageSchema({
  numberFormat: z.strictObject({
    type: z
      .enum(["TEXT", "NUMBER", "PERCENT", "CURRENCY", "DATE", "TIME", "DATE_TIME", "SCIENTIFIC"])
      .default("NUMBER"),
    pattern: z.string().max(255).optional(),
  }),
  backgroundColor: colorSchema,
  backgroundColorStyle: colorStyleSchema,
  borders: createMessageSchema({ top: borderSchema, bottom: borderSchema, left: borderSchema, right: borderSchema }),
  padding: createMessageSchema({ top: indexSchema, right: indexSchema, bottom: indexSchema, left: indexSchema }),
  horizontalAlignment: z.enum(["LEFT", "CENTER", "RIGHT"]),
  verticalAlignment: z.enum(["TOP", "MIDDLE", "BOTTOM"]),
  wrapStrategy: z.enum(["OVERFLOW_CELL", "LEGACY_WRAP", "CLIP", "WRAP"]),
  textDirection: z.enum(["LEFT_TO_RIGHT", "RIGHT_TO_LEFT"]),
  textFormat: createMessageSchema({
    foregroundColor: colorSchema,
    foregroundColorStyle: colorStyleSchema,
    fontFamily: z.string().max(100),
    fontSize: indexSchema,
    bold: z.boolean(),
    italic: z.boolean(),
    strikethrough: z.boolean(),
    underline: z.boolean(),
    link: createMessageSchema({ uri: z.string().max(2000) }),
  }),
  hyperlinkDisplayType: z.enum(["LINKED", "PLAIN_TEXT"]),
  textRotation: createMessageSchema({ angle: z.int().min(-90).max(90), vertical: z.boolean() }),
});

const CONDITION_TYPES = `NUMBER_GREATER NUMBER_GREATER_THAN_EQ NUMBER_LESS NUMBER_LESS_THAN_EQ NUMBER_EQ NUMBER_NOT_EQ
  NUMBER_BETWEEN NUMBER_NOT_BETWEEN TEXT_CONTAINS TEXT_NOT_CONTAINS TEXT_STARTS_WITH TEXT_ENDS_WITH TEXT_EQ TEXT_NOT_EQ
  TEXT_IS_EMAIL TEXT_IS_URL DATE_EQ DATE_NOT_EQ DATE_BEFORE DATE_AFTER DATE_ON_OR_BEFORE DATE_ON_OR_AFTER DATE_BETWEEN
  DATE_NOT_BETWEEN DATE_IS_VALID ONE_OF_RANGE ONE_OF_LIST BLANK NOT_BLANK CUSTOM_FORMULA BOOLEAN`.split(/\s+/);

export const conditionSchema = createMessageSchema({
  type: z.enum(CONDITION_TYPES),
  values: z.array(
    createMessageSchema({
      userEnteredValue: z.string(),
      relativeDate: z.enum(["PAST_YEAR", "PAST_MONTH", "PAST_WEEK", "YESTERDAY", "TODAY", "TOMORROW"]),
    }),
  ),
}).required({ type: true });

export const validationRuleSchema = createMessageSchema({
  condition: conditionSchema,
  inputMessage: z.string(),
  strict: z.boolean(),
  showCustomUi: z.boolean(),
});

export const cellDataSchema = createMessageSchema({
  userEnteredValue: createMessageSchema({
    stringValue: z.string(),
    numberValue: z.number(),
    boolValue: z.boolean(),
    formulaValue: z.string(),
  }).refine((value) => Object.keys(value).length <= 1, "only one of its fields can be set"),
  userEnteredFormat: cellFormatSchema,
  note: z.string().max(MAX_CELL_CHARACTERS),
  dataValidation: validationRuleSchema,
  // Output only. A client may send back the cells that it read.
  effectiveValue: z.unknown(),
  effectiveFormat: z.unknown(),
  formattedValue: z.unknown(),
});

export const rowDataSchema = z.array(createMessageSchema({ values: z.array(cellDataSchema) }));

export const sheetPropertiesSchema = createMessageSchema({
  sheetId: sheetIdSchema,
  title: z.string().max(100),
  index: indexSchema,
  sheetType: z.enum(["GRID"]),
  gridProperties: createMessageSchema({
    rowCount: indexSchema,
    columnCount: indexSchema,
    frozenRowCount: indexSchema,
    frozenColumnCount: indexSchema,
    hideGridlines: z.boolean(),
    rowGroupControlAfter: z.boolean(),
    columnGroupControlAfter: z.boolean(),
  }),
  hidden: z.boolean(),
  tabColor: colorSchema,
  tabColorStyle: colorStyleSchema,
  rightToLeft: z.boolean(),
});

export const spreadsheetPropertiesSchema = createMessageSchema({
  title: z.string().max(1000),
  locale: z.string().regex(/^[a-z]{2,3}(_[A-Z]{2})?$/, "expected a locale, such as en_US"),
  timeZone: timeZoneSchema,
  autoRecalc: z.enum(["ON_CHANGE", "MINUTE", "HOUR"]),
});

export const fieldMaskSchema = z.string().min(1).max(2000);

/** Converts the dots and snake case of a protobuf field mask to the syntax of the `fields` parameter. */
export const normalizeFieldMask = (mask: string): string =>
  mask.replaceAll(".", "/").replace(/_([a-z])/g, (_, letter: string) => letter.toUpperCase());

/**
 * Returns a function that copies the fields of `mask` from `source` onto a copy of `target`. A field that `source` lacks
 * is removed. Throws 400 if `mask` names a field that `schema` does not have.
 */
export function createFieldUpdater<Schema extends z.ZodObject>(schema: Schema, mask: string) {
  const selection = parseSelection(normalizeFieldMask(mask));
  checkMask(schema, selection);
  return (target: object, source: object | undefined): z.output<Schema> =>
    (copyFields(target as JsonObject, source as JsonObject, selection) ?? {}) as z.output<Schema>;
}

function checkMask(schema: z.ZodType, selection: Selection): void {
  const { shape = {} } = (schema instanceof z.ZodOptional ? schema.unwrap() : schema) as Partial<z.ZodObject>;
  for (const [name, children] of selection) {
    if (Object.hasOwn(shape, name)) checkMask(shape[name], children);
    else if (name !== "*") throw createInvalidError(`Invalid or unsupported field: ${name}`);
  }
}

function copyFields(
  target: JsonObject | undefined,
  source: JsonObject | undefined,
  selection: Selection,
): JsonObject | undefined {
  if (selection.size === 0 || selection.has("*")) return source;
  const result = { ...target };
  for (const [name, children] of selection) {
    result[name] = copyFields(target?.[name] as JsonObject, source?.[name] as JsonObject, children);
    if (result[name] === undefined) delete result[name];
  }
  return Object.keys(result).length > 0 ? result : undefined;
}
