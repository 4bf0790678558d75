import { hash } from "node:crypto";

/** A seeded source of random values. The same seed and the same calls give the same values on every machine. */
export class Random {
  readonly #seed: string;
  #counter = 0;

  /** @param seedParts Together they are the seed, as in `new Random(seed, "company", 3)`. */
  constructor(...seedParts: (string | number)[]) {
    this.#seed = JSON.stringify(seedParts);
  }

  /** Returns an independent generator, whose values do not depend on how many this one has produced. */
  fork(...labels: (string | number)[]): Random {
    return new Random(this.#seed, ...labels);
  }

  /** Returns a number from 0 up to, but not including, 1. */
  float(): number {
    return Number.parseInt(this.hex(12), 16) / 2 ** 48;
  }

  /** Returns an integer from `min` to `max`, both inclusive. */
  int(min: number, max: number): number {
    return min + Math.floor(this.float() * (max - min + 1));
  }

  /** Returns true with the given probability. */
  chance(probability = 0.5): boolean {
    return this.float() < probability;
  }

  /** Returns one of `items`. Throws a `RangeError` if there is none. */
  pick<Item>(items: readonly Item[]): Item {
    if (items.length === 0) throw new RangeError("pick: items is empty");
    return items[this.int(0, items.length - 1)] as Item;
  }

  /** Returns `count` distinct items in random order. Throws a `RangeError` if there are fewer. */
  sample<Item, Count extends number>(items: readonly Item[], count: Count): Tuple<Item, Count> {
    if (count > items.length) throw new RangeError(`sample: count is ${count}, but there are ${items.length} items`);
    const remaining = [...items];
    const draw = (): Item[] => remaining.splice(this.int(0, remaining.length - 1), 1);
    return Array.from({ length: count }).flatMap(draw) as Tuple<Item, Count>;
  }

  /** Returns a copy of `items` in random order. */
  shuffle<Item>(items: readonly Item[]): Item[] {
    return this.sample(items, items.length);
  }

  /** Returns `length` lowercase hexadecimal digits, at most 64. */
  hex(length: number): string {
    return hash("sha256", `${this.#seed}${this.#counter++}`).slice(0, length);
  }

  /** Returns `length` decimal digits, of which the first is not 0. */
  digits(length: number): string {
    return Array.from({ length }, (_, index) => this.int(index === 0 ? 1 : 0, 9)).join("");
  }

  /** Returns a UUID of version 4. */
  uuid(): string {
    return [this.hex(8), this.hex(4), `4${this.hex(3)}`, `a${this.hex(3)}`, this.hex(12)].join("-");
  }

  /**
   * A template tag that replaces each `{a|b|c}` with one of its alternatives. Groups may be nested, and an alternative
   * may be empty. Interpolated values are never expanded.
   *
   * @example
   * random.phrase`{Please archive|Archive} #${channel.name}{.|, thanks.}`
   */
  phrase(strings: TemplateStringsArray, ...values: (string | number)[]): string {
    let text = strings.join(PLACEHOLDER_MARK);
    let valueIndex = 0;
    text = text.replaceAll(PLACEHOLDER_MARK, () => `${PLACEHOLDER_MARK}${valueIndex++}${PLACEHOLDER_MARK}`);
    while (INNERMOST_GROUP.test(text))
      text = text.replace(INNERMOST_GROUP, (_, group: string) => this.pick(group.split("|")));
    return text.replace(PLACEHOLDER, (_, index: string) => String(values[Number(index)]));
  }
}

const PLACEHOLDER_MARK = "\u{E000}";
const PLACEHOLDER = /\u{E000}(\d+)\u{E000}/gu;
const INNERMOST_GROUP = /\{([^{}]*)\}/;

/** A tuple if `Length` is a literal, so that `const [a, b] = random.sample(items, 2)` needs no check for undefined. */
export type Tuple<Item, Length extends number, Items extends Item[] = []> = number extends Length
  ? Item[]
  : Items["length"] extends Length
    ? Items
    : Tuple<Item, Length, [...Items, Item]>;
