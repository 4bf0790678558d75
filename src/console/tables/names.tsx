import type { VNode } from "preact";
import type { Row, TableShape } from "../../protocol/diff.ts";
import { truncateText } from "../../protocol/text.ts";
import type { RowReference } from "../../protocol/views.ts";
import { useResource } from "../resource.ts";
import { type NameLoader, type NameSource, useNameLoader } from "./name-loader.ts";

const MAX_NAME_LENGTH = 40;
const MAX_NAMED_IDS = 20;
const MAX_ID_LENGTH = 300;

/** A column with such a name and no foreign key may hold ids of any table. Short values would match by chance. */
const ID_COLUMN = /(_id|Id)s?$/;
const MIN_UNDECLARED_ID_LENGTH = 4;

/** Returns the rows that `value` refers to, as the value of `column`. It may be one id or a list. */
export function listReferences(
  { service, columns, parents, primaryKey }: TableShape,
  column: string,
  value: unknown,
): RowReference[] {
  const table = columns.find(({ name }) => name === column)?.references?.table ?? parents?.[column];
  if (!table && (!ID_COLUMN.test(column) || primaryKey.join() === column)) return [];
  const minLength = table ? 1 : MIN_UNDECLARED_ID_LENGTH;
  const ids = [value]
    .flat()
    .filter((id): id is string => typeof id === "string" && id.length >= minLength && id.length <= MAX_ID_LENGTH);
  return ids.slice(0, MAX_NAMED_IDS).map((id) => ({ service, table, id }));
}

/** Returns the rows that the primary key of `row` refers to, as that of a link table does. */
export function listKeyReferences(table: TableShape, row: Row): RowReference[] {
  return table.primaryKey.flatMap((column) => listReferences(table, column, row[column]));
}

interface NamesProps {
  loader: NameLoader;
  references: RowReference[];
  /** Returns the URL of a row. Without it, names are not links. */
  getPath?: (reference: RowReference & { table: string }) => string;
}

/** The names of referenced rows. An id whose name cannot be found stays without one. */
export function Names(props: NamesProps): VNode | null {
  return props.references.length > 0 ? <LoadedNames key={JSON.stringify(props.references)} {...props} /> : null;
}

function LoadedNames({ loader, references, getPath }: NamesProps): VNode {
  const { data: rows = [] } = useResource(
    () => Promise.all(references.map((reference) => loader.load(reference))),
    [loader],
  );
  return (
    <>
      {references.map((reference, index) => {
        const row = rows[index];
        if (!row || !(row.name || getPath)) return null;
        const name = <bdi>{truncateText(row.name || row.table, MAX_NAME_LENGTH)}</bdi>;
        const Element = getPath ? "a" : "span";
        return (
          <Element
            key={reference.id}
            class="row-name"
            href={getPath?.({ ...reference, table: row.table })}
            title={row.name ?? undefined}
          >
            {name}
          </Element>
        );
      })}
    </>
  );
}

/** A user's id, with their name. */
export function NamedUser({ source, service, userId }: { source: NameSource; service: string; userId: string }): VNode {
  return (
    <span class="named-user">
      {userId} <Names loader={useNameLoader(source)} references={[{ service, isUser: true, id: userId }]} />
    </span>
  );
}
