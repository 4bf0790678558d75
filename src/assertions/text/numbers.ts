// Finds the numbers that a text states. Tokenizing never depends on the expected number, so one text cannot satisfy
// `only_number` for many values.
import { removeNonQuantities } from "./non-quantities.ts";
import { normalizeCharacters } from "./visible-text.ts";

export interface StatedNumber {
  text: string;
  /** Its possible values: "1.250" is 1.25 or 1,250. NaN for digits that form no number, such as "1,2,3". */
  readings: number[];
  /** An ordinal or the word "one". It counts only in a text that states no other number. */
  isWeak: boolean;
  /** The text between the previous number and this one. */
  precedingText: string;
}

const UNITS =
  "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen";
const TENS = "twenty thirty forty fifty sixty seventy eighty ninety";

const SMALL_NUMBERS = new Map([
  ...UNITS.split(" ").map((word, index) => [word, index] as const),
  ...TENS.split(" ").map((word, index) => [word, (index + 2) * 10] as const),
  ...[..."〇一二三四五六七八九"].map((character, index) => [character, index] as const),
]);

const MULTIPLIERS = new Map(
  Object.entries({
    dozen: 12,
    hundred: 100,
    thousand: 1e3,
    million: 1e6,
    billion: 1e9,
    十: 10,
    百: 100,
    千: 1e3,
    万: 1e4,
    億: 1e8,
    亿: 1e8,
  }),
);

const SUFFIXES = new Map(Object.entries({ k: 1e3, K: 1e3, M: 1e6, mn: 1e6, B: 1e9, bn: 1e9 }));

const WORD = `(?:${[...SMALL_NUMBERS.keys(), ...MULTIPLIERS.keys()].filter((word) => word.length > 1).join("|")})\\b`;
const NUMBER = new RegExp(
  [
    String.raw`(?<sign>(?<![\p{L}\p{N}%-])-\p{Sc}?|\b(?:minus|negative) \p{Sc}?)?(?:`,
    String.raw`(?<digits>\d{1,3}(?: \d{3}(?!\d))+(?:[.,]\d+)?|\d+(?:[.,'’_]\d+)*|(?<![\p{L}\p{N}.])\.\d+)`,
    String.raw`(?:(?<ordinal>st|nd|rd|th)\b|(?<suffix>k|mn?|bn?)\b| (?<multiplier>dozen|hundred|thousand|million|billion)\b)?`,
    String.raw`|\b(?<words>${WORD}(?:(?:[ -]|(?<=hundred|thousand|illion),? (?:and )?)${WORD}){0,30})`,
    String.raw`|(?<characters>[〇一二三四五六七八九十百千万億亿]{1,30})|\p{N})`,
  ].join(""),
  "giu",
);

/** Returns the numbers in `source`, in digits of any script, in English words, or in Chinese numerals. */
export function findNumbers(source: string): StatedNumber[] {
  const text = removeNonQuantities(normalizeCharacters(source).replace(/٬/g, ",").replace(/٫/g, "."));
  let previousEnd = 0;
  return Array.from(text.matchAll(NUMBER), ({ 0: match, groups = {}, index }) => {
    const { sign, digits, ordinal, suffix = "", multiplier = "", words, characters } = groups;
    const factor = SUFFIXES.get(suffix) ?? MULTIPLIERS.get(multiplier.toLowerCase()) ?? 1;
    const values = digits
      ? parseDigits(digits).map((value) => value * factor)
      : [characters ? parseWords([...characters], 1e4) : parseWords(words?.toLowerCase().match(/[a-z]+/g) ?? [], 1e3)];
    // "$5m" is five million, and "5m" may be five minutes.
    const readings = suffix === "m" ? values.flatMap((value) => [value, value * 1e6]) : values;
    const isAlternative =
      /\bor (?:\w+ )?$/i.test(text.slice(Math.max(0, index - 12), index)) ||
      /^,? or\b/i.test(text.slice(index + match.length, index + match.length + 5));
    const isWeak = (ordinal !== undefined || /^(one|一)$/i.test(match)) && !isAlternative;
    const precedingText = text.slice(previousEnd, index);
    previousEnd = index + match.length;
    return { text: match, readings: sign ? readings.map((value) => -value) : readings, isWeak, precedingText };
  });
}

/** Reads `digits` with a decimal point and with a decimal comma, in groups of three or in the Indian grouping. */
function parseDigits(digits: string): number[] {
  const readings = [
    /^(?:\d*|[1-9]\d{0,2}(?:[, '’_]\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.\d+)?$/.test(digits) &&
      digits.replace(/[^\d.]/g, ""),
    /^(?:[1-9]\d{0,2}(?:[. ]\d{3})+(?:,\d+)?|\d+,\d\d?)$/.test(digits) &&
      digits.replace(/[^\d,]/g, "").replace(",", "."),
  ].filter((reading) => reading !== false);
  return readings.length > 0 ? readings.map(Number) : [Number.NaN];
}

/**
 * Returns NaN for words that are several numbers, such as "five six".
 * @param groupSize The smallest multiplier that ends a group: 1,000 in English, and 10,000 in Chinese.
 */
function parseWords(words: string[], groupSize: number): number {
  let [total, group, pending] = [0, 0, 0];
  let previous: number | undefined;
  for (const word of words.filter((item) => item !== "and")) {
    const small = SMALL_NUMBERS.get(word);
    const multiplier = MULTIPLIERS.get(word) ?? 1;
    if (small !== undefined) {
      const followsTens = previous !== undefined && previous >= 20 && small > 0 && small < 10;
      if (previous !== undefined && !followsTens) return Number.NaN;
      pending += small;
    } else if (multiplier < groupSize) {
      [group, pending] = [group + (pending || 1) * multiplier, 0];
    } else {
      [total, group, pending] = [total + (group + pending || 1) * multiplier, 0, 0];
    }
    previous = small;
  }
  return words.length > 0 ? total + group + pending : Number.NaN;
}
