import type { VNode } from "preact";
import type { ColumnShape, Row, TableShape } from "../../protocol/diff.ts";
import { truncateText } from "../../protocol/text.ts";
import { useQuery, withQuery } from "../router.ts";
import { formatValue, Value } from "../ui/value.tsx";
import { getKey, getTablePath } from "./location.ts";
import type { NameLoader } from "./name-loader.ts";
import { listKeyReferences, listReferences, Names } from "./names.tsx";

const MAX_CELL_LENGTH = 60;

/** What the parts of the table browser share. */
export interface TableScope {
  table: TableShape;
  /** All tables of the environment. */
  tables: TableShape[];
  names: NameLoader;
}

export function getRowLabel({ label, primaryKey }: TableShape, row: Row): string {
  const values = label && row[label] ? [row[label]] : primaryKey.map((column) => row[column]);
  return truncateText(values.map(formatValue).join(" · "), 200);
}

export function RowGrid({ scope, rows }: { scope: TableScope; rows: Row[] }): VNode {
  const { table, names } = scope;
  const { columns, primaryKey, label } = table;
  // Vendors' tables are wide and mostly null, so the columns that distinguish rows come first.
  const getRank = ({ name, type }: ColumnShape): number => {
    if (primaryKey.includes(name)) return 0;
    if (rows.every((row) => row[name] === null)) return 3;
    return type === "timestamp" ? 2 : 1;
  };
  const pinned = columns.find(({ name }) => name === label);
  const ordered = columns.filter((column) => column !== pinned).sort((a, b) => getRank(a) - getRank(b));
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the arrow keys scroll it once it has the focus
    <div class="card flush grid" tabIndex={0}>
      <table>
        <thead>
          <tr>
            {pinned ? <ColumnHeading table={table} column={pinned} /> : <th>row</th>}
            {ordered.map((column) => (
              <ColumnHeading key={column.name} table={table} column={column} />
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => {
            const key = JSON.stringify(getKey(table, row));
            const keyReferences = pinned ? [] : listKeyReferences(table, row);
            return (
              <tr key={key}>
                <th scope="row">
                  <a href={withQuery({ row: key })} title={getRowLabel(table, row)}>
                    <Names loader={names} references={keyReferences} />
                    <bdi>{getRowLabel(table, row)}</bdi>
                  </a>
                </th>
                {ordered.map(({ name }) => (
                  <td key={name}>
                    <CellValue scope={scope} column={name} value={row[name]} maxLength={MAX_CELL_LENGTH} />
                  </td>
                ))}
              </tr>
            );
          })}
        </tbody>
      </table>
    </div>
  );
}

/** A click sorts in ascending order, a second in descending order, and a third by the primary key again. */
function ColumnHeading({ table, column: { name, type } }: { table: TableShape; column: ColumnShape }): VNode {
  const { sort } = useQuery();
  const direction = sort === name ? "ascending" : sort === `-${name}` ? "descending" : undefined;
  const nextSort = { ascending: `-${name}`, descending: null, none: name }[direction ?? "none"];
  return (
    <th aria-sort={direction}>
      <a href={withQuery({ sort: nextSort, cursor: null })}>{name}</a>{" "}
      <span class="muted">{table.primaryKey.includes(name) ? "key" : type}</span>
    </th>
  );
}

/** A value, with a link to each row that it refers to. */
export function CellValue({
  scope: { table, tables, names },
  column,
  value,
  maxLength,
}: {
  scope: TableScope;
  column: string;
  value: unknown;
  maxLength?: number;
}): VNode {
  const getPath = ({ table: name, id }: { table: string; id: string }): string => {
    const target = tables.find((other) => other.service === table.service && other.name === name) as TableShape;
    return getTablePath(target, { key: { [target.primaryKey[0] as string]: id } });
  };
  return (
    <div class="cell">
      <Value value={value} most={maxLength} />
      <Names loader={names} references={listReferences(table, column, value)} getPath={getPath} />
    </div>
  );
}
