// The questions, and their answers.

import { opened } from "./desks.js";
import { all, byId, fill, list, make, press, say } from "./dom.js";
import { cancel, work } from "./server.js";
import { desk, live, onChange, session, update } from "./session.js";
import { step } from "./stepper.js";
import { pictureOf } from "./tools.js";

const STATUS = { proved: "Proved", bounded: "Not proved", estimated: "Estimate" };

export const ask = (body) => work("ask", body, ({ answer }) => update({}, { answer: opened(answer) }));

export function closeAnswer() {
  // The focus would otherwise vanish with the answer's buttons.
  if (byId("answer").contains(document.activeElement)) byId("board").focus({ preventScroll: true });
  update({}, { answer: null });
}

function partButton([colour, title, status], first) {
  const onclick = () => update({}, { answer: opened({ parts: desk().answer.parts, first }) });
  const note = status === "proved" ? [] : [make("small", {}, STATUS[status])];
  return make("button", { value: colour, onclick }, pictureOf("1", colour, 20), title, ...note);
}

function stepItem(words, index) {
  return make("li", {}, make("button", { onclick: () => step(() => index + 1) }, words));
}

let last = {};

onChange(() => {
  const { answer } = desk();
  const part = answer?.parts[answer.part];
  say("title", (part ?? live.screen).title);
  say("status", live.screen.puzzle ? "" : STATUS[part?.status]);
  byId("answer").hidden = !part;
  if (part && !last.view) byId("side").scrollTop = 0;
  const stepped = part?.view === last.view && answer?.step !== last.step;
  last = { view: part?.view, step: answer?.step };
  if (!part) return;
  byId("status").className = part.status;
  say("close-answer", live.screen.puzzle ? "Try again" : "Close");
  const parts = answer.parts.length > 1 ? answer.parts : [];
  const rows = parts.map(({ colour, title, status }) => [colour, title, status]);
  fill("parts", rows, () => rows.map(partButton));
  press("#parts button", (_, index) => index === answer.part);
  say("caption", part.caption);
  list("reasons", part.notes);
  fill("steps", part.steps, (steps) => steps.map(stepItem));
  press("#steps button", (_, index) => index + 1 === answer.step);
  if (stepped) all("#steps button")[answer.step - 1]?.scrollIntoView({ block: "nearest" });
});

byId("close-answer").onclick = closeAnswer;
byId("cancel").onclick = cancel;
for (const button of all("[data-question]")) {
  button.onclick = () => ask({ question: button.dataset.question, colour: session.about || null });
}
