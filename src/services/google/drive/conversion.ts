// Imports into Google's file types, and exports from them.
import { escapeText } from "entities";
import { convert } from "html-to-text";
import Papa from "papaparse";
import type { ServiceError } from "../../../service-kit/errors.ts";
import { createBadRequestError, createGoogleError, locateParameter } from "../common/errors.ts";
import { DOCUMENT, PRESENTATION, SPREADSHEET } from "./mime-types.ts";

export const CSV = "text/csv";
const TSV = "text/tab-separated-values";

/** A Google type's text is stored in its row. */
export const MAX_IMPORT_BYTES = 1_000_000;

const keepText = (text: string): string => text;

export function parseCsv(text: string, delimiter = ","): string[][] {
  const { data, errors } = Papa.parse<string[]>(text.replace(/\r\n?/g, "\n").replace(/\n$/, ""), { delimiter });
  const error = errors.find(({ code }) => code === "MissingQuotes");
  if (error) throw createBadRequestError(`Row ${(error.row ?? 0) + 1} has a quoted field with no closing quote.`);
  return data;
}

/** Pads `rows` to one width, as Sheets does. */
export function formatCsv(rows: string[][], delimiter = ","): string {
  const length = rows.reduce((width, row) => Math.max(width, row.length), 0);
  const paddedRows = rows.map((row) => Array.from({ length }, (_, index) => row[index] ?? ""));
  return Papa.unparse(paddedRows, { delimiter });
}

function formatHtml(text: string): string {
  const paragraphs = text.split(/\r?\n/).map((line) => `<p>${escapeText(line)}</p>`);
  return `<html><head><meta content="text/html; charset=UTF-8" http-equiv="content-type"></head><body>${paragraphs.join("")}</body></html>`;
}

type Converters = Map<string, Map<string, (text: string) => string>>;

const defineConverters = (converters: Record<string, Record<string, (text: string) => string>>): Converters =>
  new Map(Object.entries(converters).map(([type, formats]) => [type, new Map(Object.entries(formats))]));

/** By Google type and format: converts to the stored text, which for a spreadsheet is CSV. */
const IMPORTERS = defineConverters({
  [DOCUMENT]: {
    "text/plain": keepText,
    "text/markdown": keepText,
    "text/html": (html) => convert(html, { wordwrap: false, limits: { maxDepth: 200 }, selectors: HEADING_SELECTORS }),
  },
  [SPREADSHEET]: { [CSV]: keepText, [TSV]: (text) => formatCsv(parseCsv(text, "\t")) },
});

const HEADING_SELECTORS = [1, 2, 3, 4, 5, 6].map((level) => ({ selector: `h${level}`, options: { uppercase: false } }));

const EXPORTERS = defineConverters({
  [DOCUMENT]: { "text/plain": keepText, "text/markdown": keepText, "text/html": formatHtml },
  [SPREADSHEET]: { [CSV]: keepText, [TSV]: (text) => formatCsv(parseCsv(text), "\t") },
  [PRESENTATION]: { "text/plain": keepText },
});

export const listExportTypes = (googleType: string): string[] => [...(EXPORTERS.get(googleType)?.keys() ?? [])];

/** Returns the `importFormats` and `exportFormats` of the About resource. */
export function listFormats(): Record<string, Record<string, string[]>> {
  const imports = [...IMPORTERS].flatMap(([type, formats]) => [...formats.keys()].map((format) => [format, [type]]));
  const exports = [...EXPORTERS.keys()].map((type) => [type, listExportTypes(type)]);
  return { importFormats: Object.fromEntries(imports), exportFormats: Object.fromEntries(exports) };
}

function getConverter(converters: Converters, googleType: string, format: string): (text: string) => string {
  const converter = converters.get(googleType)?.get(format);
  if (converter) return converter;
  throw createConversionError(googleType, [...(converters.get(googleType)?.keys() ?? [])]);
}

function createConversionError(googleType: string, formats: string[]): ServiceError {
  const message = `The requested conversion is not supported. Formats for ${googleType}: ${formats.join(", ") || "none"}.`;
  return createGoogleError(400, "badRequest", message, locateParameter("convertTo"));
}

/** Returns the function from text in `format` to the stored text of `googleType`. Throws 400 if there is none. */
export const getImporter = (googleType: string, format: string) => getConverter(IMPORTERS, googleType, format);

/** The reverse of `getImporter`. */
export const getExporter = (googleType: string, format: string) => getConverter(EXPORTERS, googleType, format);
