// The key is never a cookie, so no other site can make the browser send it, and never in a URL.
const NAME = "agent-diff.key";

export function getStoredKey(): string | null {
  return sessionStorage.getItem(NAME) ?? localStorage.getItem(NAME);
}

/** Keeps the key until the tab closes, or with `remember` until signing out. */
export function storeKey(key: string, remember: boolean): void {
  removeKey();
  (remember ? localStorage : sessionStorage).setItem(NAME, key);
}

/** Reloads the page if another tab may have changed the key, so that the old key's data is not shown. */
export function watchKey(): void {
  addEventListener("storage", ({ key }) => {
    if (key === NAME && !sessionStorage.getItem(NAME)) location.reload();
  });
  // The back/forward cache restores a page without reloading it.
  addEventListener("pageshow", ({ persisted }) => {
    if (persisted) location.reload();
  });
}

export function removeKey(): void {
  sessionStorage.removeItem(NAME);
  localStorage.removeItem(NAME);
}
