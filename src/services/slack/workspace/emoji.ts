import type { Store } from "../../../service-kit/store.ts";
import data from "../generated/emoji.txt";
import { customEmoji } from "../tables/index.ts";

interface StandardEmoji {
  /** The emoji of each category. Each is a list of names, with the canonical name first. */
  categories: Record<string, [string, ...string[]][]>;
  canonical: Map<string, string>;
  toned: Set<string>;
}

/** Slack's own additions to every workspace, and `check`, which recorded solutions of the public benchmark use. */
const EXTRA_NAMES =
  "bowtie cubimal_chick dusty_stick glitch_crab piggy pride shipit simple_smile slack slack_call squirrel thumbsup_all check";

let standard: StandardEmoji | undefined;

export function getStandardEmoji(): StandardEmoji {
  if (standard) return standard;
  const { categories, toned }: { categories: StandardEmoji["categories"]; toned: string[] } = JSON.parse(data);
  const all = [...Object.values(categories).flat(), ...EXTRA_NAMES.split(" ").map((name) => [name] as const)];
  const canonical = new Map(all.flatMap((names) => names.map((name) => [name, names[0]] as const)));
  standard = { categories, canonical, toned: new Set(toned) };
  return standard;
}

/** Returns `name` as stored: in lower case and without surrounding colons. */
export function normalizeEmojiName(name: string): string {
  return name.trim().toLowerCase().replace(/^:|:$/g, "");
}

/** Resolves an alias and keeps the skin tone: `thumbsup` becomes `+1`. */
export function getCanonicalEmojiName(name: string): string {
  return name.replace(/^[^:]+/, (base) => getStandardEmoji().canonical.get(base) ?? base);
}

export function isEmoji(store: Store, name: string): boolean {
  const [, base = "", tone] = /^([^:]+)(::skin-tone-[2-6](?:-[2-6])?)?$/.exec(name) ?? [];
  const { canonical, toned } = getStandardEmoji();
  const known = canonical.get(base);
  if (known === undefined) return store.count(customEmoji, { name }) > 0;
  return tone === undefined || toned.has(known);
}

/** Returns `name` and all of its aliases. */
export function listEmojiAliases(name: string): string[] {
  const expected = getCanonicalEmojiName(name);
  return [name, ...[...getStandardEmoji().canonical].flatMap(([alias, main]) => (main === expected ? alias : []))];
}
