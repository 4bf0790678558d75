import { listTermWords, type TextTerm } from "./query.ts";
import { createWordMatcher, foldText, WORD_PATTERN, type WordMatch } from "./words.ts";

/** A field's text. A phrase never spans two strings of a list. */
export type FieldText = string | null | undefined | readonly (string | null | undefined)[];

export interface Ranking<Field extends string = string> {
  /** The searched fields, and what a match in each adds to a document's score. Weights are positive. */
  weights: Record<Field, number>;
  /** Whether a term scores for each occurrence in a field. By default it scores once, for its best occurrence. */
  countsRepeats?: boolean;
}

/** The word id that follows each string in `#tokens`. It belongs to no word. */
const SEPARATOR = -1;

/** Without `countsRepeats`, the query's own word scores this many times as much as an inflection or a longer word. */
const EXACT_MATCH_FACTOR = 1.125;

/** An immutable positional index. A slot is one field of one document: `documentIndex * fieldCount + fieldIndex`. */
export class InvertedIndex {
  readonly #ranking: Ranking;
  readonly #fields: string[];
  readonly #documentCount: number;
  /** By word id: the folded word, and its positions in `#tokens`. */
  readonly #words: string[] = [];
  readonly #positions: number[][] = [];
  /** Word ids by first character, which all matches but substrings share with the query word. */
  readonly #wordIdsByInitial = new Map<string, number[]>();
  /** By position: the word id, and the slots that hold this string. Copies of a string are indexed once. */
  readonly #tokens: number[] = [];
  readonly #slots: number[][] = [];

  constructor(ranking: Ranking, documents: Iterable<Record<string, FieldText>>) {
    this.#ranking = ranking;
    this.#fields = Object.keys(ranking.weights);
    const slotsByText = new Map<string, number[]>();
    let slot = 0;
    for (const texts of documents) {
      for (const field of this.#fields) {
        const value = texts[field];
        for (const text of typeof value === "string" ? [value] : (value ?? [])) {
          if (text && !slotsByText.get(text)?.push(slot)) slotsByText.set(text, [slot]);
        }
        slot += 1;
      }
    }
    this.#documentCount = slot / this.#fields.length;

    // Each spelling has its own id, so that it is folded only once.
    const wordIds = new Map<string, number>();
    const addWord = (spelling: string): number => {
      const word = foldText(spelling);
      this.#wordIdsByInitial.getOrInsertComputed(word.charAt(0), () => []).push(this.#words.length);
      this.#positions.push([]);
      return this.#words.push(word) - 1;
    };
    for (const [text, slots] of slotsByText) {
      for (const spelling of text.match(WORD_PATTERN) ?? []) {
        const wordId = wordIds.getOrInsertComputed(spelling, addWord);
        this.#positions[wordId]?.push(this.#tokens.length);
        this.#tokens.push(wordId);
        this.#slots.push(slots);
      }
      this.#tokens.push(SEPARATOR);
      this.#slots.push(slots);
    }
  }

  get estimatedBytes(): number {
    return this.#tokens.length * 16 + this.#words.length * 120;
  }

  /** Returns each document's score for `term`, which is 0 if it does not match. */
  scoreTerm(term: TextTerm): Float32Array {
    const { weights, countsRepeats } = this.#ranking;
    const fieldCount = this.#fields.length;
    const fieldWeights = this.#fields.map((field) => (term.fields?.includes(field) === false ? 0 : weights[field]));
    const termWords = listTermWords(term);
    const [firstIds = [], ...followingIds] = termWords.map(([word, mode]) => this.#findWordIds(word, mode));
    const lastQueryWord = termWords.at(-1)?.[0];

    const scores = new Float32Array(this.#documentCount);
    const slotScores = new Float32Array(countsRepeats ? 0 : this.#documentCount * fieldCount);
    for (const wordId of firstIds) {
      for (const position of this.#positions[wordId] as number[]) {
        if (!followingIds.every((ids, step) => ids.has(this.#tokens[position + step + 1] as number))) continue;
        const lastWord = this.#words[this.#tokens[position + followingIds.length] as number];
        const score = lastWord === lastQueryWord ? EXACT_MATCH_FACTOR : 1;
        for (const slot of this.#slots[position] as number[]) {
          const increase = countsRepeats ? 1 : score - (slotScores[slot] as number);
          if (increase <= 0) continue;
          if (!countsRepeats) slotScores[slot] = score;
          (scores[Math.floor(slot / fieldCount)] as number) += increase * (fieldWeights[slot % fieldCount] as number);
        }
      }
    }
    return scores;
  }

  #findWordIds(queryWord: string, mode: WordMatch): Set<number> {
    const matches = createWordMatcher(queryWord, mode);
    const groups =
      mode === "substring" ? this.#wordIdsByInitial.values() : [this.#wordIdsByInitial.get(queryWord.charAt(0)) ?? []];
    const wordIds = new Set<number>();
    for (const group of groups) {
      for (const wordId of group) if (matches(this.#words[wordId] as string)) wordIds.add(wordId);
    }
    return wordIds;
  }
}
