/** The most characters that one tool result gives the model. */
export const MAX_OUTPUT_LENGTH = 30_000;

/** Text that arrives in pieces, of which only the start and the end are kept: errors tend to come last. */
export class TruncatedText {
  #head = "";
  #tail = "";
  #length = 0;
  readonly #limit: number;

  constructor(limit: number = MAX_OUTPUT_LENGTH) {
    this.#limit = limit;
  }

  add(text: string): this {
    const half = Math.floor(this.#limit / 2);
    const remainingLength = this.#limit - half - this.#head.length;
    this.#length += text.length;
    this.#head += text.slice(0, remainingLength);
    this.#tail = (this.#tail + text.slice(remainingLength)).slice(-half);
    return this;
  }

  toString(): string {
    const omitted = this.#length - this.#head.length - this.#tail.length;
    if (omitted === 0) return this.#head + this.#tail;
    return `${this.#head}\n\n[${omitted} characters truncated]\n\n${this.#tail}`.toWellFormed();
  }
}

export function truncateMiddle(text: string, limit: number = MAX_OUTPUT_LENGTH): string {
  return text.length <= limit ? text : new TruncatedText(limit).add(text).toString();
}

/** Whether `text` fits a pattern in which only `*` is special. Linear, unlike a regular expression built from it. */
export function matchesWildcardPattern(pattern: string, text: string): boolean {
  const [first = "", ...middle] = pattern.split("*");
  const last = middle.pop();
  if (last === undefined) return text === pattern;
  if (!text.startsWith(first)) return false;
  let position = first.length;
  for (const segment of middle) {
    const found = text.indexOf(segment, position);
    if (found < 0) return false;
    position = found + segment.length;
  }
  return text.length - last.length >= position && text.endsWith(last);
}
