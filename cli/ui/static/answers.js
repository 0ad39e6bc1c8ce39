// The three questions, their answers, and stepping through an answer or a record.

import { all, byId, fill, list, make, press, say } from "./dom.js";
import { adopt, call, cancel, inTurn, opened, work } from "./server.js";
import { live, onChange, session, update } from "./session.js";
import { pictureOf } from "./tools.js";

const STATUS = { proved: "Proved", bounded: "Not proved" };

// While the slider is held, replies to its earlier places must not pull it back.
let sliding = false;
let slidTo = 0;

export const ask = (body) =>
  work("ask", body, ({ answer }) => {
    update({ answer: opened(answer) });
    byId("table").scrollIntoView({ block: "nearest" });
  });

export function closeAnswer() {
  // The focus would otherwise vanish with the answer's buttons.
  if (byId("answer").contains(document.activeElement)) byId("board").focus({ preventScroll: true });
  update({ answer: null });
}

/** Where the stepper stands, or null if there is nothing to step through. */
function stepping() {
  const { answer, state } = session;
  const { record } = live.screen;
  if (!answer) return record?.count ? { at: state.move, ...record } : null;
  const { steps } = answer.parts[answer.part];
  const place = answer.step ? `${answer.step}. ${steps[answer.step - 1]}` : "Before the first move";
  return steps.length ? { at: answer.step, count: steps.length, place } : null;
}

/** Go to the step that `wanted` gives for the present one. */
export function step(wanted) {
  const target = (now) => Math.max(0, Math.min(now.count, wanted(now.at)));
  if (!stepping()) return;
  if (session.answer) return update({ answer: { ...session.answer, step: target(stepping()) } });
  inTurn(async () => {
    const now = stepping();
    if (now && target(now) !== now.at) adopt(await call("step", { move: target(now) }), {});
  });
}

function partButton([colour, title, status], first) {
  const onclick = () => update({ answer: opened({ parts: session.answer.parts, first }) });
  const note = status === "proved" ? [] : [make("small", {}, STATUS[status])];
  return make("button", { value: colour, onclick }, pictureOf("1", colour, 20), title, ...note);
}

function stepItem(words, index) {
  return make("li", {}, make("button", { onclick: () => step(() => index + 1) }, words));
}

onChange(() => {
  const { answer } = session;
  const part = answer?.parts[answer.part];
  say("title", (part ?? live.screen).title);
  say("status", STATUS[part?.status]);
  byId("answer").hidden = !part;
  if (part) {
    byId("status").className = part.status;
    const parts = answer.parts.length > 1 ? answer.parts : [];
    const rows = parts.map(({ colour, title, status }) => [colour, title, status]);
    fill("parts", rows, () => rows.map(partButton));
    press("#parts button", (_, index) => index === answer.part);
    say("caption", part.caption);
    list("reasons", part.notes);
    fill("steps", part.steps, (steps) => steps.map(stepItem));
    press("#steps button", (_, index) => index + 1 === answer.step);
  }
  const now = stepping();
  byId("stepper").hidden = !now;
  if (!now) return;
  say("place", now.place);
  byId("slider").max = now.count;
  if (!sliding) byId("slider").value = now.at;
  byId("first").ariaDisabled = byId("previous").ariaDisabled = now.at === 0;
  byId("last").ariaDisabled = byId("next").ariaDisabled = now.at === now.count;
});

byId("slider").onpointerdown = () => (sliding = true);
byId("slider").onpointerup = byId("slider").onpointercancel = () => (sliding = false);
byId("slider").oninput = ({ target }) => {
  slidTo = target.valueAsNumber;
  step(() => slidTo);
};
byId("first").onclick = () => step(() => 0);
byId("previous").onclick = () => step((at) => at - 1);
byId("next").onclick = () => step((at) => at + 1);
byId("last").onclick = () => step(() => Infinity);
byId("close-answer").onclick = closeAnswer;
byId("cancel").onclick = cancel;
for (const button of all("[data-question]")) {
  button.onclick = () => ask({ question: button.dataset.question, colour: session.about || null });
}
