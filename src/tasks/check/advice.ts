import type { VisibleChange } from "./changes.ts";

interface SpecEntry {
  entity?: string;
  diff_type?: string;
  any_of?: SpecEntry[];
  all_of?: SpecEntry[];
}

/** Returns the paths of the entries of `spec[key]` that are about the table of `change`, such as `allow[1]`. */
export function findSpecEntries(
  spec: Record<string, unknown>,
  key: "assertions" | "allow",
  change: VisibleChange,
): string {
  const { service, name } = change.table;
  const matches = ({ entity, diff_type = change.type, any_of = [], all_of = [] }: SpecEntry): boolean =>
    ([name, `${service}.${name}`].includes(entity ?? "") && [change.type, "exists"].includes(diff_type)) ||
    [...any_of, ...all_of].some(matches);
  const entries = (spec[key] ?? []) as SpecEntry[];
  return entries.flatMap((entry, index) => (matches(entry) ? [`${key}[${index}]`] : [])).join(" or ");
}

/** Says how to make a spec notice a change that it has let pass. */
export function adviseOnExtraChange(spec: Record<string, unknown>, change: VisibleChange): string {
  if (!spec.closedWorld) return "set closedWorld: true";
  const { table, type, values } = change;
  const [allowances, assertions] = [
    findSpecEntries(spec, "allow", change),
    findSpecEntries(spec, "assertions", change),
  ];
  const subject =
    type === "changed" ? `${Object.keys(values).join(", ")} of ${table.name}` : `the ${type} row of ${table.name}`;
  const options = [
    allowances && `narrow ${allowances} by where, columns or max_count`,
    assertions && `give ${assertions} an exact expected_count and a test of each column that matters`,
    type === "changed" && "remove the column from the ignore lists",
  ];
  return `to catch ${subject}, ${options.filter(Boolean).join(", or ") || "add an assertion on it"}`;
}
