import Papa from "papaparse";
import { type InputFile, readText, withPath } from "./input-files.ts";

export interface CsvTable {
  rows: string[][];
  delimiter: string;
}

/** How many rows may precede the header, as titles and notes do. */
const MAX_HEADER_INDEX = 10;

export function readCsv(file: InputFile): Promise<CsvTable> {
  return withPath(file.path, async () => {
    // Excel reads a first line such as `sep=;` as the delimiter.
    const [, declared, text = ""] = /^(?:sep=(.)\n)?(.*)$/s.exec(await readText(file)) ?? [];
    if (!text.trim()) throw new Error("the file is empty");
    const delimiter = declared ?? detectDelimiter(text);
    const { data: rows, errors } = Papa.parse<string[]>(text, { delimiter });
    const [error] = errors.filter(({ type }) => type === "Quotes");
    if (error) throw new Error(`row ${(error.row ?? 0) + 1}: ${error.message.toLowerCase()}`);
    return { rows, delimiter };
  });
}

/** Returns the delimiter that gives the most rows of the same width. Papa's own guess fails on a title above the header. */
function detectDelimiter(text: string): string {
  const getScore = (delimiter: string): number => {
    const widths = Papa.parse<string[]>(text, { delimiter, preview: 50 }).data.map((row) => row.length);
    const groups = Map.groupBy(
      widths.filter((width) => width > 1),
      (width) => width,
    );
    return Math.max(0, ...Array.from(groups, ([width, { length }]) => length + width / 1000));
  };
  return [",", ";", "\t", "|"].toSorted((first, second) => getScore(second) - getScore(first))[0] as string;
}

/** Returns the index of the first row that fills more than half of the table's width, or -1. */
export function findHeaderIndex(rows: unknown[][]): number {
  const counts = rows.slice(0, 5 * MAX_HEADER_INDEX).map((row) => row.filter((cell) => (cell ?? "") !== "").length);
  return counts.slice(0, MAX_HEADER_INDEX + 1).findIndex((count) => count > Math.max(...counts) / 2);
}
