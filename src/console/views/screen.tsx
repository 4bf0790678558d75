import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import type { ServiceManifest } from "../../protocol/manifest.ts";
import type { ViewContent, ViewDetail, ViewResponse } from "../../protocol/views.ts";
import { navigate, useQuery, withQuery } from "../router.ts";
import { Pager } from "../ui/paging.tsx";
import { Agenda } from "./agenda.tsx";
import { CellGrid } from "./cell-grid.tsx";
import { FilePreview } from "./file-preview.tsx";
import { Icon } from "./icons.tsx";
import { ItemList } from "./item-list.tsx";
import { Messages } from "./messages.tsx";
import { LinkView, MarkBadge, RichTextView, Tags, Time } from "./parts.tsx";
import { Sidebar } from "./sidebar.tsx";

export const parsePageNumber = (text: string | undefined): number => Math.max(1, Math.trunc(Number(text)) || 1);

/** The three panes of every view: a sidebar, the content, and the detail panel of an open item. */
export function Screen({
  view,
  manifest,
  page,
}: {
  view: ViewResponse;
  manifest: ServiceManifest;
  page: number;
}): VNode {
  const { section, breadcrumbs, title, subtitle, tabs, tab, content, detail } = view;
  const isEmpty = countEntries(content) === 0;
  const isNewestLast = content.layout === "messages";
  return (
    <section
      class={`screen ${manifest.view?.sidebar ?? ""} ${detail ? "has-detail" : ""}`}
      style={{ "--brand": manifest.view?.color }}
      aria-label={`${manifest.label} view`}
    >
      <Sidebar view={view} label={manifest.label} />
      <div class={`pane layout-${content.layout}`}>
        <header>
          <div class="pane-title">
            {breadcrumbs?.map((link) => (
              <LinkView key={link.to.section} link={{ ...link, icon: undefined, mark: undefined }} />
            ))}
            <h2>{title}</h2>
          </div>
          {subtitle && <p title={subtitle}>{subtitle}</p>}
        </header>
        {tabs && (
          <nav class="pane-tabs" aria-label="Tabs">
            {tabs.map((link) => (
              <LinkView key={link.label} link={link} isCurrent={link.to.tab === tab} />
            ))}
          </nav>
        )}
        <div class="pane-content" key={`${section} ${tab} ${page}`}>
          {isEmpty ? <p class="empty">Nothing here.</p> : <Content content={content} />}
        </div>
        <NumberedPager
          parameter="page"
          hasNext={view.hasNextPage}
          isEmpty={isEmpty}
          labels={isNewestLast ? ["Newer", "Older"] : undefined}
        />
      </div>
      {detail && <Detail key={detail.title} detail={detail} hasNextPage={view.hasNextDetailPage} />}
    </section>
  );
}

function countEntries(content: ViewContent): number {
  if (content.layout === "messages") return content.messages.length;
  if (content.layout === "list") return content.items.length;
  return content.layout === "agenda" ? content.events.length : content.rows.length;
}

function Content({ content }: { content: ViewContent }): VNode {
  switch (content.layout) {
    case "messages":
      return <Messages messages={content.messages} hasDayHeadings />;
    case "list":
      return <ItemList items={content.items} />;
    case "agenda":
      return <Agenda {...content} />;
    case "grid":
      return <CellGrid {...content} />;
  }
}

function Detail({ detail, hasNextPage }: { detail: ViewDetail; hasNextPage: boolean }): VNode {
  const { title, mark, tags, facts = {}, body, files, messages = [] } = detail;
  const panel = useRef<HTMLElement>(null);
  useLayoutEffect(() => panel.current?.focus({ preventScroll: true }), []);
  const closedPath = withQuery({ item: null, detailPage: null });
  const knownFacts = Object.entries(facts).filter(([, value]) => (Array.isArray(value) ? value.length > 0 : value));
  return (
    <aside
      class="detail"
      aria-label="Detail"
      ref={panel}
      tabIndex={-1}
      onKeyDown={({ key }) => key === "Escape" && navigate(closedPath)}
    >
      <header class="detail-heading">
        <h2>{title}</h2>
        <MarkBadge mark={mark} />
        <a class="close-link" href={closedPath} aria-label="Close">
          <Icon name="close" />
        </a>
      </header>
      <div class="detail-content">
        <Tags tags={tags} />
        {knownFacts.length > 0 && (
          <dl>
            {knownFacts.map(([label, value]) => (
              <div key={label}>
                <dt>{label}</dt>
                <dd>
                  {Array.isArray(value) ? (
                    <Tags tags={value} />
                  ) : typeof value === "number" ? (
                    <Time time={value} style="full" />
                  ) : (
                    value
                  )}
                </dd>
              </div>
            ))}
          </dl>
        )}
        <RichTextView nodes={body} />
        {files?.map((file) => (
          <FilePreview key={file.name} file={file} isOpen />
        ))}
        {messages.length > 0 && <Messages messages={messages} />}
      </div>
      <NumberedPager parameter="detailPage" hasNext={hasNextPage} isEmpty={messages.length === 0} />
    </aside>
  );
}

interface NumberedPagerProps {
  /** The query parameter that holds the page's number. */
  parameter: string;
  hasNext: boolean;
  /** An empty page after the first, as after a reset, is replaced by the first. */
  isEmpty: boolean;
  labels?: [previous: string, next: string];
}

function NumberedPager({ parameter, hasNext, isEmpty, labels }: NumberedPagerProps): VNode | null {
  const number = parsePageNumber(useQuery()[parameter]);
  const showPage = (target: number, replace = false): void =>
    navigate(withQuery({ [parameter]: target > 1 ? target : null }), { replace });
  useEffect(() => {
    if (isEmpty && number > 1) showPage(1, true);
  }, [isEmpty]);
  if (number === 1 && !hasNext) return null;
  return (
    <Pager
      range={`Page ${number}`}
      back={labels?.[0]}
      forward={labels?.[1]}
      previous={number > 1 && (() => showPage(number - 1))}
      next={hasNext && (() => showPage(number + 1))}
    />
  );
}
