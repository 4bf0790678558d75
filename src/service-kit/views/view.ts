import type { ViewFile, ViewIcon, ViewLocation, ViewScreen } from "../../protocol/views.ts";
import { ServiceError } from "../errors.ts";
import type { ServiceContext } from "../service.ts";
import { fromTimestamp } from "../time.ts";
import type { ChangeMarks } from "./change-marks.ts";

/** A read-only view of a service, as one user sees it. The console renders the result of `render`. */
export interface View {
  /** A SELECT of all users, with the columns `id`, `name`, `email` and `isActive`. Active users can be the viewer. */
  usersSql: string;
  /**
   * @param location Each absent part has a default. Throw a `ServiceError` for a part that the viewer cannot see:
   *   `render` is then called again without it.
   */
  render(context: ViewContext, location: ViewLocation): ViewScreen;
}

/** `userId` is the viewer's id, and `store` rejects writes. */
export interface ViewContext extends ServiceContext {
  marks: ChangeMarks;
  /** The requested page of the content, and of the detail panel's messages. */
  page: ViewPage;
  detailPage: ViewPage;
  /** Returns the name of the user with this id or e-mail address, or else the argument. */
  getUserName(idOrEmail: string | null): string;
}

/** The maximum length of a sidebar's list. */
export const MAX_SIDEBAR_ENTRIES = 2000;

const PAGE_SIZE = 50;

export class ViewPage {
  readonly size = PAGE_SIZE;
  readonly offset: number;
  /** Set by `take` and `slice`. */
  hasNext = false;

  /** @param number Starts at 1. */
  constructor(number: number) {
    this.offset = (number - 1) * PAGE_SIZE;
  }

  /** The `LIMIT` clause of a query whose rows are passed to `take`. */
  get sql(): string {
    return `LIMIT ${this.size + 1} OFFSET ${this.offset}`;
  }

  /** Returns the page from `items` that start at `offset`. */
  take<Item>(items: Item[]): Item[] {
    this.hasNext = items.length > this.size;
    return items.slice(0, this.size);
  }

  /** Returns the page from a whole list, which is read no further than necessary. */
  slice<Item>(items: Iterable<Item>): Item[] {
    const remaining = Iterator.from(items).drop(this.offset);
    return this.take(remaining.take(this.size + 1).toArray());
  }
}

/** Returns `value`. Throws a `ServiceError` if it is undefined. */
export function requireVisible<Value>(value: Value | undefined): Value {
  if (value === undefined) throw new ServiceError(404, "not_found");
  return value;
}

/** Returns the one of `choices` whose `getId` equals `id`, or the first if `id` is undefined. */
export function selectChoice<Choice>(
  choices: Choice[],
  id: string | undefined,
  getId: (choice: Choice) => string,
): Choice | undefined {
  return id === undefined ? choices[0] : requireVisible(choices.find((choice) => getId(choice) === id));
}

/** The part of a screen that stands for a service with nothing to show. */
export function createEmptyScreen(title: string): ViewScreen {
  return { sidebar: [], title, content: { layout: "list", items: [] } };
}

export const toTime = (timestamp: string | null | undefined): number | undefined =>
  timestamp ? fromTimestamp(timestamp) : undefined;

/** Describes the stored file `sha256`, which is null if a template lacks its bytes. */
export function describeFile(
  context: ServiceContext,
  name: string,
  sha256: string | null,
  canDownload = true,
): ViewFile {
  const { size, text } = (sha256 === null ? undefined : context.getFile(sha256)) ?? {};
  const isAvailable = canDownload && size !== undefined;
  return { name, size, text, sha256: isAvailable ? sha256 : undefined, canDownload: isAvailable };
}

const FILE_ICONS: [pattern: RegExp, icon: ViewIcon][] = [
  [/\.(png|jpe?g|gif|webp|svg)$/i, { name: "image", color: "#d9534f" }],
  [/\.(csv|tsv|xlsx?|ods)$/i, { name: "spreadsheet", color: "#1e9e5a" }],
  [/\.pdf$/i, { name: "document", color: "#d9534f" }],
  [/\.(txt|md|docx?|odt|rtf)$/i, { name: "document", color: "#4285f4" }],
];

export function getFileIcon(name: string): ViewIcon {
  return FILE_ICONS.find(([pattern]) => pattern.test(name))?.[1] ?? { name: "file" };
}

export const formatCount = (count: number, noun: string, plural = `${noun}s`): string =>
  `${count} ${count === 1 ? noun : plural}`;
