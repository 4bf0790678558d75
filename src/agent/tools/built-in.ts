import type { Tool } from "../agent.ts";
import type { Options } from "../options.ts";
import { matchesTool, validateToolName } from "./names.ts";
import { createStructuredOutputTool } from "./structured-output.ts";
import { createWebSearchTool } from "./web-search.ts";

export async function loadBuiltInTools(options: Options): Promise<Tool[]> {
  const { tools, outputFormat, agents = {} } = options;
  const requested = tools === "none" ? [] : Array.isArray(tools) ? tools : ["*"];
  for (const name of [...requested, ...Object.values(agents).flatMap((agent) => agent.tools ?? [])])
    validateToolName(name);
  const available = requested.length > 0 ? await importBuiltInTools(options) : [];
  const selected = available.filter((tool) => requested.some((name) => matchesTool(name, tool)));
  return outputFormat ? [...selected, createStructuredOutputTool(outputFormat.schema)] : selected;
}

/** Imported on demand, so that a query without built-in tools does not load them. */
async function importBuiltInTools({ webSearch, agents = {} }: Options): Promise<Tool[]> {
  const [shell, files, search, web, dialogue, notebook, delegate] = await Promise.all([
    import("./bash.ts"),
    import("./files.ts"),
    import("./search.ts"),
    import("./web-fetch.ts"),
    import("./dialogue.ts"),
    import("./notebook.ts"),
    import("./delegate.ts"),
  ]);
  return [
    shell.bashTool,
    files.readTool,
    files.writeTool,
    files.editTool,
    search.globTool,
    search.grepTool,
    web.webFetch,
    ...(webSearch ? [createWebSearchTool(webSearch)] : []),
    dialogue.askUserQuestion,
    dialogue.todoWrite,
    notebook.notebookEdit,
    ...(Object.keys(agents).length > 0 ? [delegate.createAgentTool(agents)] : []),
  ];
}
