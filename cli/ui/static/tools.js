// The colour, the tool, the piece in the fingers, and undo.

import { all, byId, capital, drawing, fill, make, press, say } from "./dom.js";
import { adopt, call, inTurn } from "./server.js";
import { live, onChange, session, update } from "./session.js";

const HOW = {
  paint: "Drag over the squares of each piece. Tap a painted square to empty it.",
  erase: "Drag over the squares to empty.",
  pieces: "Pick a piece, then click where it goes. By touch, drag it there and tap it.",
  lift: "Tap a piece to take it back into its hand.",
};

export const colours = () => Object.keys(live.pieceSet.pieces["1"][0].pictures);

/** The tool in use. A puzzle is played with its own colour's pieces. */
export function tool() {
  const { puzzle, colour, hands } = live.screen;
  const chosen = puzzle ? { ...session.tool, mode: "pieces", colour } : session.tool;
  const hand = puzzle?.solved ? [] : hands[chosen.colour];
  const holds = chosen.mode === "pieces" && hand.includes(chosen.piece);
  return { ...chosen, hand, shape: holds ? live.pieceSet.pieces[chosen.piece][chosen.way] : null };
}

/** Change the tool. Whoever does so wants the board, so an answer makes way. */
export const choose = (changes) => update({ tool: { ...session.tool, ...changes }, answer: null });

export function chooseColour(colour) {
  choose({ colour, mode: tool().mode === "pieces" ? "pieces" : "paint" });
}

export function pick(piece, colour = tool().colour) {
  const { puzzle, hands } = live.screen;
  if (!hands[colour].includes(piece) || (puzzle && colour !== tool().colour)) return;
  choose({ piece, way: 0, ...(!puzzle && { colour, mode: "pieces" }) });
}

/** Pick the next piece in hand, or with -1 the one before. */
export function pickNext(by) {
  const { hand, piece, shape } = tool();
  const from = shape ? hand.indexOf(piece) : Math.min(0, -by);
  pick(hand.at((from + by) % hand.length));
}

/** `how` is "turned" or "flipped". */
export function reorient(how) {
  const { shape } = tool();
  if (shape) choose({ way: shape[how] });
}

/** Go to the latest state of "undo" or "redo", and put the present one on the other. */
export const travel = (from) =>
  inTurn(async () => {
    const state = session[from].at(-1);
    if (!state) return;
    const to = from === "undo" ? "redo" : "undo";
    const stacks = { [from]: session[from].slice(0, -1), [to]: [...session[to], session.state] };
    adopt(await call("show", { state }), stacks);
  });

/** A piece's picture, with squares of this many pixels. */
export function pictureOf(piece, colour, side) {
  const { pictures, width, height } = live.pieceSet.pieces[piece][0];
  const svg = drawing(pictures[colour]);
  svg.setAttribute("width", side * width);
  svg.setAttribute("height", side * height);
  svg.ariaHidden = true;
  return svg;
}

function colourButton(colour) {
  const onclick = () => chooseColour(colour);
  return make("button", { value: colour, onclick }, pictureOf("1", colour, 22), capital(colour));
}

function pieceButton(piece, colour) {
  const ariaLabel = `Piece ${piece}`;
  const properties = { value: piece, title: piece, ariaLabel, onclick: () => pick(piece) };
  return make("button", properties, pictureOf(piece, colour, 9));
}

onChange(() => {
  const { mode, colour, hand, piece, shape } = tool();
  const { puzzle } = live.screen;
  byId("tools").hidden = Boolean(session.answer);
  byId("colours").hidden = byId("modes").hidden = Boolean(puzzle);
  byId("holding").hidden = mode !== "pieces" || Boolean(puzzle?.solved);
  fill("colours", colours(), (each) => each.map(colourButton));
  fill("tray", [colour, hand], () => hand.map((each) => pieceButton(each, colour)));
  press("#colours button", (button) => button.value === colour && /paint|pieces/.test(mode));
  press("#modes button", (button) => button.dataset.mode === mode);
  press("#tray button", (button) => Boolean(shape) && button.value === piece);
  for (const id of ["turn", "flip", "put"]) byId(id).disabled = !shape;
  for (const id of ["undo", "redo"]) byId(id).disabled = !session[id].length;
  say("how", puzzle?.solved ? "" : HOW[mode]);
});

for (const button of all("[data-mode]")) button.onclick = () => choose({ mode: button.dataset.mode });
for (const id of ["undo", "redo"]) byId(id).onclick = () => travel(id);
byId("turn").onclick = () => reorient("turned");
byId("flip").onclick = () => reorient("flipped");
byId("hands").onclick = ({ target }) => {
  const picked = target.closest("[data-piece]")?.dataset;
  if (picked && !session.answer) pick(picked.piece, picked.colour);
};
