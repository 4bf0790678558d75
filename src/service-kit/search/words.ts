import { stemmer } from "stemmer";

/** Emoji, and scripts written without spaces. Each character is a word, so that any run of them can be found. */
const SINGLE_CHARACTER = "[\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Thai}\\p{Extended_Pictographic}]";

/** Punctuation and underscores separate words. Use with `match` or `matchAll`, which keep no state in it. */
export const WORD_PATTERN = new RegExp(`${SINGLE_CHARACTER}\\p{M}*|[[\\p{L}\\p{N}\\p{M}]--${SINGLE_CHARACTER}]+`, "gv");

/** Removes case, accents and compatibility forms, so that "RÉSUMÉ" equals "resume". */
export function foldText(text: string): string {
  return text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]|\ufe0f/g, "")
    .normalize()
    .toLowerCase();
}

/** Splits text into folded words. */
export function tokenizeText(text: string): string[] {
  return Array.from(text.match(WORD_PATTERN) ?? [], foldText);
}

/**
 * Which words a query word finds. Every mode but `exact` also finds its English inflections.
 * - `exact`: "plan" finds "plan".
 * - `stem`: also "plans" and "planned".
 * - `prefix`: also "planet".
 * - `substring`: also "airplane".
 */
export type WordMatch = "exact" | "stem" | "prefix" | "substring";

export type WordMatcher = (word: string) => boolean;

/** The Porter stemmer is for English, and its regular expressions are slow on very long words. */
const STEMMABLE = /^[a-z]{3,40}$/;

/** Returns a test of folded words against the folded `queryWord`. */
export function createWordMatcher(queryWord: string, mode: WordMatch): WordMatcher {
  const matchesStem = mode === "exact" ? undefined : createStemMatcher(queryWord);
  if (mode === "prefix") return (word) => word.startsWith(queryWord) || matchesStem?.(word) === true;
  if (mode === "substring") return (word) => word.includes(queryWord) || matchesStem?.(word) === true;
  return matchesStem ?? ((word) => word === queryWord);
}

function createStemMatcher(queryWord: string): WordMatcher | undefined {
  if (!STEMMABLE.test(queryWord)) return undefined;
  const stem = stemmer(queryWord);
  // Stemming rewrites at most the last two letters that it keeps, so most words are excluded without stemming them.
  const prefix = stem.slice(0, Math.max(1, stem.length - 2));
  return (word) => word === queryWord || (word.startsWith(prefix) && STEMMABLE.test(word) && stemmer(word) === stem);
}
