import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import type { ResponseOf } from "../../protocol/routes.ts";
import { truncateText } from "../../protocol/text.ts";
import type { EnvironmentDetail } from "../activity/live.ts";
import { callPlatform } from "../api.ts";
import { formatCount, formatNumber } from "../format.ts";
import { useResource } from "../resource.ts";
import { navigate, useQuery, withQuery } from "../router.ts";
import { getQualifiedName, getTablePath, parseWhere, withWhere } from "../tables/location.ts";
import { useNameLoader } from "../tables/name-loader.ts";
import { listReferences, Names } from "../tables/names.tsx";
import { RowGrid, type TableScope } from "../tables/row-grid.tsx";
import { RowView } from "../tables/row-view.tsx";
import { Empty, Loaded, Section } from "../ui/layout.tsx";
import { SearchFilter } from "../ui/lists.tsx";
import { CursorPager, PAGE_SIZE } from "../ui/paging.tsx";
import { formatValue } from "../ui/value.tsx";

type Table = ResponseOf<"listTables">["tables"][number];

/** An environment's current rows, table by table. */
export function TableBrowser({ environment }: { environment: EnvironmentDetail }): VNode {
  const { environmentId: id, revision, services } = environment;
  const { table: requestedTable, row: rowKey } = useQuery();
  const resource = useResource(() => callPlatform("listTables", { params: { id } }), [revision]);
  const names = useNameLoader({ envId: id, revision });
  const getLabel = (table: Table): string => (services.length > 1 ? getQualifiedName(table) : table.name);
  return (
    <Loaded resource={resource}>
      {({ tables }) => {
        const ordered = tables.toSorted((one, other) => Number(!one.rowCount) - Number(!other.rowCount));
        const selected = ordered.find((table) => getQualifiedName(table) === requestedTable) ?? (ordered[0] as Table);
        const props = { environment, scope: { table: selected, tables, names } };
        return (
          <div class="browser">
            <nav class="card" aria-label="Tables">
              {ordered.map((table) => (
                <a
                  key={getQualifiedName(table)}
                  href={getTablePath(table)}
                  aria-current={table === selected ? "page" : undefined}
                >
                  <code class={table.rowCount ? undefined : "muted"}>{getLabel(table)}</code>
                  <span class="muted">{formatNumber(table.rowCount)}</span>
                </a>
              ))}
            </nav>
            {rowKey ? (
              <RowView key={getQualifiedName(selected) + rowKey} {...props} rowKey={rowKey} />
            ) : (
              <Rows
                key={getQualifiedName(selected)}
                {...props}
                title={getLabel(selected)}
                rowCount={selected.rowCount}
              />
            )}
          </div>
        );
      }}
    </Loaded>
  );
}

interface RowsProps {
  environment: EnvironmentDetail;
  scope: TableScope;
  title: string;
  rowCount: number;
}

function Rows({ environment, scope, title, rowCount }: RowsProps): VNode {
  const { cursor, sort, search, where } = useQuery();
  const params = { id: environment.environmentId, name: getQualifiedName(scope.table) };
  const resource = useResource(
    () => callPlatform("getTable", { params, query: { cursor, sort, search, where, limit: PAGE_SIZE } }),
    [cursor, sort, search, where, environment.revision],
  );
  // A reset or a deletion can remove all rows after the cursor.
  useEffect(() => {
    if (cursor && resource.data?.rows.length === 0) navigate(withQuery({ cursor: null }), { replace: true });
  }, [resource.data]);
  const matchCount = resource.data?.matchCount;
  const aside = (
    <>
      <span class="muted tally">
        {matchCount !== undefined && `${formatNumber(matchCount)} of `}
        {formatCount(rowCount, "row")}
      </span>
      <ActiveFilters scope={scope} />
      <SearchFilter label="Filter rows" />
    </>
  );
  return (
    <Section title={title} aside={aside}>
      <Loaded resource={resource}>
        {({ rows, nextCursor }) => (
          <>
            {rows.length > 0 ? (
              <RowGrid scope={scope} rows={rows} />
            ) : (
              <Empty>{rowCount > 0 ? "No row matches." : "No rows."}</Empty>
            )}
            <CursorPager nextCursor={nextCursor} />
          </>
        )}
      </Loaded>
    </Section>
  );
}

function ActiveFilters({ scope: { table, names } }: { scope: TableScope }): VNode {
  const filters = Object.entries(parseWhere(useQuery().where));
  return (
    <>
      {filters.map(([column, value]) => (
        <span key={column} class="chip filter">
          {column} = {truncateText(formatValue(value), 40)}{" "}
          <Names loader={names} references={listReferences(table, column, value)} />
          <a
            href={withWhere(Object.fromEntries(filters.filter(([other]) => other !== column)))}
            aria-label={`Remove the filter on ${column}`}
          >
            ×
          </a>
        </span>
      ))}
    </>
  );
}
