// Converts mrkdwn to the `rich_text` block that Slack generates for a message that is sent without blocks.
import type { JsonObject } from "../tables/index.ts";
import { STYLE_DELIMITERS } from "./text.ts";

type Style = Record<string, true>;

const STYLE_NAMES = new Map<string, string>(STYLE_DELIMITERS.map(([name, delimiter]) => [delimiter, name]));
const ENTITIES: Record<string, string> = { "&amp;": "&", "&lt;": "<", "&gt;": ">" };

/** A code block, or a run of quoted lines. */
const CONTAINER = /```\n?(?<code>.+?)```\n?|(?<quote>(?:^(?:>|&gt;)[^\n]*\n?)+)/gms;

/** Each repetition stops at its own delimiter, so a search takes linear time. */
const INLINE = new RegExp(
  [
    /<(?<target>[@#!][^<>|\s]+|[a-z]{2,10}:[^<>|\s]+)(?:\|(?<label>[^<>]*))?>/,
    /(?<url>https?:\/\/[^\s<>]{0,2000}[^\s<>.,;:!?)*_~`])/,
    /(?<!\w):(?<emoji>[a-z\d_+'-]{1,100}):(?::skin-tone-(?<tone>[2-6]):)?/,
    /(?<![\p{L}\p{N}])(?<styled>`[^`\n]+`|\*[^*\n]+\*|_[^_\n]+_|~[^~\n]+~)(?![\p{L}\p{N}])/u,
  ]
    .map(({ source }) => source)
    .join("|"),
  "gu",
);

/** @param isPlainText Whether the message was sent with `mrkdwn: false`, so that its markup is literal. */
export function toRichTextBlock(text: string, isPlainText = false): JsonObject {
  const createSection = (elements: JsonObject[]): JsonObject => ({ type: "rich_text_section", elements });
  if (isPlainText) return { type: "rich_text", elements: [createSection([createText(text)])] };
  const elements = splitByPattern(
    text,
    CONTAINER,
    (part) => createSection(parseInline(part)),
    ({ code, quote = "" }) =>
      code
        ? { type: "rich_text_preformatted", elements: [createText(code)] }
        : { type: "rich_text_quote", elements: parseInline(quote.replace(/^(>|&gt;) ?/gm, "").trimEnd()) },
  );
  return { type: "rich_text", elements };
}

/** Converts each match of `pattern` with `convertMatch`, and the text between the matches with `convertText`. */
function splitByPattern(
  text: string,
  pattern: RegExp,
  convertText: (part: string) => JsonObject,
  convertMatch: (groups: Record<string, string | undefined>) => JsonObject | JsonObject[],
): JsonObject[] {
  const elements: JsonObject[] = [];
  let start = 0;
  for (const { 0: match, index, groups = {} } of text.matchAll(pattern)) {
    if (index > start) elements.push(convertText(text.slice(start, index)));
    elements.push(...[convertMatch(groups)].flat());
    start = index + match.length;
  }
  if (start < text.length) elements.push(convertText(text.slice(start)));
  return elements;
}

function parseInline(text: string, style?: Style): JsonObject[] {
  return splitByPattern(
    text,
    INLINE,
    (part) => createText(part, style),
    ({ target, label, url, emoji, tone, styled = "" }) => {
      if (emoji) return { type: "emoji", name: emoji, skin_tone: tone && Number(tone) };
      if (!styled) return { ...parseReference(target ?? (url as string), label), style };
      const [name, inner] = [STYLE_NAMES.get(styled.charAt(0)) as string, styled.slice(1, -1)];
      if (name === "code") return createText(inner, { ...style, code: true });
      return inner.trim() === inner ? parseInline(inner, { ...style, [name]: true }) : createText(styled, style);
    },
  );
}

/** Converts the content of `<target|label>`: a mention, a broadcast, a date or a link. */
function parseReference(target: string, label: string | undefined): JsonObject {
  const [name, id, format] = target.slice(1).split("^");
  if (target.startsWith("@")) return { type: "user", user_id: name };
  if (target.startsWith("#")) return { type: "channel", channel_id: name };
  if (!target.startsWith("!")) return { type: "link", url: decodeEntities(target), text: label || undefined };
  if (name === "subteam" && id) return { type: "usergroup", usergroup_id: id };
  if (name === "date" && format) return { type: "date", timestamp: Number(id) || 0, format, fallback: label };
  if (name === "here" || name === "channel" || name === "everyone") return { type: "broadcast", range: name };
  return createText(label || `<${target}>`);
}

function createText(text: string, style?: Style): JsonObject {
  return { type: "text", text: decodeEntities(text), style };
}

function decodeEntities(text: string): string {
  return text.replace(/&(amp|lt|gt);/g, (entity) => ENTITIES[entity] as string);
}
