import type { CallToolResult } from "@modelcontextprotocol/server";
import { extractText, type InputBlock } from "../content.ts";
import { truncateMiddle } from "../text.ts";
import type { ToolOutput } from "../tools/descriptor.ts";

const MAX_RESULT_LENGTH = 100_000;

export function toOutput(result: CallToolResult): ToolOutput {
  if (!Array.isArray(result?.content) && result?.structuredContent === undefined) {
    throw new Error('The tool did not return a result such as { content: [{ type: "text", text }] }');
  }
  const blocks = (result.content ?? []).map(toBlock);
  const text = truncateMiddle(
    extractText(blocks) || (JSON.stringify(result.structuredContent) ?? ""),
    MAX_RESULT_LENGTH,
  );
  const images = blocks.filter((block) => block.type === "image");
  return { content: images.length > 0 ? [{ type: "text", text }, ...images] : text, isError: result.isError };
}

function toBlock(item: CallToolResult["content"][number]): InputBlock {
  if (item.type === "text") return { type: "text", text: item.text };
  if (item.type === "image" && /^image\/(png|jpeg|gif|webp)$/.test(item.mimeType)) {
    return { type: "image", source: { type: "base64", media_type: item.mimeType, data: item.data } };
  }
  if (item.type === "resource_link") return { type: "text", text: `[${item.name}](${item.uri})` };
  if (item.type !== "resource") return { type: "text", text: `[${item.mimeType} content, which cannot be shown]` };
  const { resource } = item;
  return { type: "text", text: "text" in resource ? resource.text : `[binary resource ${resource.uri}]` };
}
