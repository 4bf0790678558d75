import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { alignToCodePoint } from "../../protocol/text.ts";
import { formatNumber } from "../format.ts";

const MAX_SHOWN_LENGTH = 400;

/** Beyond this length, an edit is shown from shortly before its first difference. */
const CONTEXT_LENGTH = 80;

export function formatValue(value: unknown): string {
  return typeof value === "string" && value !== "" ? value : JSON.stringify(value ?? null);
}

interface ValueProps {
  value: unknown;
  /** The other side of an edit. The part that differs from it is marked. */
  other?: unknown;
  most?: number;
}

/** A column's value, truncated until it is expanded. Text is bare, and all else is coloured, so "null" is not null. */
export function Value({ value, other, most = MAX_SHOWN_LENGTH }: ValueProps): VNode {
  const [whole, setWhole] = useState(false);
  const text = formatValue(value);
  const comparable = value && other && typeof value === typeof other && typeof value !== "number";
  const [from, to] = comparable ? findDifferingPart(text, formatValue(other)) : [0, 0];
  const isLong = text.length > most;
  const start = isLong && !whole ? alignToCodePoint(text, Math.max(0, from - CONTEXT_LENGTH)) : 0;
  const end = whole ? text.length : alignToCodePoint(text, start + most);
  return (
    <span class={`value ${text === value ? "" : value === null || value === undefined ? "null" : "literal"}`}>
      {start > 0 && "…"}
      {text.slice(start, from)}
      {to > from && <mark>{text.slice(from, Math.min(to, end))}</mark>}
      {text.slice(to, end)}
      {end < text.length && "…"}
      {isLong && (
        <button type="button" class="link" onClick={() => setWhole(!whole)}>
          {whole ? "Show less" : `Show all ${formatNumber(text.length)} characters`}
        </button>
      )}
    </span>
  );
}

/** The words of `text` between what it shares with `other` at the start and at the end. */
function findDifferingPart(text: string, other: string): [from: number, to: number] {
  const shortest = Math.min(text.length, other.length);
  let head = 0;
  while (head < shortest && text[head] === other[head]) head++;
  let tail = 0;
  while (head + tail < shortest && text.at(-1 - tail) === other.at(-1 - tail)) tail++;
  const inWord = (index: number): boolean => /[\w\ud800-\udfff]/.test(text[index] ?? "");
  let [from, to] = [head, text.length - tail];
  while (head - from < CONTEXT_LENGTH && inWord(from - 1) && inWord(from)) from--;
  while (inWord(to) && inWord(to - 1)) to++;
  return [alignToCodePoint(text, from), to];
}
