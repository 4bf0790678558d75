import type { JsonObject } from "../tables/index.ts";

export const STYLE_DELIMITERS = [
  ["code", "`"],
  ["strike", "~"],
  ["italic", "_"],
  ["bold", "*"],
] as const;

/** The keys of blocks and attachments that contain displayed text, in display order. */
const TEXT_KEYS = ["pretext", "title", "text", "value", "fields", "elements", "blocks", "child_blocks", "footer"];

/**
 * Renders blocks or attachments as mrkdwn, for fallback text and search. Accepts any JSON, since seeds are not
 * validated.
 */
export function toMrkdwn(node: unknown, separator = "\n"): string {
  if (typeof node === "string") return node;
  if (Array.isArray(node)) return renderNodes(node).join(separator);
  if (node === null || typeof node !== "object") return "";
  return renderNode(node as JsonObject);
}

function renderNodes(nodes: unknown): string[] {
  return Array.isArray(nodes) ? nodes.map((node) => toMrkdwn(node)).filter(Boolean) : [];
}

function renderNode(node: JsonObject): string {
  const field = (name: string): string => toMrkdwn(node[name]);
  const inline = (): string => toMrkdwn(node.elements, "");
  switch (node.type) {
    case "text":
      return applyStyle(field("text"), node.style as JsonObject | undefined);
    case "link":
      return node.text ? `<${field("url")}|${field("text")}>` : `<${field("url")}>`;
    case "emoji":
      return `:${field("name")}:`;
    case "user":
      return `<@${field("user_id")}>`;
    case "channel":
      return `<#${field("channel_id")}>`;
    case "usergroup":
      return `<!subteam^${field("usergroup_id")}>`;
    case "broadcast":
      return `<!${field("range")}>`;
    case "date":
      return field("fallback");
    case "button":
      return field("text");
    case "rich_text_section":
      return inline();
    case "rich_text_quote":
      return inline().replace(/^/gm, "> ");
    case "rich_text_preformatted":
      return `\`\`\`${inline()}\`\`\``;
    case "rich_text_list":
      return renderNodes(node.elements)
        .map((item, index) => `${node.style === "ordered" ? `${index + 1}.` : "•"} ${item}`)
        .join("\n");
    case "table":
      return Array.isArray(node.rows) ? node.rows.map((row) => toMrkdwn(row, " | ")).join("\n") : "";
    default:
      return renderNodes(TEXT_KEYS.map((name) => node[name])).join("\n");
  }
}

function applyStyle(text: string, style: JsonObject | undefined): string {
  const core = text.trim();
  if (core === "") return text;
  // A delimiter must be adjacent to its word, so surrounding whitespace stays outside it.
  return text.replace(core, () =>
    STYLE_DELIMITERS.reduce(
      (inner, [name, delimiter]) => (style?.[name] ? delimiter + inner + delimiter : inner),
      core,
    ),
  );
}

/** Slack downloads and measures each image. The replica does not, and reports zeros. */
const IMAGE_FIELDS = { image_width: 0, image_height: 0, image_bytes: 0, is_animated: false };

/**
 * Adds the fields that Slack generates: `block_id`, and the measurements of an image. The id is derived from
 * `ownerId`, so that rows store the blocks as sent.
 */
export function addBlockIds(blocks: unknown, ownerId: string): unknown {
  if (!Array.isArray(blocks)) return blocks;
  return blocks.map((block, index) => ({
    ...block,
    ...(block?.type === "image" && { ...IMAGE_FIELDS, fallback: block.alt_text }),
    block_id: block?.block_id ?? `b${ownerId.slice(-4)}${index}`,
  }));
}
