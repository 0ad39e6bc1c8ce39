// Making moves, and playing on against the computer. Undo takes a move back with the replies to it.

import { adopt } from "./desks.js";
import { byId, capital, fill, say } from "./dom.js";
import { abandon, call, inTurn, work } from "./server.js";
import { desk, live, onChange, update } from "./session.js";
import { choose } from "./tools.js";

function computerIsNext() {
  const { opponent } = desk();
  return Boolean(opponent && live.screen.to_move && !live.screen.mover.includes(opponent.mine));
}

/** Let the computer move, for as long as it is its turn. */
export function reply() {
  if (!computerIsNext()) return;
  work("computer", { level: desk().opponent.level }, (answer) => {
    adopt(answer, {});
    reply();
  });
}

/** Place a piece. Resolves to false if it is refused. */
export async function makeMove(colour, cells) {
  let placed = false;
  await inTurn(async () => {
    const answer = await call("place", { colour, cells, strict: Boolean(desk().opponent) });
    adopt(answer);
    placed = !answer.told.refused;
    if (placed) reply();
  });
  return placed;
}

onChange(() => {
  const { settings, to_move: toMove } = live.screen;
  const { opponent } = desk();
  if (!settings) return;
  const option = (seat) => new Option(capital(seat.join(" and ")), seat[0]);
  fill("mine", settings.seats, (seats) => seats.map(option));
  if (opponent) [byId("mine").value, byId("level").value] = [opponent.mine, opponent.level];
  // After a step back in the record, the computer waits to be told to go on.
  say("play-on", !opponent ? "Play the computer" : computerIsNext() ? "Go on" : "Stop playing");
  byId("play-on").disabled = !toMove && !opponent;
});

const chosen = () => ({ mine: byId("mine").value, level: Number(byId("level").value) });

byId("play-on").onclick = () => {
  if (desk().opponent && !computerIsNext()) {
    abandon();
    return update({}, { opponent: null });
  }
  update({}, { opponent: chosen(), trying: false });
  choose({ mode: "pieces", colour: live.screen.to_move });
  reply();
};
for (const id of ["mine", "level"]) {
  byId(id).onchange = () => desk().opponent && update({}, { opponent: chosen() });
}
