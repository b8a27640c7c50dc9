// The questions on screen. One form serves every clip; `answers` maps a question's key to its value.

export const form = document.getElementById("questions");
const questions = [...form.querySelectorAll(".question")];
const onsets = questions.filter((question) => "moment" in question.dataset);

function isRequired(question) {
  return "required" in question.dataset;
}

// It mirrors `Question.is_asked`, which the server goes by.
function isAsked({ dataset }, answers) {
  if (answers.will_not_play) return dataset.key === "will_not_play";
  return !dataset.follows || dataset.followsAnswers.split(" ").includes(String(answers[dataset.follows]));
}

// Returns the required questions that are asked and have no answer yet.
export function unanswered(answers) {
  return questions.filter((question) => {
    const answer = answers[question.dataset.key] ?? null;
    return isRequired(question) && isAsked(question, answers) && answer === null;
  });
}

function fillInput(input, value, unfittingValues) {
  if (input.type === "radio") {
    const isUnfitting = unfittingValues?.includes(input.value) ?? false;
    input.checked = input.value === String(value);
    input.parentElement.hidden = isUnfitting;
    input.disabled = isUnfitting;
  } else if (input.type === "checkbox") {
    input.checked = value === true;
  } else if (input.value !== value) {
    input.value = value;
  }
}

// Shows these answers, and hides the questions that are not asked and the options listed in `unfitting`.
export function fill(answers, unfitting) {
  for (const question of questions) {
    const { key } = question.dataset;
    const value = answers[key] ?? "";
    question.hidden = !isAsked(question, answers);
    if (value !== "") question.classList.remove("missing");
    if ("moment" in question.dataset) {
      question.querySelector("output").value = value === "" ? "" : `${value.toFixed(1)} s`;
      question.querySelector("[data-clear]").hidden = value === "";
    }
    for (const input of question.querySelectorAll("input, textarea")) fillInput(input, value, unfitting[key]);
  }
  showOnsetKey();
}

// Returns the answer that this input holds, as the API takes it, or null for none.
export function answerIn(input) {
  if (input.type === "checkbox") return input.checked || null;
  if (input.value === "") return null;
  const isNumber = "numeric" in input.closest(".question").dataset && !Number.isNaN(Number(input.value));
  return isNumber ? Number(input.value) : input.value;
}

// Enables or disables the questions.
// While a clip cannot be seen, the most that she can say of it is that it will not play.
export function allowAnswers(isSeen, mayBeBroken) {
  for (const question of questions) {
    const isAllowed = isSeen || (mayBeBroken && question.dataset.key === "will_not_play");
    question.disabled = !isAllowed;
  }
}

// Marks these questions in red, and no others.
export function markMissing(missing) {
  for (const question of questions) question.classList.toggle("missing", missing.includes(question));
}

// Moves the focus into this question, or to the Next button if there is none.
export function focus(question, options) {
  const input = question?.querySelector("input:checked") ?? question?.querySelector("input:enabled");
  const target = input ?? document.getElementById("next");
  target.focus(options);
}

// Picks the option with this number in the question in focus, or in the first one open, and moves to the next.
// That is its value in a numeric question, and otherwise its place. 0 picks "cannot judge" unless it is a value.
export function pick(digit, answers) {
  const question = document.activeElement.closest(".question[data-required]") ?? unanswered(answers)[0];
  const options = [...(question?.querySelectorAll("input[type=radio]:enabled") ?? [])];
  const numbered = options.filter((input) => input.value !== "cannot_judge");
  const cannotJudge = options.find((input) => input.value === "cannot_judge");
  const isNumeric = question && "numeric" in question.dataset;
  const matching = isNumeric ? numbered.find((input) => Number(input.value) === digit) : numbered[digit - 1];
  const option = matching ?? (digit === 0 ? cannotJudge : null);
  if (!option) return;
  option.click();
  const later = questions.slice(questions.indexOf(question) + 1);
  focus(later.find((each) => isRequired(each) && !each.hidden));
}

// The M key marks the onset of the event that she last answered, tapped or tabbed to, or else of the first on show.
let lastOnset = null;

// Points the M key at the onset that belongs to this element's question, if there is one on show.
export function noteAttention(element) {
  const key = element.closest(".question")?.dataset.key;
  const onset = onsets.find((question) => key && [question.dataset.key, question.dataset.follows].includes(key));
  if (onset && !onset.hidden) lastOnset = onset;
  showOnsetKey();
}

// Points the M key at the first onset on show again.
export function forgetAttention() {
  lastOnset = null;
}

// Returns the button that the M key presses, if there is one.
export function onsetButton() {
  return [lastOnset, ...onsets].find((question) => question && !question.hidden)?.querySelector("[data-mark]");
}

function showOnsetKey() {
  for (const question of onsets) {
    question.querySelector("kbd").hidden = !question.contains(onsetButton() ?? null);
  }
}
