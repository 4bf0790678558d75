import { randomUUID } from "node:crypto";
import type { Node } from "jsonc-parser";
import { z } from "zod";
import { truncateMiddle } from "../text.ts";
import { loadEditableText, saveFile } from "./file-io.ts";
import { defineTool } from "./tool.ts";

type Lines = string | string[];

interface Cell {
  id?: string;
  cell_type: string;
  source: Lines;
  metadata?: object;
  attachments?: object;
  execution_count?: number | null;
  outputs?: { text?: Lines; data?: Record<string, Lines>; ename?: string; evalue?: string }[];
}

interface Notebook {
  cells: Cell[];
  nbformat_minor?: number;
}

const MAX_CELL_OUTPUT_LENGTH = 2000;

const input = z.strictObject({
  notebook_path: z.string().min(1),
  new_source: z.string().optional().describe("Required unless deleting"),
  cell_id: z.string().optional().describe("As Read shows it. A new cell goes after it, or first if it is left out"),
  cell_type: z.enum(["code", "markdown"]).optional().describe("Default: as it is, or code for a new cell"),
  edit_mode: z.enum(["replace", "insert", "delete"]).optional().describe("Default: replace"),
});

export const notebookEdit = defineTool({
  name: "NotebookEdit",
  description: "Replaces, inserts or deletes one cell of a Jupyter notebook.",
  input,
  access: ({ notebook_path }, { run }) => ({ kind: "write", path: run.workspace.resolve(notebook_path) }),
  async run(change, { agent }) {
    const { findNodeAtLocation, parseTree } = await import("jsonc-parser");
    const path = agent.run.workspace.resolve(change.notebook_path);
    const text = loadEditableText(agent.run.workspace, path);
    const notebook = parseNotebook(text);
    if (!notebook) throw new Error(`${path} is not a Jupyter notebook`);
    const before = [...notebook.cells];
    const done = applyCellChange(notebook, change);
    const tree = parseTree(text);
    saveFile(
      agent.run.workspace,
      path,
      replaceCells(text, tree && findNodeAtLocation(tree, ["cells"]), before, notebook.cells),
    );
    return `${done} in ${path}`;
  },
});

function parseNotebook(text: string): Notebook | undefined {
  try {
    const notebook = JSON.parse(text.trimStart());
    return Array.isArray(notebook.cells) ? notebook : undefined;
  } catch {
    return undefined;
  }
}

/** Keeps the text of all but the changed cell. Serializing the whole would round large numbers and turn 1.0 into 1. */
function replaceCells(text: string, list: Node | undefined, before: Cell[], after: Cell[]): string {
  if (!list?.children) throw new Error("The notebook's cells could not be located");
  const written = new Map(
    list.children.map(({ offset, length }, index) => [before[index], text.slice(offset, offset + length)]),
  );
  const newline = text.includes("\r\n") ? "\r\n" : "\n";
  const indent = /^[ \t]+/m.exec(text)?.[0] ?? " ";
  const margin = newline + indent.repeat(2);
  const cells = after.map(
    (cell) => margin + (written.get(cell) ?? JSON.stringify(cell, null, indent).replaceAll("\n", margin)),
  );
  return `${text.slice(0, list.offset)}[${cells.join(",")}${newline}${indent}]${text.slice(list.offset + list.length)}`;
}

function applyCellChange(notebook: Notebook, change: z.infer<typeof input>): string {
  const { cells, nbformat_minor = 0 } = notebook;
  const { cell_id, cell_type, new_source, edit_mode = "replace" } = change;
  const index = cell_id === undefined && edit_mode === "insert" ? -1 : findCellIndex(cells, cell_id);
  if (edit_mode === "delete") {
    cells.splice(index, 1);
    return `Deleted cell ${cell_id}`;
  }
  if (new_source === undefined) throw new Error(`new_source is required to ${edit_mode} a cell`);
  const old = cells[index];
  if (edit_mode === "replace" && old) {
    cells[index] = buildCell(old, cell_type ?? old.cell_type, new_source);
    return `Replaced cell ${cell_id}`;
  }
  // Cell ids came with format 4.5, and make an earlier notebook invalid.
  const id = nbformat_minor >= 5 ? randomUUID().slice(0, 8) : undefined;
  cells.splice(index + 1, 0, buildCell({ id, metadata: {} }, cell_type ?? "code", new_source));
  return `Inserted cell ${id ?? `cell-${index + 1}`}`;
}

function findCellIndex(cells: Cell[], id: string | undefined): number {
  if (id === undefined) throw new Error("cell_id is required");
  const named = cells.findIndex((cell) => cell.id === id);
  const index = named >= 0 ? named : Number(/^cell-(\d+)$/.exec(id)?.[1]);
  if (!cells[index]) throw new Error(`There is no cell "${id}". Read the notebook to see its cells`);
  return index;
}

/** Old outputs would misdescribe the new source. Undefined fields are omitted when it is saved. */
function buildCell(cell: Partial<Cell>, cell_type: string, text: string): Cell {
  const fields =
    cell_type === "code"
      ? { execution_count: null, outputs: [], attachments: undefined }
      : { execution_count: undefined, outputs: undefined };
  return { ...cell, cell_type, ...fields, source: text.split(/(?<=\n)/).filter(Boolean) };
}

/** A notebook as text, without its images. Undefined if the text is not a notebook. */
export function renderNotebook(text: string): string | undefined {
  const joinLines = (lines: Lines = ""): string => [lines].flat().join("");
  const cells = parseNotebook(text)?.cells.map(({ id, cell_type, source, outputs = [] }, index) => {
    const results = outputs.map(({ text, data, ename, evalue }) =>
      ename ? `${ename}: ${evalue}` : joinLines(text ?? data?.["text/plain"]),
    );
    const output = truncateMiddle(results.join("\n").trim(), MAX_CELL_OUTPUT_LENGTH);
    return `<cell id="${id ?? `cell-${index}`}" type="${cell_type}">\n${joinLines(source)}\n${output && `<output>\n${output}\n</output>\n`}</cell>`;
  });
  return cells?.join("\n");
}
