// One stage of a rater's work: moves between its steps and records each answer as it is given.
import { fill, focus, form, markMissing, onsetButton, pick, unanswered, valueOf } from "./form.js";
import { Pace } from "./pace.js";
import { Player } from "./player.js";
import { outbox } from "./saving.js";

const TYPING_PAUSE_MS = 600;
const SHORTCUTS = { n: "next", p: "previous", k: "play", ",": "frame-back", ".": "frame-on", s: "slow", l: "loop" };
const byId = (id) => document.getElementById(id);

const sheet = JSON.parse(byId("sheet").textContent);
const { steps } = sheet;
const player = byId("videos") && new Player();
// Answers are ordered by the server's clock, since a ward tablet's own may be hours off.
const clockOffset = Date.parse(sheet.now) - Date.now();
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
  const known = Date.parse(steps[index].answers[question]?.given_at) || 0;
  lastGivenAt = Math.max(Date.now() + clockOffset, lastGivenAt + 1, known + 1);
  const answer = { step: steps[index].id, question, value, given_at: new Date(lastGivenAt).toISOString() };
  remember(answer);
  if (isSaved) outbox.put({ ...answer, seconds: pace.secondsOn(steps[index]), ...(player && { watched: player.watchedShare }) });
  byId("reminder").hidden = true;
  render();
}

function render() {
  fill(answersOf(steps[index]), steps[index].unfitting);
  if (!player) return;
  const done = steps.map(isDone);
  const count = done.filter(Boolean).length;
  for (const [at, button] of document.querySelectorAll("[data-step]").entries()) {
    button.classList.toggle("done", done[at]);
    button.ariaCurrent = at === index ? "step" : null;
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
  byId("reminder").hidden = true;
  render();
  player?.show(steps[index], steps[following()]);
  document.querySelector("[data-step][aria-current]")?.scrollIntoView({ block: "nearest" });
  scrollTo(0, 0);
  document.activeElement.blur();
}

async function advance() {
  const missing = isSaved ? unanswered(answersOf(steps[index])) : [];
  if (missing.length) {
    markMissing(missing);
    Object.assign(byId("reminder"), { hidden: false, textContent: `${missing.length} still to answer, marked in red.` });
    focus(missing[0]);
  } else if (following() !== -1) {
    show(following());
  } else {
    await outbox.emptied();
    byId("onward").submit();
  }
}

// Picks up what she answered in another tab or on another device.
async function catchUp() {
  if (!isSaved) return;
  outbox.waiting().forEach(remember);
  const response = await fetch(form.dataset.sheet).catch(() => null);
  if (response?.status === 404) {
    // Someone else has signed in on this device, and must not see these answers.
    document.querySelector("main").hidden = true;
    return location.replace("/");
  }
  if (response?.status === 403) location.reload(); // The part was locked in another tab.
  for (const step of response?.ok ? (await response.json()).steps : []) {
    for (const [question, answer] of Object.entries(step.answers)) remember({ step: step.id, question, ...answer });
  }
  render();
}

form.addEventListener("input", ({ target }) => {
  record(target.name, valueOf(target));
  clearTimeout(typingTimer);
  typingTimer = setTimeout(() => outbox.send(), target.type === "textarea" ? TYPING_PAUSE_MS : 0);
});
form.addEventListener("click", ({ target: { dataset } }) => {
  if (!dataset.mark && !dataset.clear) return;
  record(dataset.mark ?? dataset.clear, dataset.mark ? Number(player.video.currentTime.toFixed(2)) : null);
  outbox.send();
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  advance();
});
document.addEventListener("keydown", (event) => {
  if (event.target.matches("textarea") || event.ctrlKey || event.metaKey || event.altKey) return;
  if (/^\d$/.test(event.key) && !event.repeat) pick(Number(event.key), answersOf(steps[index]));
  else if (event.key === "m") onsetButton()?.click();
  else byId(SHORTCUTS[event.key.toLowerCase()])?.click();
});
addEventListener("focus", catchUp);
addEventListener("storage", ({ key, newValue }) => {
  if (!newValue || !key.startsWith(outbox.prefix)) return;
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
outbox.waiting().forEach(remember);
show(Math.max(0, steps.findIndex((step) => !isDone(step))));
catchUp();
