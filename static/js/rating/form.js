// The questions on screen. One form serves every clip; `answers` maps a question's key to its value.
export const form = document.getElementById("questions");
const questions = [...form.querySelectorAll(".question")];
const onsets = questions.filter((question) => question.dataset.kind === "moment");

function isAsked({ dataset }, answers) {
  if (answers.will_not_play) return dataset.key === "will_not_play";
  return !dataset.follows || dataset.followsAnswers.split(" ").includes(String(answers[dataset.follows]));
}

export function unanswered(answers) {
  return questions.filter((question) => "required" in question.dataset && isAsked(question, answers) && (answers[question.dataset.key] ?? null) === null);
}

export function fill(answers, unfitting) {
  for (const question of questions) {
    const { key } = question.dataset;
    const value = answers[key] ?? "";
    question.hidden = !isAsked(question, answers);
    if (value !== "") question.classList.remove("missing");
    if (question.dataset.kind === "moment") {
      question.querySelector("output").value = value === "" ? "" : `${value.toFixed(1)} s`;
      question.querySelector("[data-clear]").hidden = value === "";
    }
    for (const input of question.querySelectorAll("input, textarea")) {
      if (input.type === "radio") {
        input.checked = input.value === String(value);
        input.disabled = input.parentElement.hidden = unfitting[key]?.includes(input.value) ?? false;
      } else if (input.type === "checkbox") input.checked = value === true;
      else if (input.value !== value) input.value = value;
    }
  }
  showOnsetKey();
}

export function valueOf(input) {
  if (input.type === "checkbox") return input.checked || null;
  const isRating = input.closest(".question").dataset.kind === "likert" && !isNaN(input.value);
  return isRating ? Number(input.value) : input.value || null;
}

// While a clip cannot be seen, the most that she can say of it is that it will not play.
export function allowAnswers(isSeen, mayBeBroken) {
  for (const question of questions) question.disabled = !(isSeen || (mayBeBroken && question.dataset.key === "will_not_play"));
}

export function markMissing(missing) {
  for (const question of questions) question.classList.toggle("missing", missing.includes(question));
}

export function focus(question, options) {
  (question?.querySelector("input:checked") ?? question?.querySelector("input:enabled") ?? document.getElementById("next")).focus(options);
}

// A digit picks that option of the question in focus, or of the first one open, and moves to the next.
export function pick(digit, answers) {
  const question = document.activeElement.closest(".question[data-required]") ?? unanswered(answers)[0];
  const options = [...(question?.querySelectorAll("input[type=radio]:enabled") ?? [])];
  const option = digit ? options.filter((input) => input.value !== "cannot_judge")[digit - 1] : options.find((input) => input.value === "cannot_judge");
  if (!option) return;
  option.click();
  focus(questions.slice(questions.indexOf(question) + 1).find((later) => "required" in later.dataset && !later.hidden));
}

// The M key marks the onset of the event that she last answered, tapped or tabbed to, or else of the first on show.
let lastOnset = null;

export function noteAttention(element) {
  const key = element.closest(".question")?.dataset.key;
  const onset = onsets.find((question) => key && [question.dataset.key, question.dataset.follows].includes(key));
  if (onset && !onset.hidden) lastOnset = onset;
  showOnsetKey();
}

export function forgetAttention() {
  lastOnset = null;
}

export function onsetButton() {
  return [lastOnset, ...onsets].find((question) => question && !question.hidden)?.querySelector("[data-mark]");
}

function showOnsetKey() {
  for (const question of onsets) question.querySelector("kbd").hidden = !question.contains(onsetButton() ?? null);
}
