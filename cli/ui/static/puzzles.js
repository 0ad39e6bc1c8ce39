// Choosing a bundled puzzle, and the buttons for playing it.

import { byId, capital, make, say } from "./dom.js";
import { act, adopt, call, inTurn, work } from "./server.js";
import { live, onChange, session, update } from "./session.js";

const FILTERS = ["kind", "difficulty"];
let collection = null;

async function chosen() {
  if (!collection) {
    collection = (await call("puzzles", { state: null })).puzzles;
    for (const id of FILTERS) {
      const values = new Set(collection.map((puzzle) => puzzle[id]).filter(Boolean));
      byId(id).append(...[...values].map((value) => new Option(value)));
    }
  }
  return collection.filter((each) => FILTERS.every((id) => ["", each[id]].includes(byId(id).value)));
}

const fresh = (name) => call("show", { state: { puzzle: name } });

function show(reply) {
  const moved = reply.state.puzzle !== session.state.puzzle || reply.state.line !== session.state.line;
  adopt(reply);
  if (moved) update({ tool: { ...session.tool, piece: null } });
}

function entry({ name, title, difficulty }) {
  const onclick = () => {
    byId("puzzles-dialog").close();
    inTurn(async () => show(await fresh(name)));
  };
  const details = make("small", {}, [name, difficulty].filter(Boolean).join(", "));
  return make("button", { value: name, onclick }, capital(title), details);
}

const offer = () =>
  inTurn(async () => byId("collection").replaceChildren(...(await chosen()).map(entry)));

/** Have a move judged. Null says that there is no move. */
export const playMove = (cells) => work("play", { cells }, show);

onChange(() => {
  const { puzzle, caption } = live.screen;
  byId("puzzle").hidden = !puzzle;
  byId("save").disabled = Boolean(puzzle);
  say("task", puzzle?.task);
  if (!puzzle) return;
  say("credit", caption);
  byId("no-move").hidden = !puzzle.may_claim || puzzle.solved;
  byId("hint").hidden = byId("give-up").hidden = puzzle.solved;
  byId("again").hidden = !puzzle.solved && !session.state.line;
  byId("next-puzzle").classList.toggle("strong", puzzle.solved);
});

byId("puzzles").addEventListener("click", offer);
for (const id of FILTERS) byId(id).onchange = offer;
byId("no-move").onclick = () => playMove(null);
byId("give-up").onclick = () => work("give-up", {}, show);
byId("hint").onclick = () => {
  const hints = session.hints + 1;
  work("hints", { count: hints }, (reply) => adopt(reply, { hints }));
};
byId("again").onclick = () => inTurn(async () => show(await fresh(session.state.puzzle)));
byId("next-puzzle").onclick = () =>
  inTurn(async () => {
    const some = await chosen();
    const names = (some.length ? some : collection).map((puzzle) => puzzle.name);
    show(await fresh(names[(names.indexOf(session.state.puzzle) + 1) % names.length]));
  });
byId("analyse").onclick = () => act("show", { state: live.screen.puzzle.board });
byId("leave").onclick = () => act("show", { state: session.ownBoard });
