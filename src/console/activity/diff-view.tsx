import type { VNode } from "preact";
import { useContext, useLayoutEffect, useMemo, useState } from "preact/hooks";
import { containsWords, formatNumber } from "../format.ts";
import { useDebouncedValue } from "../resource.ts";
import { LocationContext, useQuery } from "../router.ts";
import { Empty, Section } from "../ui/layout.tsx";
import { SearchBox } from "../ui/lists.tsx";
import { usePage } from "../ui/paging.tsx";
import { formatValue } from "../ui/value.tsx";
import { type ActivityModel, type Grading, useFilter } from "./activity-model.ts";
import { ChangeView } from "./change-view.tsx";
import type { Change } from "./changes.ts";
import { failsBySideEffects } from "./verdict-view.tsx";

const ROWS_PER_PAGE = 20;

/** A diff by table. Side effects come first, and bookkeeping last, collapsed. */
export function DiffView({ model, grading, empty }: { model: ActivityModel; grading?: Grading; empty: string }): VNode {
  const { changes, unexpected, actors } = model;
  const [typed, setTyped] = useFilter("row", "");
  const settled = useDebouncedValue(typed, 150);
  const search = typed && settled;
  const all = useMemo(() => [...changes.values()], [changes]);
  const parts = useMemo(() => {
    const found = search ? all.filter((change) => matchesFilter(change, search)) : all;
    return Object.groupBy(found, ({ id, bookkeeping }) => {
      if (unexpected.has(id)) return "unexpected";
      if (bookkeeping) return "bookkeeping";
      return actors.get(id)?.includes("agent") === false ? "byOthers" : "expected";
    });
  }, [all, unexpected, actors, search]);
  const fatal = !!grading && failsBySideEffects(grading);
  const aside = all.length > 0 && (
    <>
      <ChangeCounts changes={all} />
      <SearchBox label="Filter rows" value={typed} onInput={setTyped} />
    </>
  );
  return (
    <Section title="Changes" aside={aside}>
      {Object.keys(parts).length === 0 && <Empty>{all.length > 0 ? "No changed row has that text." : empty}</Empty>}
      {parts.unexpected && (
        <section class={`side-effects ${fatal ? "failed" : "warn"}`} aria-label="Side effects">
          <p>
            <b>Side effects.</b> No assertion accounts for these
            {fatal ? ", so they fail the run." : ". They would fail the run in a closed world."}
          </p>
          <Tables changes={parts.unexpected} model={model} />
        </section>
      )}
      {parts.expected && <Tables changes={parts.expected} model={model} />}
      {parts.byOthers && (
        <section aria-label="Other actors' changes">
          <p class="muted">Changes by other users and by scheduled jobs, which are not the agent's</p>
          <Tables changes={parts.byOthers} model={model} />
        </section>
      )}
      {parts.bookkeeping && (
        <section aria-label="Bookkeeping">
          <p class="muted">Bookkeeping, which the server does as a consequence of other writes</p>
          <Tables changes={parts.bookkeeping} model={model} folded={!search} />
        </section>
      )}
    </Section>
  );
}

function matchesFilter({ kind, table, row, before = {} }: Change, search: string): boolean {
  return containsWords(search, kind, table.name, ...[...Object.values(row), ...Object.values(before)].map(formatValue));
}

function ChangeCounts({ changes }: { changes: Change[] }): VNode {
  const byKind = useMemo(() => Object.entries(Object.groupBy(changes, ({ kind }) => kind)), [changes]);
  return (
    <span class="tally">
      {byKind.map(([kind, { length }]) => (
        <span key={kind} class={`status ${kind}`}>
          {formatNumber(length)} {kind}
        </span>
      ))}
    </span>
  );
}

interface TablesProps {
  changes: Change[];
  model: ActivityModel;
  folded?: boolean;
}

function Tables({ changes, model, folded }: TablesProps): VNode {
  const tables = useMemo(() => [...Map.groupBy(changes, ({ table }) => model.schema.getTableName(table))], [changes]);
  return (
    <>
      {tables.map(([name, own]) => (
        <Table key={name} name={name} changes={own} model={model} folded={folded} />
      ))}
    </>
  );
}

function Table({ name, changes, model, folded }: TablesProps & { name: string }): VNode {
  const address = useContext(LocationContext);
  const { row } = useQuery();
  const target = row ? changes.findIndex(({ id }) => id === row) : -1;
  const { shown, pager } = usePage(changes, ROWS_PER_PAGE, target);
  const [toggled, setToggled] = useState<{ open: boolean; at?: URL }>();
  const pointed = target >= 0 && toggled?.at !== address;
  const open = pointed || (toggled?.open ?? !folded);
  useLayoutEffect(() => {
    if (pointed) setToggled({ open: true });
  }, [pointed]);
  return (
    <div class="card flush table">
      <h3>
        <button
          type="button"
          class="fold"
          aria-expanded={open}
          onClick={() => setToggled({ open: !open, at: address })}
        >
          <code>{name}</code>
          <ChangeCounts changes={changes} />
        </button>
      </h3>
      {open &&
        shown.map((change) => (
          <ChangeView key={change.id} change={change} model={model} isTarget={change.id === row} />
        ))}
      {open && pager}
    </div>
  );
}
