// One stage of a rater's work: moves between its steps and records each answer as it is given.
import { byId } from "../dom.js";
import { request } from "../http.js";
import { readDeviceClock, serverNow, setClock } from "./clock.js";
import {
  allowAnswers,
  answerIn,
  fill,
  focus,
  forgetAttention,
  form,
  markMissing,
  noteAttention,
  onsetButton,
  pick,
  unanswered,
} from "./form.js";
import { Pace } from "./pace.js";
import { Player } from "./player.js";
import { leaveBy, outbox } from "./saving.js";
import { isInUse } from "./signed_out.js";

const TYPING_PAUSE_MS = 600;
const SHORTCUTS = { n: "next", p: "previous", k: "play", ",": "frame-back", ".": "frame-on", s: "slow", l: "loop" };

const sheet = JSON.parse(byId("sheet").textContent);
const { steps } = sheet;
const player = byId("videos") && new Player();
// A practice or a preview saves nothing.
const isSaved = Boolean(form.dataset.sheet);
const pace = new Pace(sheet);
let lastGivenAt = 0;
let index = 0;
let typingTimer;

// A step's answers as the form takes them: each question's key with its bare value.
function answersOf(step) {
  return Object.fromEntries(Object.entries(step.answers).map(([key, { value }]) => [key, value]));
}

function isDone(step) {
  return unanswered(answersOf(step)).length === 0;
}

// Notes an answer on the page's copy of the sheet, unless a newer one is there.
function remember({ step: id, question, value, given_at }) {
  const answers = steps.find((step) => step.id === id)?.answers;
  if (!answers) return;
  const knowsNewer = Date.parse(answers[question]?.given_at) > Date.parse(given_at);
  if (!knowsNewer) answers[question] = { value, given_at };
}

// Takes an answer that she gives now: dates it after every earlier one, shows it, and puts it in the outbox.
function record(question, value) {
  if (!isInUse()) return;
  const known = Date.parse(steps[index].answers[question]?.given_at) || 0;
  lastGivenAt = Math.max(serverNow(), lastGivenAt + 1, known + 1);
  const answer = { step: steps[index].id, question, value, given_at: new Date(lastGivenAt).toISOString() };
  remember(answer);
  if (isSaved) {
    const toSend = { ...answer, clock: readDeviceClock(), seconds: pace.secondsOn(steps[index]) };
    if (player) toSend.watched = player.watchedShare;
    outbox.put(toSend);
  }
  byId("reminder").hidden = true;
  render();
}

// Shows the current step's answers, and her progress.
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

// The index of the next clip in order; after the last, that of any she skipped; or -1.
function following() {
  if (index + 1 < steps.length) return index + 1;
  return steps.findIndex((step, at) => at !== index && isSaved && !isDone(step));
}

// Turns to the step at this index.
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

// Goes on to the next step or page, or points out what is still to answer.
function advance() {
  const missing = isSaved ? unanswered(answersOf(steps[index])) : [];
  if (missing.length) {
    markMissing(missing);
    const text =
      player && !player.isSeen
        ? "You can answer once the clip has loaded."
        : `${missing.length} still to answer, marked in red.`;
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
  if (player && !player.isSeen) {
    showKeyNote("A key was pressed before the clip had loaded, and gave no answer. Check your answers.");
  } else {
    pick(digit, answersOf(steps[index]));
  }
}

function markOnset() {
  const button = onsetButton();
  if (!player) return;
  byId("key-note").hidden = true;
  if (button) return button.click();
  const asksMoments = form.querySelector("[data-mark]");
  if (asksMoments) showKeyNote("M marks when an event begins. First answer Yes to that event.");
  else showKeyNote("This part asks for no moment, so M marks nothing.");
}

// Picks up what she answered in another tab or on another device.
async function catchUp() {
  if (!isSaved || !isInUse()) return;
  outbox.waiting().forEach(remember);
  const { ok, body } = await request(form.dataset.sheet);
  if (body.code === "locked") return location.reload(); // She has locked this part in another tab.
  if (ok) setClock(body.now);
  for (const step of body.steps ?? []) {
    for (const [question, answer] of Object.entries(step.answers)) {
      remember({ step: step.id, question, ...answer });
    }
  }
  render();
}

form.addEventListener("input", ({ target }) => {
  record(target.name, answerIn(target));
  noteAttention(target);
  clearTimeout(typingTimer);
  typingTimer = setTimeout(() => outbox.send(), target.type === "textarea" ? TYPING_PAUSE_MS : 0);
});
form.addEventListener("keyup", ({ key, target }) => {
  if (key === "Tab") noteAttention(target);
});
form.addEventListener("click", ({ target }) => {
  const { dataset } = target;
  noteAttention(target);
  if (dataset.mark) record(dataset.mark, Number(player.video.currentTime.toFixed(2)));
  else if (dataset.clear) record(dataset.clear, null);
  else return;
  outbox.send();
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  advance();
});
document.addEventListener("keydown", (event) => {
  const isTyping = event.target.matches("textarea, input[type=text], input[type=number]");
  if (!isInUse() || isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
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
  if (!newValue || !key.startsWith(outbox.store.prefix)) return;
  remember(JSON.parse(newValue));
  render();
});
document.addEventListener("visibilitychange", () => {
  if (document.hidden) outbox.send();
  else catchUp();
});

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
const firstOpen = steps.findIndex((step) => !isDone(step));
show(Math.max(0, firstOpen));
catchUp();
