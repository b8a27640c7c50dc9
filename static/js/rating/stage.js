// One stage of a rater's work: moves between its steps and records each answer as it is given.
import { request } from "../http.js";
import { readDeviceClock, serverNow, setClock } from "./clock.js";
import { isInUse } from "./curtain.js";
import { allowAnswers, fill, focus, forgetAttention, form, markMissing, noteAttention, onsetButton, pick, unanswered, valueOf } from "./form.js";
import { Pace } from "./pace.js";
import { Player } from "./player.js";
import { leaveBy, outbox } from "./saving.js";

const TYPING_PAUSE_MS = 600;
const SHORTCUTS = { n: "next", p: "previous", k: "play", ",": "frame-back", ".": "frame-on", s: "slow", l: "loop" };
const byId = (id) => document.getElementById(id);

const sheet = JSON.parse(byId("sheet").textContent);
const { steps } = sheet;
const player = byId("videos") && new Player();
// A practice or a preview saves nothing.
const isSaved = Boolean(form.dataset.sheet);
const pace = new Pace(sheet);
let lastGivenAt = 0;
let index = 0;
let typingTimer;

const answersOf = (step) => Object.fromEntries(Object.entries(step.answers).map(([key, { value }]) => [key, value]));
const isDone = (step) => unanswered(answersOf(step)).length === 0;

function remember({ step: id, question, value, given_at }) {
  const answers = steps.find((step) => step.id === id)?.answers;
  if (answers && !(Date.parse(answers[question]?.given_at) > Date.parse(given_at))) answers[question] = { value, given_at };
}

function record(question, value) {
  if (!isInUse()) return;
  const known = Date.parse(steps[index].answers[question]?.given_at) || 0;
  lastGivenAt = Math.max(serverNow(), lastGivenAt + 1, known + 1);
  const answer = { step: steps[index].id, question, value, given_at: new Date(lastGivenAt).toISOString() };
  remember(answer);
  if (isSaved) outbox.put({ ...answer, clock: readDeviceClock(), seconds: pace.secondsOn(steps[index]), ...(player && { watched: player.watchedShare }) });
  byId("reminder").hidden = true;
  render();
}

function render() {
  if (!isInUse()) return;
  fill(answersOf(steps[index]), steps[index].unfitting);
  if (!player) return;
  const done = steps.map(isDone);
  const count = done.filter(Boolean).length;
  for (const [at, button] of document.querySelectorAll("[data-step]").entries()) {
    button.classList.toggle("done", done[at]);
    if (at === index) button.setAttribute("aria-current", "step");
    else button.removeAttribute("aria-current");
    button.lastElementChild.textContent = done[at] ? ", rated" : "";
  }
  if (!byId("clip-list")) return;
  byId("count").textContent = `${count} of ${steps.length} rated`;
  byId("time-left").textContent = `About ${pace.minutesLeft(done)} min left`;
  byId("progress").value = count / steps.length;
  byId("step-title").textContent = `Clip ${index + 1}`;
  byId("previous").disabled = index === 0;
  byId("next").textContent = following() === -1 ? "Continue" : "Next clip";
}

// The next clip in order; after the last, any that she skipped.
function following() {
  return index + 1 < steps.length ? index + 1 : steps.findIndex((step, at) => at !== index && isSaved && !isDone(step));
}

function show(at) {
  index = at;
  pace.turnTo(steps[index]);
  markMissing([]);
  forgetAttention();
  if (player) byId("key-note").hidden = true;
  byId("reminder").hidden = true;
  render();
  player?.show(steps[index], steps[following()]);
  document.querySelector("[data-step][aria-current]")?.scrollIntoView({ block: "nearest" });
  scrollTo(0, 0);
  document.activeElement.blur();
}

function advance() {
  const missing = isSaved ? unanswered(answersOf(steps[index])) : [];
  if (missing.length) {
    markMissing(missing);
    const text = player && !player.isSeen ? "You can answer once the clip has loaded." : `${missing.length} still to answer, marked in red.`;
    Object.assign(byId("reminder"), { hidden: false, textContent: text });
    focus(missing[0]);
  } else if (following() !== -1) {
    show(following());
  } else {
    leaveBy(byId("onward"), byId("next"));
  }
}

function showKeyNote(text) {
  Object.assign(byId("key-note"), { textContent: text, hidden: false });
}

function pickByKey(digit) {
  if (player && !player.isSeen) return showKeyNote("A key was pressed before the clip had loaded, and gave no answer. Check your answers.");
  pick(digit, answersOf(steps[index]));
}

function markOnset() {
  const button = onsetButton();
  if (!player) return;
  byId("key-note").hidden = true;
  if (button) return button.click();
  const asksMoments = form.querySelector("[data-mark]");
  showKeyNote(asksMoments ? "M marks when an event begins. First answer Yes to that event." : "This part asks for no moment, so M marks nothing.");
}

// Picks up what she answered in another tab or on another device.
async function catchUp() {
  if (!isSaved || !isInUse()) return;
  outbox.waiting().forEach(remember);
  const { ok, body } = await request(form.dataset.sheet);
  if (body.code === "locked") return location.reload(); // She has locked this part in another tab.
  if (ok) setClock(body.now);
  for (const step of body.steps ?? []) {
    for (const [question, answer] of Object.entries(step.answers)) remember({ step: step.id, question, ...answer });
  }
  render();
}

form.addEventListener("input", ({ target }) => {
  record(target.name, valueOf(target));
  noteAttention(target);
  clearTimeout(typingTimer);
  typingTimer = setTimeout(() => outbox.send(), target.type === "textarea" ? TYPING_PAUSE_MS : 0);
});
form.addEventListener("keyup", ({ key, target }) => key === "Tab" && noteAttention(target));
form.addEventListener("click", ({ target }) => {
  const { dataset } = target;
  noteAttention(target);
  if (!dataset.mark && !dataset.clear) return;
  record(dataset.mark ?? dataset.clear, dataset.mark ? Number(player.video.currentTime.toFixed(2)) : null);
  outbox.send();
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  advance();
});
document.addEventListener("keydown", (event) => {
  if (!isInUse() || event.target.matches("textarea") || event.ctrlKey || event.metaKey || event.altKey) return;
  if (/^\d$/.test(event.key) && !event.repeat) pickByKey(Number(event.key));
  else if (event.key.toLowerCase() === "m") markOnset();
  else byId(SHORTCUTS[event.key.toLowerCase()])?.click();
});
player?.addEventListener("change", () => allowAnswers(player.isSeen, player.mayBeBroken));
outbox.addEventListener("saved", ({ detail }) => {
  remember(detail); // It may be a newer one, from another device.
  render();
});
addEventListener("focus", catchUp);
addEventListener("online", catchUp);
addEventListener("storage", ({ key, newValue }) => {
  if (!newValue || !key.startsWith(outbox.shelf.prefix)) return;
  remember(JSON.parse(newValue));
  render();
});
document.addEventListener("visibilitychange", () => (document.hidden ? outbox.send() : catchUp()));

if (byId("clip-list")) {
  const wide = matchMedia("(min-width: 1051px)");
  byId("clip-list").open = wide.matches;
  byId("previous").addEventListener("click", () => show(index - 1));
  for (const button of document.querySelectorAll("[data-step]")) {
    button.addEventListener("click", () => {
      byId("clip-list").open = wide.matches;
      show(Number(button.dataset.step));
    });
  }
}
setClock(sheet.now);
allowAnswers(!player, true);
outbox.waiting().forEach(remember);
show(Math.max(0, steps.findIndex((step) => !isDone(step))));
catchUp();
