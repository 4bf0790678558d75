// Text columns that Linear derives from other columns, for both mutations and seeds.
import { foldText, isAscii } from "./sql/text.ts";

export const PRIORITY_LABELS = ["No priority", "Urgent", "High", "Medium", "Low"];

const MAX_SLUG_LENGTH = 60;

export function toSlug(title: string): string {
  return foldText(title, "accent")
    .replace(/[^a-z0-9]+/g, "-")
    .slice(0, MAX_SLUG_LENGTH)
    .replace(/^-|-$/g, "");
}

export const buildWorkspaceUrl = (urlKey: string): string => `https://linear.app/${urlKey}`;

export function deriveIssueColumns(
  urlKey: string,
  identifier: string,
  title: string,
): { identifier: string; url: string; branchName: string; foldedTitle: string | null } {
  const slug = toSlug(title);
  return {
    identifier,
    url: `${buildWorkspaceUrl(urlKey)}/issue/${identifier}${slug && `/${slug}`}`,
    branchName: `${identifier.toLowerCase()}${slug && `-${slug}`}`,
    foldedTitle: isAscii(title) ? null : foldText(title, "accent"),
  };
}

export function buildPageUrl(
  urlKey: string,
  kind: "project" | "document" | "initiative" | "customer",
  title: string,
  slugId: string,
): string {
  return `${buildWorkspaceUrl(urlKey)}/${kind}/${toSlug(title) || kind}-${slugId}`;
}

export function buildAnchorUrl(
  page: string,
  kind: "comment" | `${"project" | "initiative"}-update`,
  id: string,
): string {
  return `${page.split("#")[0]}#${kind}-${id.slice(0, 8)}`;
}

export function deriveUserColumns(
  urlKey: string,
  name: string,
  email: string,
): { displayName: string; initials: string; url: string } {
  const [displayName = email] = email.split("@");
  const initials = name
    .trim()
    .split(/\s+/, 2)
    .map((word) => [...word][0] ?? "");
  return {
    displayName,
    initials: initials.join("").toUpperCase(),
    url: `${buildWorkspaceUrl(urlKey)}/profiles/${displayName}`,
  };
}

/** Converts `markdown` to a ProseMirror document of plain paragraphs, encoded as JSON. */
export function toRichText(markdown: string): string {
  const paragraphs = markdown.split(/\n{2,}/).filter(Boolean);
  return JSON.stringify({
    type: "doc",
    content: paragraphs.map((text) => ({ type: "paragraph", content: [{ type: "text", text }] })),
  });
}

/** Extracts the text of a ProseMirror `node`, without formatting. */
export function fromRichText(node: unknown): string {
  const { text, content } = (node ?? {}) as { text?: unknown; content?: unknown };
  if (typeof text === "string") return text;
  if (!Array.isArray(content)) return "";
  return content.map(fromRichText).join(content.some((child) => child?.type === "text") ? "" : "\n\n");
}
