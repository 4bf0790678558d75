// The browser restores a scroll position before the page's data has loaded, when the page is too short for it.
const STORAGE_KEY = "agent-diff.scroll";
const RESTORE_TIMEOUT_MS = 5000;
const USER_EVENTS = ["wheel", "touchstart", "pointerdown", "keydown"];

/** By the id of a history entry, which is its `history.state`. */
const positions = new Map<string, number>(JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? "[]"));
let entryId = "";
let restoration: AbortController | undefined;

export function startScrollRestoration(): void {
  history.scrollRestoration = "manual";
  addEventListener("popstate", () => enterHistoryEntry());
  addEventListener("pagehide", () => {
    positions.set(entryId, scrollY);
    sessionStorage.setItem(STORAGE_KEY, JSON.stringify([...positions].slice(-history.length)));
  });
  enterHistoryEntry();
}

/** Saves the position of the entry that was left, and restores that of the current one. */
export function enterHistoryEntry(): void {
  positions.set(entryId, scrollY);
  restoration?.abort();
  if (!history.state) history.replaceState(String(Math.random()), "");
  entryId = history.state;
  const position = positions.get(entryId);
  if (position !== undefined) restorePosition(position);
}

/** Scrolls again whenever the page's height changes, until the user acts. */
function restorePosition(position: number): void {
  restoration = new AbortController();
  const { signal } = restoration;
  const observer = new ResizeObserver(() => scrollTo(0, position));
  const stop = restoration.abort.bind(restoration);
  observer.observe(document.body);
  signal.addEventListener("abort", () => observer.disconnect());
  for (const type of USER_EVENTS) addEventListener(type, stop, { signal, passive: true });
  setTimeout(stop, RESTORE_TIMEOUT_MS);
}
