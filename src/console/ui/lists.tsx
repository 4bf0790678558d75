import type { ComponentChildren, VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { useDebouncedValue } from "../resource.ts";
import { navigate, useQuery, withQuery } from "../router.ts";
import { Empty } from "./layout.tsx";
import { usePageInUrl } from "./paging.tsx";

/** `main` takes the spare width, and a `minor` column is left out on a phone. */
type Column<Item> = [title: string, cell: (item: Item) => ComponentChildren, classes?: string];

interface ListProps<Item> {
  items: Item[];
  getKey: (item: Item) => string;
  columns: Column<Item>[];
  empty: ComponentChildren;
}

export function List<Item>({ items, getKey, columns, empty }: ListProps<Item>): VNode {
  if (items.length === 0) return <Empty>{empty}</Empty>;
  return (
    <div class="card flush">
      <table class="list">
        <thead>
          <tr>
            {columns.map(([title, , classes]) => (
              <th key={title} class={classes}>
                {title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {items.map((item) => (
            <tr key={getKey(item)}>
              {columns.map(([title, cell, classes]) => (
                <td key={title} class={classes}>
                  {cell(item)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

/** A list that is paged in the browser. */
export function PagedList<Item>(props: ListProps<Item>): VNode {
  const { shown, pager } = usePageInUrl(props.items);
  return (
    <>
      <List {...props} items={shown} />
      {pager}
    </>
  );
}

/** Filters are stored in the URL. Changing one returns to the first page. */
function setFilter(name: string, value: string): void {
  navigate(withQuery({ [name]: value, page: null, cursor: null }), { replace: true });
}

interface SelectFilterProps {
  /** The query parameter. */
  name: string;
  label?: string;
  all: string;
  options: Record<string, string>;
}

export function SelectFilter(props: SelectFilterProps): VNode {
  const { name, label = name, all, options } = props;
  const selected = useQuery()[name] ?? "";
  // The URL may have a value that is not among the options, such as a deleted suite's id.
  const entries = new Map([["", all], ...Object.entries(options)]);
  if (!entries.has(selected)) entries.set(selected, selected);
  return (
    <select
      aria-label={`Filter by ${label}`}
      value={selected}
      onChange={(event) => setFilter(name, event.currentTarget.value)}
    >
      {Array.from(entries, ([value, text]) => (
        <option key={value} value={value}>
          {text}
        </option>
      ))}
    </select>
  );
}

export function SearchFilter({ label, name = "search" }: { label: string; name?: string }): VNode {
  const search = useQuery()[name] ?? "";
  const [typed, setTyped] = useState(search);
  const settled = useDebouncedValue(typed.trim(), 150);
  useEffect(() => {
    if (settled !== search.trim()) setFilter(name, settled);
  }, [settled]);
  useEffect(() => {
    if (search.trim() !== settled) setTyped(search);
  }, [search]);
  return <SearchBox label={label} value={typed} onInput={setTyped} />;
}

export function SearchBox(props: { label: string; value: string; onInput: (value: string) => void }): VNode {
  return (
    <input
      type="search"
      aria-label={props.label}
      placeholder={props.label}
      maxLength={300}
      value={props.value}
      onInput={(event) => props.onInput(event.currentTarget.value)}
    />
  );
}
