import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Manifest } from "../formats.ts";
import type { OutputDirectory } from "../output-directory.ts";
import type { RunReport } from "../types.ts";
import { renderJunitReport } from "./junit.ts";
import { renderHtmlReport } from "./page.ts";

export async function writeReports(directory: OutputDirectory, manifest: Manifest, report: RunReport): Promise<void> {
  const write = (name: string, content: string | Iterable<string>) => writeFile(join(directory.path, name), content);
  await write("summary.json", `${JSON.stringify({ ...manifest, ...report.summary }, null, 2)}\n`);
  await write("junit.xml", renderJunitReport(report));
  await write(
    "report.html",
    renderHtmlReport(manifest, report, (result) => directory.readTranscript(result)),
  );
}
