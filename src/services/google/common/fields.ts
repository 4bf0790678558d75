// Partial responses: the `fields` parameter, such as `items(id,start/dateTime),nextPageToken`.
import type { ServiceError } from "../../../service-kit/errors.ts";
import { createGoogleError, locateParameter } from "./errors.ts";

/** Maps each selected field to its selected subfields. An empty selection selects the whole value. */
export type Selection = Map<string, Selection>;

const MAX_CHARACTERS = 2000;

const knownSelections = new Map<string, Selection>();

/**
 * Returns the parts of `resource` that `fields` selects. Throws 400 for a syntax error or an unknown field.
 *
 * @param knownFields - The selectable fields in the same syntax, as a constant. Any subfield of a name without
 * parentheses is accepted. If it is omitted, names are not checked.
 */
export function selectFields(resource: object, fields: string, knownFields?: string): unknown {
  if (fields.length > MAX_CHARACTERS) throw createSelectionError(`of more than ${MAX_CHARACTERS} characters`);
  const selection = parseSelection(fields);
  if (knownFields) checkSelection(selection, knownSelections.getOrInsertComputed(knownFields, parseSelection));
  return applySelection(resource, selection);
}

function createSelectionError(subject: string): ServiceError {
  return createGoogleError(400, "invalidParameter", `Invalid field selection ${subject}`, locateParameter("fields"));
}

export function parseSelection(text: string): Selection {
  const tokens = (text.match(/[,()/]|[^\s,()/]+/g) ?? []).reverse();
  const acceptToken = (token: string): boolean => tokens.at(-1) === token && tokens.pop() === token;
  const parseField = (parent: Selection): void => {
    const name = tokens.pop() ?? ",";
    if (",()/".includes(name)) throw createSelectionError(text);
    const previous = parent.get(name);
    // If the whole field is already selected, its subfields are parsed and discarded.
    const children: Selection = previous?.size ? previous : new Map();
    if (!previous) parent.set(name, children);
    if (acceptToken("/")) parseField(children);
    else if (!acceptToken("(")) children.clear();
    else if (!parseList(children) || !acceptToken(")")) throw createSelectionError(text);
  };
  const parseList = (parent: Selection): Selection => {
    do parseField(parent);
    while (acceptToken(","));
    return parent;
  };
  const selection = parseList(new Map());
  if (tokens.length > 0) throw createSelectionError(text);
  return selection;
}

function checkSelection(selection: Selection, known: Selection): void {
  if (known.size === 0) return;
  for (const [name, children] of selection) {
    const knownChildren = known.get(name);
    if (knownChildren) checkSelection(children, knownChildren);
    else if (name !== "*") throw createSelectionError(name);
  }
}

function applySelection(value: unknown, selection: Selection): unknown {
  if (selection.size === 0) return value;
  if (Array.isArray(value)) return value.map((item) => applySelection(item, selection));
  if (typeof value !== "object" || value === null) return undefined;
  const entries: [string, unknown][] = [];
  for (const [name, field] of Object.entries(value)) {
    const children = selection.get(name) ?? selection.get("*");
    if (children) entries.push([name, applySelection(field, children)]);
  }
  return Object.fromEntries(entries);
}
