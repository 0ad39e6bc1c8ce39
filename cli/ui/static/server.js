// Asking the server: quick requests one after another, and one piece of long work at a time.

import { byId, say } from "./dom.js";
import { live, remembered, session, update } from "./session.js";

const POLL_MILLISECONDS = 200;
const main = document.querySelector("main");

let queue = Promise.resolve();
let pending = 0;
let job = null;

/** The server's reply. A refusal throws its message. */
export async function call(name, body = {}, signal = null) {
  const response = await fetch(`api/${name}`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ state: session.state, ...body }),
    signal,
  }).catch(() => {
    throw new Error("the server does not answer. Run blokus ui again: this page keeps the board");
  });
  const reply = await response.json();
  if (!response.ok) throw new Error(reply.error);
  return reply;
}

/** Show the page as busy during a task, and show its error if it has one. */
async function attend(task) {
  main.ariaBusy = Boolean(++pending);
  try {
    await task();
  } catch (error) {
    fail(error.message);
  } finally {
    main.ariaBusy = Boolean(--pending);
  }
}

export function fail(message) {
  live.error = message && `Sorry, ${message}.`;
  say("error", live.error);
  update();
}

/** Run a task after those before it, so that each starts from the state that the last one left. */
export function inTurn(task) {
  const before = queue;
  return (queue = attend(() => before.then(task)));
}

/** Show a reply. `changes` replaces the step that it would add to Undo. */
export function adopt({ state, screen, told, answer }, changes = null) {
  const moved = JSON.stringify(state) !== JSON.stringify(session.state);
  if (moved) job?.abandon.abort();
  Object.assign(live, { screen, error: "" });
  update({
    answer: answer ? opened(answer) : null,
    ...(moved && { hints: 0 }),
    ...(!state.puzzle && { ownBoard: state }),
    state,
    told,
    ...(changes ?? (moved && remembered())),
  });
}

/** An answer at its first part, with the whole line drawn. */
export const opened = ({ parts, first }) => ({
  parts,
  part: first,
  step: parts[first].steps.length,
});

/** Ask for a change, and show the outcome. `body` may be a function, called when its turn comes. */
export const act = (name, body = {}, changes = null) =>
  inTurn(async () => adopt(await call(name, body.call ? body() : body), changes));

/** Start long work in place of any other, show its progress, and pass its reply to `then`. */
export const work = (name, body, then) =>
  attend(async () => {
    await queue;
    job?.abandon.abort();
    const mine = (job = { name: crypto.randomUUID(), abandon: new AbortController(), stop: false });
    const seconds = Number(session.seconds) || null;
    const { signal } = mine.abandon;
    live.error = "";
    update({ asking: name === "ask" ? body : null });
    watch(mine);
    try {
      const reply = await call(name, { ...body, job: mine.name, seconds }, signal);
      if (!signal.aborted) then(reply);
    } catch (error) {
      if (!signal.aborted) throw error;
    } finally {
      if (job === mine) finish();
    }
  });

let leaving = false;
addEventListener("beforeunload", () => (leaving = true));

function finish() {
  job = null;
  byId("working").hidden = true;
  // A reload breaks off the request, and must still find the question to ask it again.
  if (!leaving) update({ asking: null });
}

async function watch(mine) {
  say("progress", "Working.");
  say("clock", "");
  byId("cancel").disabled = false;
  while (job === mine) {
    await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
    if (job !== mine) return;
    byId("working").hidden = false;
    const now = await call("job", { state: null, job: mine.name, stop: mine.stop }).catch(() => ({}));
    if (job !== mine || !now.running) continue;
    say("progress", now.words);
    say("clock", `${Math.floor(now.seconds)} s`);
  }
}

/** Have the work answer with the best that it has. False if there is none under way. */
export function cancel() {
  if (!job) return false;
  job.stop = byId("cancel").disabled = true;
  return true;
}
