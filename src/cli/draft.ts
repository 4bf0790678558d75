import { stringify } from "yaml";
import { withServer } from "./connect.ts";
import type { ServerOptions } from "./options.ts";

export async function printDraft(runId: string, options: ServerOptions & { json?: boolean }): Promise<void> {
  const { expectedOutput } = await withServer({ ...options, readOnly: true }, (client) => client.draftSpec(runId));
  // YAML 1.1 compatibility quotes dates and "no", so that every parser reads them as strings.
  const formatYaml = (): string => stringify(expectedOutput, { compat: "yaml-1.1", lineWidth: 0 }).trimEnd();
  console.log(options.json ? JSON.stringify(expectedOutput, null, 2) : formatYaml());
}
