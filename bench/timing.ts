import { Agent, request } from "node:http";

const agent = new Agent({ keepAlive: true });

export interface RequestOptions {
  method?: string;
  json?: unknown;
  headers?: Record<string, string>;
}

/** A minimal HTTP client, so that the figures are the server's. Throws unless the call succeeds. */
export function sendRequest<Body = unknown>(
  url: string,
  { json, method = json ? "POST" : "GET", headers }: RequestOptions = {},
): Promise<Body> {
  return new Promise((resolve, reject) => {
    const options = { method, agent, headers: { "content-type": "application/json", ...headers } };
    const outgoing = request(url, options, (response) => {
      const chunks: Buffer[] = [];
      response.on("error", reject).on("data", (chunk) => chunks.push(chunk));
      response.on("end", () => {
        const text = Buffer.concat(chunks).toString();
        const body = (response.statusCode ?? 500) < 300 && JSON.parse(text);
        if (body && body.ok !== false && !body.errors) resolve(body);
        else reject(new Error(`${method} ${url}: ${response.statusCode} ${text.slice(0, 300)}`));
      });
    });
    outgoing.on("error", reject).end(json === undefined ? undefined : JSON.stringify(json));
  });
}

export async function measureTime(callback: () => Promise<unknown>): Promise<number> {
  const startTime = performance.now();
  await callback();
  return performance.now() - startTime;
}

export function getMedian(numbers: number[]): number {
  return numbers.toSorted((a, b) => a - b)[numbers.length >> 1] ?? Number.NaN;
}

/** The median of what `measure` returns, over several calls. */
export async function measureMedian(count: number, measure: () => Promise<number>): Promise<number> {
  const times: number[] = [];
  while (times.length < count) times.push(await measure());
  return getMedian(times);
}

export type ResultRow = Record<string, string | number | undefined>;

/** Prints a Markdown table, ready for the docs. */
export function printTable(title: string, rows: ResultRow[]): void {
  const columns = [...new Set(rows.flatMap(Object.keys))];
  const formatCell = (value: string | number = ""): string =>
    typeof value === "string" ? value : value.toFixed(value >= 100 ? 0 : value >= 10 ? 1 : 2);
  const cells = [columns, ...rows.map((row) => columns.map((column) => formatCell(row[column])))];
  const widths = columns.map((_, index) => Math.max(...cells.map((line) => line[index]?.length ?? 0)));
  cells.splice(
    1,
    0,
    widths.map((width) => "-".repeat(width)),
  );
  const lines = cells.map((line) => `| ${line.map((cell, index) => cell.padEnd(widths[index] ?? 0)).join(" | ")} |`);
  console.log(`\n## ${title}\n\n${lines.join("\n")}`);
}
