import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { ViewLocation, ViewResponse, ViewSource } from "../../protocol/views.ts";
import { withQuery } from "../router.ts";

/** The view that is on the screen, and where its rows come from. */
export const ViewContext = createContext(undefined as unknown as { view: ViewResponse; source: ViewSource });

/** The query parameters that a change of service or of section discards. */
export const EMPTY_LOCATION = { section: null, tab: null, item: null, page: null, detailPage: null };

/** Returns a function that gives the URL of a view's link. The link keeps the parts that precede its own first. */
export function useLinkPath(): (to: ViewLocation) => string {
  const { section, tab } = useContext(ViewContext).view;
  return (to) => {
    if (to.section !== undefined) return withQuery({ ...EMPTY_LOCATION, ...to });
    if (to.tab !== undefined) return withQuery({ ...EMPTY_LOCATION, section, ...to });
    return withQuery({ section, tab, item: to.item, detailPage: null });
  };
}

const TIME_STYLES = {
  date: { month: "short", day: "numeric", year: "numeric" },
  day: { weekday: "long", month: "long", day: "numeric", year: "numeric" },
  dayNumber: { day: "numeric" },
  weekday: { weekday: "short" },
  time: { timeStyle: "short" },
  full: { dateStyle: "medium", timeStyle: "short" },
} satisfies Record<string, Intl.DateTimeFormatOptions>;

export type TimeStyle = keyof typeof TIME_STYLES;

const formats = new Map<string, Intl.DateTimeFormat>();

/** Returns a function that formats epoch milliseconds in the viewer's time zone. */
export function useTimeFormat(): (time: number, style: TimeStyle) => string {
  const timeZone = useContext(ViewContext).view.timeZone ?? "UTC";
  return (time, style) => {
    const key = `${timeZone} ${style}`;
    const format = formats.get(key) ?? new Intl.DateTimeFormat("en-US", { ...TIME_STYLES[style], timeZone });
    formats.set(key, format);
    return format.format(time);
  };
}
