export function formatNumber(number: number): string {
  return number.toLocaleString("en-US");
}

export function formatCount(number: number, noun: string): string {
  return `${formatNumber(number)} ${noun}${number === 1 ? "" : "s"}`;
}

/** Returns a prefix that is long enough to distinguish ids in a list. */
export function shortenId(id: string): string {
  return id.slice(0, 8);
}

export function formatTimeAgo(ms: number): string {
  const minutes = Math.floor(ms / 60_000);
  if (minutes < 1) return "just now";
  if (minutes < 60) return `${minutes} min ago`;
  return minutes < 24 * 60
    ? `${Math.floor(minutes / 60)} h ago`
    : `${formatCount(Math.floor(minutes / 1440), "day")} ago`;
}

/** Whether `texts` together contain every word of `search`, ignoring case. */
export function containsWords(search: string | undefined, ...texts: (string | null)[]): boolean {
  const text = texts.join(" ").toLowerCase();
  return (search ?? "")
    .toLowerCase()
    .split(/\s+/)
    .every((word) => text.includes(word));
}

/** Where a template or a suite comes from. */
export function formatSource({ builtIn, visibility }: { builtIn: boolean; visibility: string }): string {
  return builtIn ? "built in" : visibility;
}
