import { Fragment, type VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { ViewResponse } from "../../protocol/views.ts";
import { containsWords, formatNumber } from "../format.ts";
import { SearchBox } from "../ui/lists.tsx";
import { LinkView } from "./parts.tsx";

const MIN_FILTERED_ENTRIES = 25;
const MAX_SHOWN_ENTRIES = 250;

export function Sidebar({
  view: { workspace, sidebar, section },
  label,
}: {
  view: ViewResponse;
  label: string;
}): VNode {
  const [search, setSearch] = useState("");
  const matches = sidebar.filter((entry) => containsWords(search, entry.label));
  const shown = matches.filter(({ mark, to }, index) => index < MAX_SHOWN_ENTRIES || mark || to.section === section);
  const list = useRef<HTMLUListElement>(null);
  useLayoutEffect(() => scrollToCurrent(list.current as HTMLElement), [section]);
  return (
    <nav class="sidebar" aria-label={label}>
      <h3>{workspace ?? label}</h3>
      {(sidebar.length > MIN_FILTERED_ENTRIES || search) && (
        <SearchBox label="Find" value={search} onInput={setSearch} />
      )}
      <ul ref={list}>
        {shown.map((entry, index) => (
          <Fragment key={JSON.stringify(entry.to)}>
            {entry.group && entry.group !== shown[index - 1]?.group && <li class="sidebar-group">{entry.group}</li>}
            <li style={{ "--depth": String(entry.depth ?? 0) }}>
              <LinkView link={entry} isCurrent={entry.to.section === section && entry.to.item === undefined}>
                {!!entry.count && <b>{formatNumber(entry.count)}</b>}
              </LinkView>
            </li>
          </Fragment>
        ))}
        {matches.length > shown.length && (
          <li class="sidebar-group">and {formatNumber(matches.length - shown.length)} more</li>
        )}
      </ul>
    </nav>
  );
}

/** Centres the current entry if it is out of view. `scrollIntoView` would scroll the page too. */
function scrollToCurrent(list: HTMLElement): void {
  const entry = list.querySelector("[aria-current]")?.getBoundingClientRect();
  const { top, right, bottom, left, width, height } = list.getBoundingClientRect();
  if (!entry || (entry.top >= top && entry.bottom <= bottom && entry.left >= left && entry.right <= right)) return;
  list.scrollBy(entry.left - left - (width - entry.width) / 2, entry.top - top - (height - entry.height) / 2);
}
