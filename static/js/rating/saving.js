// On every rater's page: sends what is waiting, and shows whether her answers are saved.
import { begin, end, showProblem } from "../forms.js";
import { Outbox } from "./outbox.js";
import { guard, isInUse } from "./signed_out.js";

const badge = document.getElementById("save-state");
const banner = document.getElementById("save-problem");

// The page's one outbox.
export const outbox = new Outbox(badge.dataset.participant, badge.dataset.url);
guard(outbox);

const ADVICE = {
  offline:
    "No connection. Your answers are kept on this device and sent when it is back. " +
    "The Wi-Fi may want you to sign in.",
  fragile:
    "Answers cannot be sent just now, and this device's storage is full. " +
    "Keep this page open until it says “All saved”.",
  closed: "The study is closed just now. Your last answers are kept on this device, and sent if it opens again.",
};

// The badge's text and tone, and the advice below the page.
function state() {
  const { count, trouble, refusal } = outbox;
  if (!badge.dataset.participant) return ["Not saving", "", ""];
  if (count && trouble) {
    const advice = outbox.store.isFragile ? ADVICE.fragile : ADVICE[trouble];
    return [`${count} not saved yet`, "warning", advice];
  }
  if (refusal) return ["Not saved", "error", `An answer was not saved. ${refusal}`];
  return count ? ["Saving…", "", ""] : ["All saved", "good", ""];
}

function show() {
  const [text, tone, advice] = isInUse() ? state() : ["", "", ""];
  // Rewriting the same words would make a screen reader repeat them.
  if (badge.textContent !== text) Object.assign(badge, { textContent: text, className: `tag ${tone}` });
  if (banner.textContent !== advice) Object.assign(banner, { textContent: advice, hidden: !advice });
  document.body.classList.toggle("has-banner", Boolean(advice));
}

// Goes on to the next page by this form, unless answers are still waiting.
export async function leaveBy(form, button) {
  if (!begin(button)) return;
  if ((await outbox.flush()) && isInUse()) return form.submit();
  end();
  showProblem(button.form, "You can go on once it says “All saved”.");
}

outbox.addEventListener("change", show);
outbox.send();
addEventListener("beforeunload", (event) => {
  if (outbox.store.isFragile) event.preventDefault();
});

const lock = document.querySelector("[data-after-saving]");
lock?.form.addEventListener("submit", (event) => {
  event.preventDefault();
  leaveBy(lock.form, lock);
});
