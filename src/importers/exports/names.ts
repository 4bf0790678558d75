// The words of people's names, and where in a text such a word is a name.
import { AMBIGUOUS_NAMES, ROLE_WORDS } from "./common-words.ts";

const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}`;
/** A JSON escape before a name, a run of a script that has no spaces between words, or a word of any other. */
export const WORD = new RegExp(String.raw`\\[nrt](?=\p{Lu})|[${UNSPACED}]+|[[\p{L}\p{M}]--[${UNSPACED}]]+`, "gv");
export const UNSPACED_RUN = new RegExp(`^[${UNSPACED}]`, "v");
const MAX_UNSPACED_LENGTH = 20;

/** As in "Ada Byron via Docs", "Ada Byron (Tracker)" and "Ada Byron | Sales". */
const NAME_SUFFIX = / (?:via|from|at|[-–]) |[([|]/i;
/** A mailing list's address has hyphens instead. */
const FIRST_DOT_LAST = /^(?!.*\d{3})\p{L}[\p{L}'-]*[._]\p{L}/u;
const COMPOUND_HANDLE = /^(?=.*\p{L}[\d_]+\p{L})[^\s.]+$/u;

/** Where a word counts as a name. Each scope includes the lower ones. */
const SCOPES = { handle: 1, capitalized: 2, anywhere: 3 };

export const foldText = (text: string): string =>
  text.normalize("NFKD").replace(/\p{M}/gu, "").normalize().toLowerCase();
const listWords = (text: string): string[] => (text.match(WORD) ?? []).map(foldText);

export class NameIndex {
  /** The words that are both a name and an ordinary word, with how often they were read as the latter. */
  readonly ambiguousWordCounts = new Map<string, number>();
  /** By folded word. */
  readonly #scopes = new Map<string, number>();
  readonly #emailsWithFullName = new Set<string>();
  #maxUnspacedLength = 0;

  get size(): number {
    return this.#scopes.size;
  }

  /** Adds the words of `name`, or of an address such as first.last@, unless they belong to a team or a system. */
  addPerson(name: string, email: string): void {
    const [localPart = ""] = email.split(/[+@]/);
    const addressWords = listWords(localPart);
    const isRoleAddress = addressWords.some((word) => ROLE_WORDS.has(word));
    const [personalName = "", suffix] = name.split(NAME_SUFFIX);
    const allWords = listWords(personalName);
    // "Do" and "No" are surnames too.
    const words = allWords.filter((word) => word.length < 3 || !ROLE_WORDS.has(word));
    // Such as `abyron` beside "Byron", or `ada` beside "adabyron".
    const contains = (word: string, part: string): boolean => part.length > 2 && word.includes(part);
    const handles = addressWords.filter((handle) =>
      words.some((word) => contains(handle, word) || contains(word, handle)),
    );
    const isPerson =
      words.length < allWords.length
        ? words.length > 1 && handles.length > 0 && !isRoleAddress
        : words.length > 1 || suffix !== undefined || !isRoleAddress;

    if (isPerson && COMPOUND_HANDLE.test(personalName)) this.#addWords(words, SCOPES.handle);
    else if (isPerson) {
      // A URL or a file's name may join the words. A system's address may have a product's name, or a person's.
      const joinedName = [words.join("")].filter(({ length }) => length > 6);
      this.#addWords([...words, ...joinedName, ...handles], isRoleAddress ? SCOPES.capitalized : SCOPES.anywhere);
      if (words.length > 1) this.#emailsWithFullName.add(email);
    }
    if (!isRoleAddress && FIRST_DOT_LAST.test(localPart))
      this.#addWords(addressWords, this.#emailsWithFullName.has(email) ? SCOPES.handle : SCOPES.capitalized);
  }

  /** @param offset The index of `word` in `text`. */
  isName(word: string, text: string, offset: number): boolean {
    const folded = foldText(word);
    const scope = this.#scopes.get(folded);
    if (!scope) return false;
    const before = text.slice(Math.max(0, offset - 40), offset);
    const after = text.slice(offset + word.length, offset + word.length + 40);
    // A mention by id, such as <@U01AB2>, has runs of letters that are no words.
    if (/^[A-Z]{1,4}$/.test(word) && (/\d$/.test(before) || /^\d/.test(after))) return false;

    const isCapitalized = word !== word.toLowerCase();
    const isInScope = scope >= (isCapitalized ? SCOPES.capitalized : SCOPES.anywhere);
    if (isInScope && folded.length > 2 && !AMBIGUOUS_NAMES.has(folded)) return true;

    // A word such as "will" is a name beside another name, in a handle, and with a capital that no sentence explains.
    const [, separator = "", nextWord = ""] = /^([ ._\d-]+)([\p{L}\p{M}]+)/u.exec(after) ?? [];
    const previousWord = /([\p{L}\p{M}]+)[._\d-]+$/u.exec(before)?.[1] ?? "";
    if (before.endsWith("@") || this.#has(previousWord)) return true;
    if (this.#has(nextWord) && ((isCapitalized && isInScope) || !separator.includes(" "))) return true;
    const isDate = /^ \d/.test(after) || /\d(st|nd|rd|th)? $/.test(before);
    const startsClause = /(^|[.!?\n]\s*)$/.test(before) && /^ \p{Ll}/u.test(after);
    if (isInScope && (word === text || (isCapitalized && !isDate && !startsClause))) return true;
    this.ambiguousWordCounts.set(folded, (this.ambiguousWordCounts.get(folded) ?? 0) + 1);
    return false;
  }

  /** Returns the longest name that starts at index `start` of a run without spaces. */
  findNameAt(run: string, start: number): string | undefined {
    for (let length = Math.min(this.#maxUnspacedLength, run.length - start); length > 0; length--)
      if (this.#has(run.slice(start, start + length))) return run.slice(start, start + length);
    return undefined;
  }

  #has(word: string): boolean {
    return this.#scopes.has(foldText(word));
  }

  #addWords(words: string[], scope: number): void {
    for (const word of words) {
      const isUnspaced = UNSPACED_RUN.test(word);
      if (word.length > 1 || isUnspaced) this.#scopes.set(word, Math.max(scope, this.#scopes.get(word) ?? 0));
      if (isUnspaced && word.length <= MAX_UNSPACED_LENGTH)
        this.#maxUnspacedLength = Math.max(this.#maxUnspacedLength, word.length);
    }
  }
}
