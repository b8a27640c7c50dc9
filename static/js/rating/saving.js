// On every rater's page: sends what is waiting, and shows whether her answers are saved.
import { Outbox } from "./outbox.js";

const badge = document.getElementById("save-state");
const banner = Object.assign(document.createElement("p"), { id: "save-problem", className: "notice warning", role: "alert", hidden: true });
document.querySelector("main").before(banner);

export const outbox = new Outbox(badge.dataset.participant, badge.dataset.url);

const ADVICE = {
  offline: "No connection. Carry on: your answers are kept on this device and sent when it is back.",
  "signed-out": "You are signed out. Open your invitation link again on this device, and your answers will be sent.",
};

function show() {
  const waiting = outbox.keys().length;
  const trouble = waiting ? outbox.trouble : null;
  const [text, tone] = outbox.refusal ? ["Not saved", "error"] : trouble ? [`${waiting} not saved yet`, "warning"] : waiting ? ["Saving…", ""] : ["All saved", "good"];
  const advice = outbox.refusal ? `An answer was not saved. ${outbox.refusal}` : (ADVICE[trouble] ?? "");
  // Rewriting the same words would make a screen reader repeat them.
  if (!badge.dataset.participant) badge.textContent = "Not saving";
  else if (badge.textContent !== text) Object.assign(badge, { textContent: text, className: `tag ${tone}` });
  if (banner.textContent !== advice) Object.assign(banner, { textContent: advice, hidden: !advice });
}

outbox.addEventListener("change", show);
outbox.send();

for (const form of document.querySelectorAll("form[data-after-saving], form:has([data-after-saving])")) {
  form.addEventListener("submit", (event) => {
    if (!outbox.keys().length || outbox.trouble === "signed-out") return;
    event.preventDefault();
    outbox.emptied().then(() => form.submit());
  });
}
