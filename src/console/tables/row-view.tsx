import type { VNode } from "preact";
import type { Row } from "../../protocol/diff.ts";
import type { EnvironmentDetail } from "../activity/live.ts";
import { callPlatform } from "../api.ts";
import { useResource } from "../resource.ts";
import { useQuery, withQuery } from "../router.ts";
import { Empty, Loaded, Section } from "../ui/layout.tsx";
import { getQualifiedName, getTablePath, parseWhere, withWhere } from "./location.ts";
import { CellValue, getRowLabel, type TableScope } from "./row-grid.tsx";

const MAX_FILTER_LENGTH = 300;

/** All columns of the row whose primary key is the JSON object `rowKey`, and the tables that refer to it. */
export function RowView({
  scope,
  environment,
  rowKey,
}: {
  scope: TableScope;
  environment: EnvironmentDetail;
  rowKey: string;
}): VNode {
  const params = { id: environment.environmentId, name: getQualifiedName(scope.table) };
  const resource = useResource(
    () => callPlatform("getTable", { params, query: { where: rowKey, limit: 1 } }),
    [rowKey, environment.revision],
  );
  const [row] = resource.data?.rows ?? [];
  const backLink = <a href={withQuery({ row: null })}>Back to {scope.table.name}</a>;
  return (
    <Section title={row ? getRowLabel(scope.table, row) : scope.table.name} aside={backLink}>
      <Loaded resource={resource}>
        {() => (row ? <RowColumns scope={scope} row={row} /> : <Empty>This row does not exist.</Empty>)}
      </Loaded>
    </Section>
  );
}

function RowColumns({ scope, row }: { scope: TableScope; row: Row }): VNode {
  const { table, tables } = scope;
  const where = parseWhere(useQuery().where);
  const referringLinks = tables.flatMap((other) =>
    other.columns.flatMap(({ name, references }) => {
      if (other.service !== table.service || references?.table !== table.name) return [];
      const href = getTablePath(other, { where: { [name]: row[references.column] } });
      return <a key={href} href={href}>{`${other.name}.${name}`}</a>;
    }),
  );
  const ordered = table.columns.toSorted((a, b) => Number(row[a.name] === null) - Number(row[b.name] === null));
  return (
    <>
      <dl class="card flush row-columns">
        {ordered.map(({ name, type }) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>
              <CellValue scope={scope} column={name} value={row[name]} />
              {type !== "json" && type !== "file" && String(row[name]).length <= MAX_FILTER_LENGTH && (
                <a
                  class="filter-link"
                  href={withWhere({ ...where, [name]: row[name] })}
                  aria-label={`Filter by ${name}`}
                >
                  Filter
                </a>
              )}
            </dd>
          </div>
        ))}
      </dl>
      {referringLinks.length > 0 && (
        <p class="referring">
          <span class="muted">Referenced by</span> {referringLinks}
        </p>
      )}
    </>
  );
}
