// Starting up, and the keys that work anywhere. The page holds no rules: it asks the server.

import { ask, closeAnswer, step } from "./answers.js";
import { all, byId } from "./dom.js";
import "./files.js";
import { act, adopt, call, cancel, fail, inTurn } from "./server.js";
import { addressed, live, session } from "./session.js";
import { offerColours } from "./settings.js";
import "./surface.js";
import { choose, chooseColour, colours, pickNext, reorient, travel } from "./tools.js";

const back = () => step((at) => at - 1);
const forward = () => step((at) => at + 1);
const KEYS = {
  p: () => choose({ mode: "paint" }),
  e: () => choose({ mode: "erase" }),
  h: () => choose({ mode: "pieces" }),
  l: () => choose({ mode: "lift" }),
  n: ({ shiftKey }) => pickNext(shiftKey ? -1 : 1),
  r: () => reorient("turned"),
  f: () => reorient("flipped"),
  ",": back,
  ".": forward,
  arrowleft: back,
  arrowright: forward,
  escape: () => cancel() || (session.answer ? closeAnswer() : choose({ piece: null })),
};
const CONTROL_KEYS = {
  z: ({ shiftKey }) => travel(shiftKey ? "redo" : "undo"),
  y: () => travel("redo"),
};

document.onkeydown = (event) => {
  const control = event.ctrlKey || event.metaKey;
  const typing = !control && event.target.matches("select, input") && event.key !== "Escape";
  if (!live.screen || typing || event.altKey || document.querySelector("dialog[open]")) return;
  const action = (control ? CONTROL_KEYS : KEYS)[event.key.toLowerCase()];
  if (!action) return;
  event.preventDefault();
  action(event);
};

for (const button of all("[data-dialog]")) {
  button.onclick = () => byId(button.dataset.dialog).showModal();
}
for (const button of all("[data-close]")) button.onclick = () => button.closest("dialog").close();

// An address that is typed or pasted over this one does not reload the page.
addEventListener("hashchange", () => {
  act("show", { state: history.state?.state ?? addressed() ?? {} });
});

inTurn(async () => {
  const kept = history.state;
  const state = kept?.state ?? addressed();
  const start = await call("start");
  live.pieceSet = start.pieceSet;
  offerColours();
  colours().forEach((colour, index) => (KEYS[index + 1] = () => chooseColour(colour)));
  try {
    const reply = state ? await call("show", { state }) : start;
    adopt(reply, { ...kept, state: reply.state });
    if (session.asking) ask(session.asking);
  } catch (error) {
    adopt(start, {});
    fail(`the address holds no board: ${error.message}`);
  }
});
