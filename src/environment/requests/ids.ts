import { v4 as uuidv4 } from "uuid";
import type { IdGenerator } from "../../service-kit/service.ts";

/** Steps that spread the key's last characters over the whole state. */
const MIXING_STEPS = 12;

/**
 * Generates the same values for the same key, with sfc32 (96 bits of state and a counter). They are not secret.
 * A hash function would work too, but in a Worker one call costs more than the insert that needs the id.
 */
export class SeededIds implements IdGenerator {
  #a = 0;
  #b = 0;
  #c = 0;
  #count = 0;
  readonly #key: string;

  constructor(key: string) {
    this.#key = key;
  }

  uuid(): string {
    return uuidv4({ random: new Uint8Array(16).map(() => this.#next()) });
  }

  string(alphabet: string, length: number): string {
    let text = "";
    while (text.length < length) text += alphabet[Math.floor(this.fraction() * alphabet.length)];
    return text;
  }

  digits(length: number): string {
    return this.string("123456789", 1) + this.string("0123456789", length - 1);
  }

  /** From 0 up to, but not including, 1. */
  fraction(): number {
    return (this.#next() >>> 0) / 2 ** 32;
  }

  #next(): number {
    // Most requests generate no id, so the state is seeded on first use.
    if (this.#count === 0) {
      for (let index = 0; index < this.#key.length; index += 1) this.#step(this.#key.charCodeAt(index));
      for (let step = 0; step < MIXING_STEPS; step += 1) this.#step();
    }
    return this.#step();
  }

  #step(input = 0): number {
    this.#count += 1;
    const output = (this.#a + this.#b + this.#count + Math.imul(input, 0x9e3779b1)) | 0;
    this.#a = this.#b ^ (this.#b >>> 9);
    this.#b = (this.#c + (this.#c << 3)) | 0;
    this.#c = (((this.#c << 21) | (this.#c >>> 11)) + output) | 0;
    return output;
  }
}
