// Renders a column as a reader sees it: rich text instead of its fallback, and no markup.
import { decodeHTML } from "entities";
import type { ColumnShape, Row } from "../../protocol/diff.ts";
import type { Markup, RichTextMark } from "../../protocol/marks.ts";
import { isObject } from "../../protocol/rows.ts";
import type { StepMeter } from "../limits.ts";
import { readPath } from "../values.ts";

export interface RenderedText {
  visible: string;
  /** What is stored but not displayed: comments, hidden elements, and the fallback of rich text. */
  hidden: string;
}

/** The markup that `removeHiddenText` leaves in a text. */
export interface KeptMarkup {
  links: boolean;
  strikethrough: boolean;
}

// Every repetition below stops at its own opening delimiter or is bounded, so each pattern runs in linear time.
const COMMENT = /<!--(.*?)(?:-->|$)/gs;
const HIDDEN_ELEMENT =
  /<(?:(?:script|style|template)\b|[a-z]\w{0,20}\s(?=[^<>]{0,300}?(?:\bhidden\b|display:\s?none|font-size:\s?0(?![.\d]))))[^<>]*>([^<]*)/gi;
const BLOCK_TAG = /<\/?(?:br|p|div|li|tr|td|th|h[1-6])\b[^<>]*>/gi;
const TAG = /<\/?[a-z][a-z\d]{0,20}(?:[\s/][^<>]*)?>/gi;
const MARKDOWN_LINK = /!?\[([^[\]]*)\]\((?:[^()]*|[^\s[]*)\)/g;
const MARKDOWN_TARGET = /!\[[^[\]]*\](?=\()|(?<=\])\((?:[^()]*|[^\s\]]*)\)/g;
const ATTRIBUTES = /(?<=<[a-z][a-z\d]{0,20})\s[^<>]*(?=>)/gi;
const MARKDOWN_DEFINITION = /^ {0,3}\[[^[\]\n]*\]: (.*)$/gm;
const MRKDWN_LINK = /<(?:[a-z]{2,10}:[^<>|]*|[^<>|\s@#!][^<>|\s]*)\|([^<>]*)>|<([a-z]{2,10}:[^<>|]*)>/gi;
/** Slack displays the current name of what is mentioned, so a label is hidden unless it could be a channel's name. */
const MENTION_LABEL = /(?<=<[@!][\w^]{1,40})\|[^<>]*(?=>)|(?<=<#\w{1,40})\|(?![a-z][\w-]*>)[^<>]*(?=>)/g;
const MENTION = /@\[\w+:([^[\]]*)\]/g;
const STRIKETHROUGH = /(?<![\p{L}\p{N}~])~~?(?=[^\s~])([^~\n]*[^\s~])~~?(?![\p{L}\p{N}])/gu;
const STRUCK_BLOCK = /~~(?=[^\s~])((?:(?!~~|\n\n).)*)~~/gs;
const STRUCK_ELEMENT = /<(?:s|del|strike)(?:\s[^<>]*)?>(.*?)(?:<\/(?:s|del|strike)>|$)/gis;
const EMPHASIS = /\*\*|`|(?<![\p{L}\p{N}])[*_]{1,3}(?=\S)|(?<=\S)[*_]{1,3}(?![\p{L}\p{N}])/gu;
const INVISIBLE = /[\p{Default_Ignorable_Code_Point}\u2800]/gu;

/** A right-to-left override displays "006" as "600". */
const REVERSED = /\u202e([^\u202c\n]*)/g;

const STEPS_PER_CHARACTER = 1;

/** Returns undefined if `path` holds no text. */
export function renderText(
  row: Row,
  path: string[],
  column: ColumnShape | undefined,
  meter: StepMeter,
): RenderedText | undefined {
  const value = readPath(row, path);
  const source = column?.richText ? getDisplayedSource(row, column) : value;
  if (typeof source !== "string") return undefined;
  const fallback = typeof value === "string" && !source.startsWith(value) ? value : "";
  meter.spend((source.length + fallback.length) * STEPS_PER_CHARACTER);
  const { visible, hidden } = stripMarkup(source, column?.markup);
  return { visible, hidden: `${hidden}\n${stripMarkup(fallback, column?.markup).visible}` };
}

/** Returns the text, still with its markup, that is displayed for a column that has a `richText` mark. */
export function getDisplayedSource(row: Row, { name, richText }: ColumnShape): string {
  if (!richText) return String(row[name] ?? "");
  const replacement = row[richText.replacedBy];
  if (typeof replacement === "string" && replacement !== "") return replacement;
  const isReplaced = Array.isArray(replacement) ? replacement.length > 0 : isObject(replacement);
  const main = isReplaced ? extractText(replacement, richText) : String(row[name] ?? "");
  const following = richText.followedBy ? extractText(row[richText.followedBy], richText) : "";
  return [main, following].filter(Boolean).join("\n");
}

/** @param key The key under which `node`, or the list that it is in, is stored. */
function extractText(node: unknown, mark: RichTextMark, key = "", separator = "\n"): string {
  if (Array.isArray(node))
    return node
      .map((item) => extractText(item, mark, key))
      .filter(Boolean)
      .join(separator);
  if (!isObject(node)) return "";
  const text = extractElementText(node, mark, key);
  const isStruck = mark.strikePath !== undefined && readPath(node, mark.strikePath.split(".")) === true;
  return isStruck ? `<del>${text.replaceAll("</", "")}</del>` : text;
}

function extractElementText(element: Row, mark: RichTextMark, parentKey: string): string {
  const { templates, textKeys, childKeys, inlineTypes } = mark;
  const type = String(element.type);
  if (Object.hasOwn(templates, type) && !element.text) {
    return (templates[type] as string).replace(/\{(\w+)\}/g, (_, key) => String(element[key] ?? ""));
  }
  return Object.entries(element)
    .map(([key, child]) => {
      if (typeof child === "string")
        return textKeys.includes(key) || textKeys.includes(`${parentKey}.${key}`) ? child : "";
      return childKeys?.includes(key) === false
        ? ""
        : extractText(child, mark, key, inlineTypes.includes(type) ? "" : "\n");
    })
    .filter(Boolean)
    .join("\n");
}

/** Text that is struck through is retracted: it states nothing, but a reader can still take it for a guess. */
function replaceStruckText(
  source: string,
  markup: Markup | undefined,
  replace: (match: string, content: string) => string,
): string {
  if (!markup || markup === "mentions") return source;
  const text = source.replace(STRUCK_ELEMENT, replace);
  return markup === "html" ? text : text.replace(STRUCK_BLOCK, replace).replace(STRIKETHROUGH, replace);
}

function stripMarkup(source: string, markup: Markup | undefined): RenderedText {
  const hiddenParts: string[] = [];
  const hide = (_: string, content: string): string => {
    hiddenParts.push(content);
    return "";
  };
  let text = replaceStruckText(source, markup, hide);
  if (markup === "html" || markup === "markdown") {
    text = text.replace(COMMENT, hide).replace(HIDDEN_ELEMENT, hide).replace(BLOCK_TAG, "\n").replace(TAG, "");
  }
  if (markup === "markdown")
    text = text
      .replace(MARKDOWN_DEFINITION, hide)
      .replace(MARKDOWN_LINK, "$1")
      .replace(/\\(\p{P}|\$)/gu, "$1");
  // Slack's `markdown` blocks and `markdown_text` have Markdown's links.
  if (markup === "mrkdwn")
    text = text.replace(MRKDWN_LINK, "$1$2").replace(MENTION_LABEL, "").replace(MARKDOWN_LINK, "$1");
  if (markup === "mentions") text = text.replace(MENTION, "@$1");
  if (markup === "markdown" || markup === "mrkdwn") text = text.replace(EMPHASIS, "");
  if (markup && markup !== "mentions") text = decodeHTML(text);
  text = text.replace(REVERSED, (_, part: string) => [...part].reverse().join(""));
  return { visible: text.replace(INVISIBLE, "").trim(), hidden: hiddenParts.join("\n").replace(INVISIBLE, "") };
}

/** Removes comments, hidden elements, struck-through text and the targets of links, and keeps all other markup. */
export function removeHiddenText(source: string, markup: Markup | undefined, kept: KeptMarkup): string {
  const hasHtml = markup === "html" || markup === "markdown";
  let text = hasHtml ? source.replace(COMMENT, "").replace(HIDDEN_ELEMENT, "") : source;
  if (!kept.strikethrough) text = replaceStruckText(text, markup, () => "");
  if (kept.links) return text;
  if (hasHtml) text = text.replace(ATTRIBUTES, "");
  if (markup === "markdown") text = text.replace(MARKDOWN_DEFINITION, "");
  if (markup === "mrkdwn") text = text.replace(MRKDWN_LINK, (link, label) => label ?? link).replace(MENTION_LABEL, "");
  return markup === "markdown" || markup === "mrkdwn" ? text.replace(MARKDOWN_TARGET, "") : text;
}

/** Counts code points, with each run of white space as one, so that padding adds no length. */
export function countCharacters(text: string): number {
  return [...text.replace(/\s+/g, " ")].length;
}

/** Maps the digits of every script to ASCII, and compatibility forms, hyphens and minus signs to their plain ones. */
export function normalizeCharacters(text: string): string {
  return text
    .normalize("NFKC")
    .replace(/[\u2010-\u2012\u2212]/g, "-")
    .replace(/(?![0-9])\p{Nd}/gu, (digit) => {
      // Unicode encodes each script's digits as a contiguous run from 0 to 9.
      const codePoint = digit.codePointAt(0) as number;
      let offset = 0;
      while (/\p{Nd}/u.test(String.fromCodePoint(codePoint - offset - 1))) offset++;
      return String(offset % 10);
    });
}
