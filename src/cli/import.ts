import { addRepairedSuites, buildBundle, copyStoredTags } from "../importers/bundle.ts";
import { detectExports } from "../importers/exports/detect.ts";
import { convertExports } from "../importers/exports/index.ts";
import { readSources } from "../importers/sources.ts";
import { type ImportReport, storeBundle } from "../importers/store.ts";
import { withServer } from "./connect.ts";
import { bindServerOperations, type ExportFlags, resolveExportOptions } from "./export-options.ts";
import type { ServerOptions } from "./options.ts";
import { formatCount, printNotice, printTable } from "./output.ts";

interface ImportOptions extends ServerOptions, ExportFlags {
  replace?: boolean;
  dryRun?: boolean;
}

/** More templates than this are counted by status. */
const MAX_LISTED_TEMPLATES = 100;

export async function importPaths(paths: string[], options: ImportOptions): Promise<void> {
  const detected = await detectExports(paths, options.service);
  const exportOptions = await resolveExportOptions(paths, detected, options);
  const fileSources = await readSources(detected.otherPaths, printNotice);
  if (fileSources.length > 0) printNotice(`Read ${formatCount(fileSources.length, "file")}`);
  await withServer({ ...options, readOnly: options.dryRun }, async (client) => {
    const { services } = await client.listServices();
    const operations = bindServerOperations(client);
    const exported = exportOptions
      ? await convertExports(detected, { ...exportOptions, ...operations }, printNotice)
      : [];
    const sources = [...exported, ...fileSources];
    // With an export, --name and the like describe the export.
    const published = await buildBundle(sources, services, printNotice, exportOptions ? {} : options);
    await copyStoredTags(client, published);
    const bundle = await addRepairedSuites(published, printNotice);
    const streams = sources.filter(({ kind }) => kind === "suite-stream");
    const { replace, dryRun } = options;
    const suiteCount = formatCount(bundle.suites.length + streams.length, "suite");
    const contents =
      streams.length > 0 ? suiteCount : `${formatCount(bundle.templates.length, "template")} and ${suiteCount}`;
    printNotice(`${dryRun ? "Checking" : "Storing"} ${contents}`);
    printOutcome(await storeBundle(client, bundle, streams, { replace, dryRun, onNotice: printNotice }), dryRun);
    if (dryRun) printNotice("This was a dry run: nothing was stored.");
  });
}

function printOutcome({ templates, suites }: ImportReport, dryRun = false): void {
  const formatStatus = (status: string): string => (dryRun && status !== "unchanged" ? `would be ${status}` : status);
  const templateRows =
    templates.length > MAX_LISTED_TEMPLATES
      ? Array.from(
          Map.groupBy(templates, ({ status }) => status),
          ([status, { length }]) => [formatStatus(status), "template", "", formatCount(length, "template")],
        )
      : templates.map(({ name, service, status, rowCount }) => [
          formatStatus(status),
          "template",
          templates.some((other) => other.name === name && other.service !== service) ? `${service}:${name}` : name,
          status === "kept" ? "a built-in has this name; --replace overrides it" : formatCount(rowCount, "row"),
        ]);
  const suiteRows = suites.map(({ name, status, testCount }) => [
    formatStatus(status),
    "suite",
    name,
    formatCount(testCount, "test"),
  ]);
  printTable([...templateRows, ...suiteRows]);
}
