import { createContext } from "preact";
import { useContext, useEffect, useState } from "preact/hooks";
import { PAGES, type PageName } from "../protocol/console-pages.ts";
import { enterHistoryEntry } from "./scroll.ts";

type Query = Record<string, string | number | null | undefined>;

const NAVIGATED = "navigated";

/** The current URL: a new object after every navigation, even one to the same address. */
export const LocationContext = createContext(new URL(location.href));

export function getPagePath(page: PageName, id = "", query: Query = {}): string {
  return PAGES[page].replace(":id", () => encodeURIComponent(id)) + buildSearch(query);
}

/** The current page's URL with some of its query changed. An empty value drops its parameter. */
export function withQuery(changes: Query): string {
  return location.pathname + buildSearch({ ...Object.fromEntries(new URLSearchParams(location.search)), ...changes });
}

function buildSearch(query: Query): string {
  const pairs = Object.entries(query).flatMap(([name, value]) => (value ? [[name, String(value)]] : []));
  return pairs.length > 0 ? `?${new URLSearchParams(pairs)}` : "";
}

export function navigate(to: string, { replace = false } = {}): void {
  const leaves = new URL(to, location.href).pathname !== location.pathname;
  history[replace || to === location.pathname + location.search ? "replaceState" : "pushState"](null, "", to);
  enterHistoryEntry();
  if (leaves) scrollTo(0, 0);
  dispatchEvent(new Event(NAVIGATED));
}

/** Wraps an action so that it navigates to the path that `action` returns, unless the user has navigated meanwhile. */
export function withNavigation<Input extends unknown[]>(
  action: (...input: Input) => Promise<string>,
): (...input: Input) => Promise<void> {
  return async (...input) => {
    const from = location.pathname;
    const to = await action(...input);
    if (location.pathname === from) navigate(to);
  };
}

export function matchPage(pathname: string): { name: PageName; id: string } | undefined {
  for (const [name, pattern] of Object.entries(PAGES)) {
    const match = new RegExp(`^${pattern.replace(":id", "([^/]+)")}$`).exec(pathname);
    if (match) return { name: name as PageName, id: match[1] ?? "" };
  }
  return undefined;
}

export function useQuery(): Record<string, string | undefined> {
  return Object.fromEntries(useContext(LocationContext).searchParams);
}

/** Tracks the location, and turns plain clicks on links to our pages into navigations without a reload. */
export function useLocation(): URL {
  const [address, setAddress] = useState(() => new URL(location.href));
  useEffect(() => {
    const update = (): void => setAddress(new URL(location.href));
    addEventListener("popstate", update);
    addEventListener(NAVIGATED, update);
    addEventListener("click", followLink);
  }, []);
  return address;
}

function followLink(event: MouseEvent): void {
  const link = (event.target as Element).closest("a");
  if (!link || event.metaKey || event.ctrlKey || event.shiftKey || event.altKey) return;
  if (link.origin !== location.origin || link.hash || !matchPage(link.pathname)) return;
  event.preventDefault();
  navigate(link.pathname + link.search);
}
