import { suggestName } from "../../protocol/suggest.ts";
import { rejectSpec, SPEC_LIMITS } from "../limits.ts";
import type { Reference } from "../references.ts";
import type { Table } from "../tables.ts";
import { compilePattern, type Pattern } from "./patterns.ts";

/** What the parts of one spec share while it is compiled. */
export class Scope {
  readonly #named = new Map<string, Table>();
  readonly #patterns = new Map<string, Pattern>();
  #characters = 0;
  #instructions = 0;
  readonly isClosedWorld: boolean;

  constructor(isClosedWorld: boolean) {
    this.isClosedWorld = isClosedWorld;
  }

  /** The size of the patterns so far, compiled. */
  get instructions(): number {
    return this.#instructions;
  }

  define(id: string, table: Table, errorPath: string): void {
    if (this.#named.has(id)) rejectSpec(errorPath, `another assertion has the id "${id}"`);
    this.#named.set(id, table);
  }

  /** Resolves `bug.id`. Only earlier assertions are in scope, so references cannot form a cycle. */
  resolveReference(text: string, errorPath: string): Reference {
    const id = text.slice(0, text.indexOf("."));
    const table = this.#named.get(id);
    if (!table)
      rejectSpec(errorPath, `no earlier assertion has the id "${id}"${suggestName(id, [...this.#named.keys()])}`);
    return { id, path: table.getField(text.slice(id.length + 1), errorPath).path };
  }

  compilePattern(source: string, errorPath: string): Pattern {
    const seen = this.#patterns.get(source);
    if (seen) return seen;
    this.#characters += source.length;
    if (this.#characters > SPEC_LIMITS.patternCharacters) {
      rejectSpec(errorPath, `a spec's regexes have at most ${SPEC_LIMITS.patternCharacters} characters in all`);
    }
    const pattern = compilePattern(source, errorPath);
    this.#patterns.set(source, pattern);
    this.#instructions += pattern.instructions;
    if (this.#instructions > SPEC_LIMITS.patternInstructions) {
      rejectSpec(errorPath, `a spec's regexes compile to at most ${SPEC_LIMITS.patternInstructions} instructions`);
    }
    return pattern;
  }
}
