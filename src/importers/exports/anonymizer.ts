// Replaces people's names and addresses by pseudonyms, word by word. A pseudonym depends only on the word and a secret
// key, so separate imports agree, and a first name alone gets the same replacement as in the full name.
import { createHmac } from "node:crypto";
import { ROLE_WORDS } from "./common-words.ts";
import { foldText, NameIndex, UNSPACED_RUN, WORD } from "./names.ts";

const ONSETS = "b d f g h j k l m n p r s t v z br dr gr kr tr st sh th".split(" ");
const VOWELS = "a e i o u ia".split(" ");
const ENDINGS = ["", "n", "l", "r", "s", "m"];

/** It starts after a JSON escape such as `\n`, and is no image's name such as logo@2x.png. */
const ADDRESS = [
  String.raw`(?:(?<=\\[nrt])|(?<![\p{L}\d._+'-])(?!(?<=\\)[nrt]))`,
  String.raw`(?<local>[\p{L}\d][\p{L}\d._+'-]{0,63})(?<at>@|%40)`,
  String.raw`(?<domain>(?:[\p{L}\d-]{1,63}\.){1,8}\p{L}{2,63})`,
  String.raw`(?!\p{L})(?<!\.(?:png|jpe?g|gif|svg|webp))`,
].join("");
const ADDRESSES = new RegExp(ADDRESS, "gu");
/** With the name before it, as in a quoted mail header. */
const NAMED_ADDRESSES = new RegExp(
  String.raw`(?:(?<name>\p{Lu}\p{Ll}{1,30} \p{Lu}[\p{L}'-]{1,30})"? <)?(?<email>${ADDRESS})`,
  "gu",
);
const TIME_ZONE = /^(Africa|America|Antarctica|Asia|Atlantic|Australia|Europe|Indian|Pacific|US)\/[\w/-]+$/;
const PHONE_NUMBER = /(?<![\w.])(\+\d[\d ().-]{7,16}\d|\(?\d{3}\)?[ .-]\d{3}[ .-]\d{4})(?!\w)/g;

/** Addresses that identify no person. */
const KEPT_DOMAIN = /(^|\.)calendar\.google\.com$/;

/** Columns and keys whose values the services interpret. Only addresses are replaced in them. */
const STRUCTURAL_KEY =
  /(^|(?<!reaction)_)(ids?|at|type|status|state|role|zone|date|time)$|(Ids?|At|Type|Zone|Time|Date)$|^(timezone|key|recurrence|transparency|visibility|sha256|missing|pattern|style|in_reply_to)$/;

export class Anonymizer {
  readonly names = new NameIndex();
  phoneNumberCount = 0;
  readonly #key: Uint8Array;
  readonly #pseudonyms = new Map<string, string>();
  readonly #usedPseudonyms = new Set<string>();

  constructor(key: Uint8Array) {
    this.#key = key;
  }

  addPerson(name = "", email = ""): void {
    if (!KEPT_DOMAIN.test(email.replace(/.*@/, "")))
      this.names.addPerson(name.replace(ADDRESSES, ""), email.toLowerCase());
  }

  /** Adds the people whose addresses stand anywhere in `value`. Call it on every table before `anonymizeValue`. */
  addAddressesIn(value: unknown, key = ""): void {
    if (typeof value === "object")
      for (const [name, item] of Object.entries(value ?? {})) this.addAddressesIn(item, name);
    if (typeof value !== "string" || !value.includes("@") || STRUCTURAL_KEY.test(key)) return;
    for (const { groups } of value.matchAll(NAMED_ADDRESSES)) this.addPerson(groups?.name, groups?.email);
  }

  /** Returns a copy of a JSON value in which the strings, and the addresses in keys, are anonymized. */
  anonymizeValue<Value>(value: Value, key = ""): Value {
    if (typeof value === "string") {
      if (STRUCTURAL_KEY.test(key) || TIME_ZONE.test(value))
        return this.#replaceAddresses(value, (text) => text) as Value;
      if (key !== "formulas") return this.anonymizeText(value) as Value;
      // In a formula, names stand only in strings and in the titles of sheets.
      const replace = (_: string, quote = "", quoted?: string, title = ""): string =>
        quote + this.anonymizeText(quoted ?? title) + quote;
      return value.replace(/(["'])(.*?)\1|(?<![\p{L}\d_])([\p{L}\d_]+)(?=!)/gsu, replace) as Value;
    }
    if (Array.isArray(value)) return value.map((item) => this.anonymizeValue(item, key)) as Value;
    if (typeof value !== "object" || value === null) return value;
    const entries = Object.entries(value).map(([name, item]) => [
      this.anonymizeValue(name, "id"),
      this.anonymizeValue(item, name),
    ]);
    return Object.fromEntries(entries);
  }

  anonymizeText(text: string): string {
    this.phoneNumberCount += text.match(PHONE_NUMBER)?.length ?? 0;
    return this.#replaceAddresses(text, (part) =>
      part.replace(WORD, (word, offset) => this.#replaceWord(word, part, offset)),
    );
  }

  /** @param replaceRest Applied to the text between the addresses. */
  #replaceAddresses(text: string, replaceRest: (text: string) => string): string {
    let result = "";
    let end = 0;
    for (const { 0: address, index, groups = {} } of /@|%40/.test(text) ? text.matchAll(ADDRESSES) : []) {
      const { local = "", at, domain = "" } = groups;
      const host = domain.toLowerCase();
      const user = local
        .toLowerCase()
        .replace(WORD, (word) => (ROLE_WORDS.has(word) ? word : this.#getPseudonym(foldText(word))));
      const replacement = `${user}${at}${host === "example.com" ? host : `${this.#getPseudonym(`@${host}`)}.example`}`;
      result += replaceRest(text.slice(end, index)) + (KEPT_DOMAIN.test(host) ? address : replacement);
      end = index + address.length;
    }
    return result + replaceRest(text.slice(end));
  }

  #replaceWord(word: string, text: string, offset: number): string {
    if (UNSPACED_RUN.test(word)) return this.#replaceInRun(word);
    if (!this.names.isName(word, text, offset)) return word;
    const pseudonym = this.#getPseudonym(foldText(word));
    if (word === word.toLowerCase()) return pseudonym;
    return word === word.toUpperCase() ? pseudonym.toUpperCase() : capitalize(pseudonym);
  }

  /** Replaces the longest name at each position. */
  #replaceInRun(run: string): string {
    let result = "";
    for (let start = 0; start < run.length;) {
      const name = this.names.findNameAt(run, start);
      result += name ? capitalize(this.#getPseudonym(foldText(name))) : run[start];
      start += name?.length ?? 1;
    }
    return result;
  }

  /** One of 18 million pronounceable words. In one import, no two words get the same. */
  #getPseudonym(word: string): string {
    return this.#pseudonyms.getOrInsertComputed(word, () => {
      for (let attempt = 0; ; attempt++) {
        const digest = createHmac("sha256", this.#key).update(`${attempt} ${word}`).digest();
        const parts = [ONSETS, VOWELS, ONSETS, VOWELS, ONSETS, VOWELS, ENDINGS];
        const pseudonym = parts
          .map((choices, index) => choices[digest.readUInt16BE(2 * index) % choices.length])
          .join("");
        if (this.#usedPseudonyms.has(pseudonym)) continue;
        this.#usedPseudonyms.add(pseudonym);
        return pseudonym;
      }
    });
  }
}

const capitalize = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1);
