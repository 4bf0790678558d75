// A canvas is stored as Markdown. Its sections are the lines, except that a code block or a table is one section.
import { escapeUTF8 } from "entities/escape";
import { Marked } from "marked";
import type { canvases } from "../tables/index.ts";

type Document = Pick<typeof canvases.$inferSelect, "canvas_id" | "content" | "section_ids">;

export interface Section {
  id: string;
  /** With the blank lines that follow it. */
  markdown: string;
}

const SECTION = /(?:^```.*\n(?:(?!```).*\n)*(?:```.*)?|(?:^\|.*\n)*^\|.*|^.*\S.*)(?:\n[ \t]*$)*\n?/gm;

/** `marked` takes quadratic time and recurses on nested markup, so a section over a limit is rendered as plain text. */
const MAX_FORMATTED_LENGTH = 4000;
const MAX_DELIMITERS = 60;
const DELIMITER = /[>[]|[*_~]{1,2}|[-+\d][.)]?\s(?=[-+\d>*]|[ \t])/g;

export function splitSections(markdown: string): string[] {
  return (
    markdown
      .replace(/\r\n?|[\u2028\u2029]/g, "\n")
      .replace(/^[^\S\n]+$/gm, "")
      .match(SECTION) ?? []
  );
}

/** Until its first edit, the ids of a canvas's sections are derived from their indexes. */
export function listSections({ canvas_id, content, section_ids }: Document): Section[] {
  return splitSections(content).map((markdown, index) => ({
    id: section_ids?.[index] ?? `temp:C:${canvas_id}${index}`,
    markdown,
  }));
}

/** Returns the columns that store `sections`. */
export function joinSections(sections: Section[]): Pick<Document, "content" | "section_ids"> {
  const parts = sections.map(({ markdown }, index) => {
    const next = sections[index + 1]?.markdown;
    if (next === undefined) return markdown;
    // Adjacent tables would be read back as one section.
    if (markdown.startsWith("|") && next.startsWith("|")) return `${markdown.trimEnd()}\n\n`;
    return markdown.endsWith("\n") ? markdown : `${markdown}\n`;
  });
  return { content: parts.join(""), section_ids: sections.map(({ id }) => id) };
}

/** Returns `h1`, `h2` or `h3` for a heading, and undefined for any other section. */
export function getHeadingType({ markdown }: Section): string | undefined {
  const level = /^#{1,3}(?= )/.exec(markdown)?.[0].length;
  return level === undefined ? undefined : `h${level}`;
}

/** Renders a canvas as HTML, in which the element of each section has its id. */
export function renderHtml(canvas: Document): string {
  const renderer = new Marked({ renderer: { html: ({ text }) => escapeUTF8(text) } });
  const elements = listSections(canvas).map(({ id, markdown }) => {
    const text = markdown.trim();
    const isFormatted = text.length <= MAX_FORMATTED_LENGTH && (text.match(DELIMITER)?.length ?? 0) <= MAX_DELIMITERS;
    const html = isFormatted ? renderer.parse(text, { async: false }) : `<pre>${escapeUTF8(text)}</pre>`;
    return html.replace(/^<\w+/, (tag) => `${tag} id="${escapeUTF8(id)}"`);
  });
  return `<div class="quip-canvas-content">${elements.join("")}</div>`;
}
