// What the browser keeps. Each item has a version, and one from a later release is left alone.

const VERSION = 1;

function raw(store, name) {
  try {
    return JSON.parse(window[store].getItem(`blokus.${name}`));
  } catch {
    return null; // Storage is switched off, or holds something else.
  }
}

/** The item in "localStorage" or "sessionStorage", or null. */
export function stored(store, name) {
  const item = raw(store, name);
  return item?.version === VERSION ? item.value : null;
}

/** Keep the first of these values that there is room for. */
export function store(where, name, ...values) {
  if (raw(where, name)?.version > VERSION) return;
  for (const value of values) {
    try {
      return window[where].setItem(`blokus.${name}`, JSON.stringify({ version: VERSION, value }));
    } catch {
      // There is no room, so keep less.
    }
  }
}
