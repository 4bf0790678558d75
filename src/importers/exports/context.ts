import { hash } from "node:crypto";
import { InputError } from "../../protocol/input-error.ts";
import { formatBytes, LIMITS } from "../../protocol/limits.ts";
import type { Fields } from "../sources.ts";
import type { Anonymizer } from "./anonymizer.ts";
import type { InputFile } from "./input-files.ts";
import { foldText } from "./names.ts";

/** A user of a converted service. */
export interface Account {
  id: string;
  email: string;
  /** Other spellings by which `--user` may select it. */
  names?: (string | undefined)[];
}

export interface ConvertedService {
  tables: Record<string, Fields[]>;
  /** The first one acts, unless another has the owner's address. */
  accounts: Account[];
}

export type Converter = (files: InputFile[], context: ExportContext) => Promise<ConvertedService>;

const DEFAULT_OWNER = "owner@example.com";

export interface ExportOptions {
  /** The address, id or name of the person whom the agent acts as. */
  user?: string;
  /** Messages, mail and single events before this time are left out. */
  since?: Date;
  anonymizer?: Anonymizer;
  stageFile(bytes: Uint8Array): Promise<{ sha256: string }>;
  /** Asks the server whether it would store these tables. */
  isValidSeed(service: string, tables: ConvertedService["tables"]): Promise<boolean>;
}

/** What the converters of one import share. */
export class ExportContext {
  readonly options: ExportOptions;
  /** The address of the person whom the agent acts as, once it is known. */
  ownerEmail: string | undefined;
  /** What was left out, with counts. */
  readonly omissions = new Map<string, number>();
  readonly #namesByEmail = new Map<string, string>();
  readonly #emailsByName = new Map<string, string>();
  #rowCount = 0;
  #byteCount = 0;

  constructor(options: ExportOptions) {
    this.options = options;
    this.ownerEmail = options.user?.includes("@") ? options.user.toLowerCase() : undefined;
  }

  /** Records a person, so that other services can match them and the anonymizer knows their name. */
  addPerson(name: string | undefined, email?: string): void {
    this.options.anonymizer?.addPerson(name, email);
    if (!name || !email || name.includes("@")) return;
    this.#namesByEmail.getOrInsert(email, name);
    this.#emailsByName.getOrInsert(name.toLowerCase(), email);
  }

  findName(email: string): string | undefined {
    return this.#namesByEmail.get(email);
  }

  findEmail(name: string): string | undefined {
    return this.#emailsByName.get(name.toLowerCase());
  }

  /** Returns the owner. If none is known yet, the most frequent of `candidates` becomes the owner. */
  getOwner(candidates: string[] = []): { email: string; name: string | undefined } {
    this.ownerEmail ??= findMostFrequent(candidates);
    const email = this.ownerEmail ?? DEFAULT_OWNER;
    return { email, name: this.findName(email) };
  }

  /** @param description A plural noun phrase, such as "canvases". */
  recordOmission(description: string, count = 1): void {
    if (count > 0) this.omissions.set(description, (this.omissions.get(description) ?? 0) + count);
  }

  /** Returns true, and records the omission, if `time` is before `--since`. */
  isTooOld(time: Date, description: string): boolean {
    const isOld = this.options.since !== undefined && time < this.options.since;
    if (isOld) this.recordOmission(`${description} before --since`);
    return isOld;
  }

  /** Appends a row, and stops an import that has outgrown the limits before it reads the rest. */
  addRow(rows: Fields[], row: Fields): void {
    rows.push(row);
    this.#byteCount += JSON.stringify(row).length;
    if (++this.#rowCount <= LIMITS.templateRows && this.#byteCount <= LIMITS.maxDataBytes) return;
    throw new InputError(
      `the import is over the limit of ${LIMITS.templateRows} rows or ${formatBytes(LIMITS.maxDataBytes)}; ` +
        "import one service at a time, or leave out old messages with --since DATE",
    );
  }
}

/** Returns the items that are valid alone, by bisection. It takes one call of `areValid` if all of them are. */
export async function filterValid<Item>(items: Item[], areValid: (items: Item[]) => Promise<boolean>): Promise<Item[]> {
  if (items.length === 0 || (await areValid(items))) return items;
  if (items.length === 1) return [];
  const middle = items.length >> 1;
  return (await filterValid(items.slice(0, middle), areValid)).concat(await filterValid(items.slice(middle), areValid));
}

export function findMostFrequent(values: string[]): string | undefined {
  const groups = [...Map.groupBy(values, (value) => value).values()];
  return groups.sort((first, second) => second.length - first.length)[0]?.[0];
}

/** Returns hexadecimal digits that depend only on `parts`, so that a repeated import gives the same ids. */
export function deriveId(length: number, ...parts: unknown[]): string {
  return hash("sha256", JSON.stringify(parts)).slice(0, length);
}

/** An address for a person whose export has none. */
export function createPlaceholderEmail(name: string): string {
  const words = foldText(name).match(/[a-z\d]+/g);
  return `${words?.join(".") ?? `user${Number.parseInt(deriveId(6, name), 16)}`}@example.com`;
}

export function isTimeZone(name: string | undefined): name is string {
  try {
    return name !== undefined && /^[a-z]/i.test(Temporal.Now.zonedDateTimeISO(name).timeZoneId);
  } catch {
    return false;
  }
}
