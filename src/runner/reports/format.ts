import { alignToCodePoint, truncateText } from "../../protocol/text.ts";
import type { Estimate } from "../statistics.ts";

/** Keeps the start and the end, since an answer or an error comes last. */
export function truncateMiddle(text: string, maxLength: number): string {
  if (text.length <= maxLength) return text;
  const [head, tail] = [alignToCodePoint(text, maxLength / 2), alignToCodePoint(text, text.length - maxLength / 2)];
  return `${text.slice(0, head)}\n[… ${tail - head} characters omitted …]\n${text.slice(tail)}`;
}

export function formatInterval({ low, high }: Estimate): string {
  return `${Math.round(low * 100)}–${Math.round(high * 100)}`;
}

/** Returns one line without terminal control characters, since failure messages quote the agent's text. */
export function toPrintableText(text: string, max = 200): string {
  return truncateText(text.replace(/[\p{Cc}\p{Bidi_Control}]+/gu, " "), max);
}
