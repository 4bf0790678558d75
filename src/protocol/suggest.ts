import { distance } from "fastest-levenshtein";

const MAX_NAME_LENGTH = 100;
const MIN_SUBSTRING_LENGTH = 3;

/** Finds the candidate that `name` most likely misspells or abbreviates. Undefined if none resembles it. */
export function findSimilarName(name: string, candidates: readonly string[]): string | undefined {
  const normalizedName = normalizeName(name);
  const scored = candidates.map((candidate) => ({
    candidate,
    score: scoreDifference(normalizedName, normalizeName(candidate)),
  }));
  return scored.filter(({ score }) => Number.isFinite(score)).sort((a, b) => a.score - b.score)[0]?.candidate;
}

/** Formats the suffix of an error about an unknown name. Empty if no valid name resembles it. */
export function suggestName(name: string, validNames: readonly string[]): string {
  const similarName = findSimilarName(name, validNames);
  return similarName === undefined ? "" : `; did you mean "${similarName}"?`;
}

function normalizeName(name: string): string {
  return name.slice(0, MAX_NAME_LENGTH).toLowerCase().replace(/[-_ ]/g, "");
}

/** Lower is more similar: a typo, then a prefix or suffix. Infinite for unrelated names. */
function scoreDifference(a: string, b: string): number {
  const [shorter, longer] = a.length <= b.length ? [a, b] : [b, a];
  const levenshtein = distance(a, b);
  // Two swapped letters are one typo, although they are two Levenshtein edits.
  const editCount = levenshtein === 2 && sortLetters(a) === sortLetters(b) ? 1 : levenshtein;
  if (editCount <= Math.min(3, Math.floor((longer.length + 1) / 4))) return editCount;
  const isAffix = shorter.length >= MIN_SUBSTRING_LENGTH && (longer.startsWith(shorter) || longer.endsWith(shorter));
  return isAffix ? MAX_NAME_LENGTH + editCount : Number.POSITIVE_INFINITY;
}

function sortLetters(text: string): string {
  return [...text].sort().join("");
}
