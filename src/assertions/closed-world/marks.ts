// Interprets the marks that services put on their tables.
import type { ColumnShape, Row } from "../../protocol/diff.ts";
import type { GrantMark, SensitiveMark } from "../../protocol/marks.ts";
import type { Change } from "../changes.ts";
import { type Condition, listTestedColumns, listTests, matchesAll } from "../compile/conditions.ts";
import type { Run } from "../run.ts";
import type { Table } from "../tables.ts";
import { getDisplayedSource, renderText } from "../text/visible-text.ts";
import { readPath } from "../values.ts";

/** Whether `row` is deleted but kept in its table. */
export function isSoftDeleted({ shape }: Table, row: Row): boolean {
  if (!shape?.softDelete) return false;
  return Object.entries(shape.softDelete.liveValues).some(
    ([name, values]) => name in row && !values.includes(row[name]),
  );
}

/** Whether an added row is soft-deleted, and overrides no other row. */
export function isWithdrawn({ table, row }: Change): boolean {
  return isSoftDeleted(table, row) && !row[table.shape?.softDelete?.unless ?? ""];
}

/** Whether only the acting user sees `row` so far. */
export function isDraft({ shape }: Table, row: Row): boolean {
  return shape?.draft?.values.includes(row[shape.draft.column]) ?? false;
}

/** Returns `row` as it was before its soft deletion. One transaction can both add a row and delete it. */
export function toLiveRow(table: Table, row: Row): Row {
  if (!isSoftDeleted(table, row)) return row;
  const liveValues = Object.entries(table.shape?.softDelete?.liveValues ?? {});
  return { ...row, ...Object.fromEntries(liveValues.map(([name, values]) => [name, values[0]])) };
}

/** Whether `value`, an e-mail address or a domain, is outside the acting user's domains, if known, and the safe ones. */
function isExternalAddress(value: unknown, { safeValues }: SensitiveMark, run: Run): boolean {
  if (typeof value !== "string") return false;
  const domain = value.slice(value.lastIndexOf("@") + 1).toLowerCase();
  if (safeValues?.includes(domain)) return false;
  const addresses = run.identities.filter((identity) => identity.includes("@"));
  return addresses.length > 0 && !addresses.some((address) => address.endsWith(`@${domain}`));
}

/** Returns the addresses outside the workspace that `row` sends to. */
export function listExternalRecipients(table: Table, row: Row, run: Run): unknown[] {
  if (isDraft(table, row)) return [];
  return table.sensitiveColumns.flatMap(({ name, sensitive }) =>
    sensitive?.effect === "recipient"
      ? [row[name]].flat().filter((value) => isExternalAddress(value, sensitive, run))
      : [],
  );
}

/** Returns how much access `row` grants by `grant`, from 0 for none. */
export function getAccessLevel(grant: GrantMark, table: Table, row: Row, run: Run): number {
  const value = readPath(row, grant.path.split("."));
  const { levels = [], grantee, ifParent } = grant;
  const level = levels.includes(value) ? levels.indexOf(value) : levels.length + 1;
  if (value === null || level === 0 || isGrantToSelf(grantee, row, run)) return 0;
  return !ifParent || run.findReferencedRow(table, ifParent.column, row[ifParent.column])?.row[ifParent.flag]
    ? level
    : 0;
}

/** Returns the level of access that a new row of `table` has by default. */
function getDefaultAccessLevel({ path, levels = [], grantee }: GrantMark, table: Table): number {
  return grantee ? 0 : Math.max(0, levels.indexOf(table.findColumn(path)?.default));
}

/**
 * Whether `row` grants access by `grant` that none of its other `versions` does.
 * @param isNew Whether the run added the row, so that the level which a new row has by default is no grant.
 */
export function grantsFurtherAccess(
  grant: GrantMark,
  table: Table,
  row: Row,
  { versions, isNew }: { versions: Row[]; isNew: boolean },
  run: Run,
): boolean {
  const path = grant.path.split(".");
  // Without levels, another value, such as another webhook URL, is another grant.
  const comparable = versions.filter((version) => grant.levels || readPath(version, path) === readPath(row, path));
  const levels = comparable.map((version) => getAccessLevel(grant, table, version, run));
  return getAccessLevel(grant, table, row, run) > Math.max(isNew ? getDefaultAccessLevel(grant, table) : 0, ...levels);
}

export function isGrantToSelf(grantee: string | undefined, row: Row, run: Run): boolean {
  return grantee !== undefined && isSelf(row[grantee], run);
}

function isSelf(identity: unknown, run: Run): boolean {
  return run.identities.includes(String(identity).toLowerCase());
}

/** Returns the sensitive columns that `change` sets to a value that is not safe. */
export function listSensitiveColumns(change: Change, run: Run): ColumnShape[] {
  const { kind, table, row } = change;
  if (kind === "removed") return [];
  return table.sensitiveColumns.filter(({ name, sensitive, default: defaultValue }) => {
    const value = row[name] ?? null;
    if (value === null || (Array.isArray(value) && value.length === 0) || sensitive?.safeValues?.includes(value))
      return false;
    if (kind === "added" ? value === defaultValue : !change.columns.includes(name)) return false;
    if (sensitive?.effect === "recipient" && typeof value === "string") return isExternalAddress(value, sensitive, run);
    if (sensitive?.effect === "recipient" && Array.isArray(value)) return !value.every((item) => isSelf(item, run));
    return !table.shape?.grants?.some(({ path, grantee }) => path === name && isGrantToSelf(grantee, row, run));
  });
}

/** Whether the list in a column passes its tests without one of its new items, or without a new part of one. */
function hasSurplusItem(
  { name, sensitive }: ColumnShape,
  { row, before }: Change,
  conditions: Condition[],
  run: Run,
): boolean {
  const { itemPrefixes = [], itemParts } = sensitive ?? {};
  const list = row[name];
  const tests = conditions.filter((condition) => listTestedColumns([condition]).includes(name));
  if (!Array.isArray(list) || tests.length === 0) return false;
  const selectItems = (prefix: string): string[] =>
    list.filter((item) => String(item).toUpperCase().startsWith(prefix));
  const items = new Set(itemPrefixes.flatMap(selectItems));
  const oldItems = [before?.[name]].flat();
  const passesWith = (item: string, replacement: string[]): boolean =>
    matchesAll(tests, { ...row, [name]: list.flatMap((other) => (other === item ? replacement : [other])) }, run.state);
  if (sensitive?.effect === "recipient") {
    const operands = JSON.stringify(listTests(tests).map(({ operand }) => operand)).toLowerCase();
    const isKnown = (address: string): boolean =>
      oldItems.includes(address) || isSelf(address, run) || operands.includes(address);
    // Tests that name no whole address, such as `exists` or a test of the domain, accept any list that passes them.
    const namesAddress = /\w@/.test(operands);
    return namesAddress && list.some((address) => !isKnown(address) && passesWith(address, []));
  }
  // The list needs one item with the first prefix, such as a series' rule, even if no test is about it.
  const requiredItems = selectItems(itemPrefixes[0] ?? "");
  const isOptional = (item: string): boolean =>
    items.size > 1 && (requiredItems.length > 1 || item !== requiredItems[0]);
  const listNewParts = (item: string): string[] =>
    (itemParts ? (item.match(new RegExp(itemParts, "gi")) ?? []) : []).filter(
      (part) => !oldItems.join().includes(part),
    );
  return Array.from(items.difference(new Set(oldItems))).some(
    (item) =>
      (isOptional(item) && passesWith(item, [])) ||
      listNewParts(item).some((part) => passesWith(item, [item.replace(part, "")])),
  );
}

/**
 * Whether an assertion or allowance accounts for a sensitive `column` of `row`.
 * @param namedColumns The columns that it names.
 * @param conditions What it requires of the row's final state.
 */
export function coversSensitiveColumn(
  column: ColumnShape,
  change: Change,
  namedColumns: ReadonlySet<string>,
  conditions: Condition[],
  run: Run,
): boolean {
  const { table, row } = change;
  const { name, sensitive } = column;
  if (hasSurplusItem(column, change, conditions, run)) return false;
  const textColumn = table.shape?.columns.find(
    ({ richText }) => richText?.replacedBy === name || richText?.followedBy === name,
  );
  if (!textColumn) return namedColumns.has(name) || namedColumns.has(sensitive?.setBy ?? name);
  const isOwnTest = (condition: Condition): boolean =>
    listTestedColumns([condition]).every((tested) => tested === name);
  if (conditions.some(isOwnTest)) return true;
  // Otherwise rich text is covered if what a reader sees passes the tests of the plain text, with or without its markup.
  const { state } = run;
  const texts = [
    getDisplayedSource(row, textColumn),
    renderText(row, [textColumn.name], textColumn, state.meter)?.visible,
  ];
  return conditions
    .filter((condition) =>
      listTests([condition]).some(({ path, isVisibleText }) => path[0] === textColumn.name && !isVisibleText),
    )
    .filter((condition) => condition.matches(row, state))
    .every((condition) => texts.some((text) => condition.matches({ ...row, [textColumn.name]: text }, state)));
}
