import type { VNode } from "preact";
import { useContext, useLayoutEffect, useState } from "preact/hooks";
import { formatNumber } from "../format.ts";
import { LocationContext, navigate, useQuery, withQuery } from "../router.ts";

export const PAGE_SIZE = 50;

interface Slice<Item> {
  shown: Item[];
  pager: VNode | false;
}

/** One page of a fully loaded list, with the page's number in the URL. */
export function usePageInUrl<Item>(items: Item[]): Slice<Item> {
  const page = Math.trunc(Number(useQuery().page)) || 1;
  return getPage(items, PAGE_SIZE, page - 1, (to) => navigate(withQuery({ page: to > 0 ? to + 1 : null })));
}

/**
 * One page of one of a view's many lists. A navigation that selects the item `target` shows its page.
 * Until the user changes the page, a list that `follows` shows its last.
 */
export function usePage<Item>(items: Item[], size: number, target = -1, follows = false): Slice<Item> {
  const address = useContext(LocationContext);
  const [turned, setTurned] = useState<{ page: number; at?: URL }>();
  const pointed = target >= 0 && turned?.at !== address;
  const page = pointed ? Math.floor(target / size) : (turned?.page ?? (follows ? items.length : 0));
  // The page stays when the next navigation selects an item of another list.
  useLayoutEffect(() => {
    if (pointed) setTurned({ page });
  }, [pointed, page]);
  return getPage(items, size, page, (to) => setTurned({ page: to, at: address }));
}

function getPage<Item>(
  items: Item[],
  size: number,
  requestedPage: number,
  setPageIndex: (page: number) => void,
): Slice<Item> {
  const last = Math.ceil(items.length / size) - 1;
  const page = Math.max(0, Math.min(requestedPage, last));
  const shown = items.slice(page * size, (page + 1) * size);
  const pager = last > 0 && (
    <Pager
      range={`${formatNumber(page * size + 1)}–${formatNumber(page * size + shown.length)} of ${formatNumber(items.length)}`}
      previous={page > 0 && (() => setPageIndex(page - 1))}
      next={page < last && (() => setPageIndex(page + 1))}
    />
  );
  return { shown, pager };
}

/** The server's cursors lead only forward, so the previous cursors are stored here. */
const previousCursors = new Map<string, string | undefined>();

/** Pages a list that the server pages, with the cursor in the URL. */
export function CursorPager({ nextCursor }: { nextCursor: string | null }): VNode | null {
  const { cursor } = useQuery();
  if (!cursor && !nextCursor) return null;
  const forward = (to: string): void => {
    if (to !== cursor) previousCursors.set(to, cursor);
    navigate(withQuery({ cursor: to }));
  };
  return (
    <Pager
      back={cursor && !previousCursors.has(cursor) ? "First" : "Previous"}
      previous={!!cursor && (() => navigate(withQuery({ cursor: previousCursors.get(cursor) })))}
      next={!!nextCursor && (() => forward(nextCursor))}
    />
  );
}

type PageButton = (() => void) | false;

export function Pager(props: {
  range?: string;
  back?: string;
  forward?: string;
  previous: PageButton;
  next: PageButton;
}): VNode {
  // `aria-disabled` leaves the focus on a button that has reached the end, where `disabled` would drop it.
  const button = (label: string, setPageIndex: PageButton): VNode => (
    <button
      type="button"
      aria-disabled={!setPageIndex}
      onClick={({ currentTarget }) => {
        if (!setPageIndex) return;
        setPageIndex();
        const list = currentTarget.closest(".pager")?.parentElement;
        if (list && list.getBoundingClientRect().top < 0) list.scrollIntoView();
      }}
    >
      {label}
    </button>
  );
  return (
    <div class="pager">
      <span>{props.range}</span>
      {button(props.back ?? "Previous", props.previous)}
      {button(props.forward ?? "Next", props.next)}
    </div>
  );
}
