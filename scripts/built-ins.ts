import { mkdir, readFile, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { glob } from "tinyglobby";
import { parseFile } from "../src/importers/parse.ts";

type Document = Record<string, unknown> & { tables?: Record<string, Record<string, unknown>[]> };

/** Packs `seeds/` as the body of an import, which the Worker applies to itself when it starts. */
export async function generateBuiltIns(): Promise<void> {
  const [templates, suites] = await Promise.all([readDirectory("seeds/templates"), readDirectory("seeds/suites")]);
  await mkdir("src/worker/generated", { recursive: true });
  await writeFile("src/worker/generated/built-ins.txt", JSON.stringify({ templates, suites }));
}

async function readDirectory(directory: string): Promise<Document[]> {
  const paths = await glob(`${directory}/*.yaml`);
  return Promise.all(paths.sort().map(readDocument));
}

async function readDocument(source: string): Promise<Document> {
  const document = (await parseFile(source)) as Document;
  for (const row of Object.values(document.tables ?? {}).flat()) {
    if (typeof row.local_path !== "string") continue;
    row.content = { base64: await readFile(join(dirname(source), row.local_path), "base64") };
    delete row.local_path;
  }
  return { ...document, source };
}
