// What the page knows, and how it outlives a reload.

const ADDRESSED = ["position", "loose", "scoring", "turn", "puzzle", "line", "claimed"];
const MOST_UNDOS = 200;

/** All that a reload brings back. `state` is the board or puzzle, in the server's own terms. */
export const session = {
  state: {},
  told: { notices: [], marks: [] },
  undo: [],
  redo: [],
  ownBoard: {},
  answer: null,
  asking: null,
  hints: 0,
  tool: { mode: "paint", colour: "blue", piece: null, way: 0 },
  about: "",
  seconds: "",
};

/** What the server can tell again. */
export const live = { pieceSet: null, screen: null, error: "" };

const painters = [];

/** Call this function whenever anything changes. */
export const onChange = (painter) => painters.push(painter);

/** Change the session, then keep it and show it. */
export function update(changes = {}) {
  Object.assign(session, changes);
  if (!live.screen) return;
  keep();
  for (const painter of painters) painter();
}

/** The changes that let Undo come back to the present state. */
export const remembered = () => ({
  undo: [...session.undo, session.state].slice(-MOST_UNDOS),
  redo: [],
});

/** The state that the address holds, or null. A bare position line will do. */
export function addressed() {
  const hash = location.hash.slice(1);
  const given = new URLSearchParams(hash.includes("=") ? hash : hash && { position: hash });
  const entries = [...given].filter(([name]) => ADDRESSED.includes(name));
  return entries.length ? Object.fromEntries(entries) : null;
}

let retry = 0;

// The session goes in the tab's history entry, so it belongs to this address and this tab alone.
function keep() {
  const entries = Object.entries(session.state).filter(([name]) => ADDRESSED.includes(name));
  const hash = `#${new URLSearchParams(entries)}`;
  clearTimeout(retry);
  for (const kept of [session, { ...session, undo: [], redo: [] }, null]) {
    try {
      history.replaceState(kept, "", hash);
      break;
    } catch {
      // Too large for this browser, so keep less.
    }
  }
  // Browsers ignore an address that changes very often, as it does under a held key.
  if (location.hash !== hash) retry = setTimeout(keep, 500);
}
