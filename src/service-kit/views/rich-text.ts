import { Lexer, type MarkedToken, type Token } from "marked";
import { truncateText } from "../../protocol/text.ts";
import type { RichText, RichTextElement } from "../../protocol/views.ts";

/** Longer text is truncated. The tables have all of it. */
export const MAX_TEXT_LENGTH = 40_000;

/** Longer text is shown with its markup unparsed, since parsing some input takes quadratic time. */
export const MAX_MARKUP_LENGTH = 8000;
const MAX_DEPTH = 12;

const CONTAINER_TAGS: Record<string, RichTextElement["tag"]> = {
  paragraph: "p",
  heading: "h4",
  blockquote: "blockquote",
  list_item: "li",
  strong: "strong",
  em: "em",
  del: "del",
  hr: "hr",
  br: "br",
};

export function createElement(tag: RichTextElement["tag"], children: RichText, title?: string): RichTextElement {
  return { tag, children, title };
}

export function fromPlainText(text: string | null | undefined): RichText {
  return text ? [truncateText(text, MAX_TEXT_LENGTH)] : [];
}

/** Parses GitHub Flavored Markdown. HTML in it stays text. */
export function fromMarkdown(text: string | null): RichText {
  if (!text || text.length > MAX_MARKUP_LENGTH) return fromPlainText(text);
  try {
    return convertTokens(new Lexer({ gfm: true }).lex(text), 0);
  } catch {
    // The lexer is recursive, and overflows the stack on deeply nested input.
    return fromPlainText(text);
  }
}

function convertTokens(tokens: Token[], depth: number): RichText {
  return tokens.flatMap((token) => (depth > MAX_DEPTH ? token.raw : convertToken(token as MarkedToken, depth)));
}

function convertToken(token: MarkedToken, depth: number): RichText {
  const convert = (tokens: Token[] = []): RichText => convertTokens(tokens, depth + 1);
  switch (token.type) {
    case "space":
    case "def":
      return [];
    case "text":
      return token.tokens ? convert(token.tokens) : [token.text];
    case "escape":
      return [token.text];
    case "checkbox":
      return [token.checked ? "☑ " : "☐ "];
    case "code":
    case "codespan":
      return [createElement(token.type === "code" ? "pre" : "code", [token.text])];
    case "link":
    case "image":
      return [createElement("link", token.text ? convert(token.tokens) : [token.href], token.href)];
    case "list":
      return [createElement(token.ordered ? "ol" : "ul", convert(token.items))];
    case "table": {
      const rows = [token.header, ...token.rows].map((cells) =>
        cells.map((cell) => createElement("td", convert(cell.tokens))),
      );
      return [
        createElement(
          "table",
          rows.map((cells) => createElement("tr", cells)),
        ),
      ];
    }
  }
  const tag = CONTAINER_TAGS[token.type];
  return [tag ? createElement(tag, convert("tokens" in token ? token.tokens : [])) : token.raw];
}
