/** Progress and notices go to standard error, so that standard output contains only a command's result. */
export function printNotice(message: string): void {
  console.error(message);
}

/** Formats a count, such as "1 test" or "2,400 rows". */
export function formatCount(count: number, noun: string): string {
  const plural = noun + (noun.endsWith("s") ? "es" : "s");
  return `${count.toLocaleString("en-US")} ${count === 1 ? noun : plural}`;
}

/** Prints rows in aligned columns. */
export function printTable(rows: string[][]): void {
  const widths = (rows[0] ?? []).map((_, column) => Math.max(...rows.map((row) => row[column]?.length ?? 0)));
  for (const row of rows) {
    const cells = row.map((cell, column) => cell.padEnd(widths[column] ?? 0));
    console.log(cells.join("  ").trimEnd());
  }
}
