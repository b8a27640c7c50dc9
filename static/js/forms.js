// What every form that changes something does: it asks if it must, is sent once, and loses nothing that was typed.
import { signOut } from "./device.js";
import { element } from "./dom.js";
import { postJson } from "./http.js";
import { leaveNote, takeNote } from "./tab_memory.js";
import { markSaved, stopsForUnsaved } from "./unsaved.js";

const PATIENCE_MS = 15000; // A press after this long is meant: the browser may have been told to stop loading.
const TYPED_FIELDS =
  "textarea[name], input[name]:not([type=hidden], [type=password], [type=file], [type=checkbox], [type=radio])";
let sentAt = -Infinity;

function isSending() {
  return performance.now() - sentAt < PATIENCE_MS;
}

// Claims the page's one request and shows the button as busy. Returns false if another is still on its way.
export function begin(button) {
  if (isSending()) return false;
  sentAt = performance.now();
  button?.setAttribute("aria-busy", "true");
  return true;
}

// Frees the page for its next request.
export function end() {
  sentAt = -Infinity;
  for (const button of document.querySelectorAll("button[aria-busy]")) button.removeAttribute("aria-busy");
}

// Shows this text as the form's alert. An empty text hides the alert.
export function showProblem(form, text) {
  let problem = form.querySelector(".problem[role=alert]");
  if (!problem) {
    problem = form.appendChild(element("p", { className: "problem" }));
    problem.setAttribute("role", "alert");
  }
  Object.assign(problem, { textContent: text, hidden: !text });
}

// Posts `body` to the API in place of the submitted form. Goes to the URL `then` if that worked, or else says why not.
export async function submitJson(event, body, then) {
  event.preventDefault();
  const form = event.target;
  if (stopsForUnsaved(form) || !begin(event.submitter)) return;
  const { ok, problem } = await postJson(form.dataset.url, body);
  showProblem(form, problem);
  if (!ok) return end();
  markSaved(form);
  location.assign(then);
}

// Checks the network and unsaved edits, asks the form's question if it has one, and claims the request.
function maySend(form, button) {
  if (!navigator.onLine && !["localhost", "127.0.0.1"].includes(location.hostname)) {
    showProblem(form, "There is no network, so nothing was sent. Try again when it is back.");
    return false;
  }
  if (isSending() || stopsForUnsaved(form)) return false;
  const question = button?.dataset.confirm ?? form.dataset.confirm;
  if (question && !confirm(question)) return false;
  return begin(button);
}

// Safari tells which button sent a form only from 15.4 on. Enter clicks the button too.
let lastClicked = null;

function noteClickedButton({ target }) {
  lastClicked = target.closest("button");
}

function supplySubmitter(event) {
  if (event.submitter) return;
  const submitter = lastClicked?.form === event.target ? lastClicked : null;
  Object.defineProperty(event, "submitter", { value: submitter });
}

document.addEventListener("click", noteClickedButton, { capture: true });
document.addEventListener("submit", supplySubmitter, { capture: true });

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || form.method !== "post") return;
  if (form.dataset.signOut) {
    event.preventDefault(); // This way needs no network, and works from a stale page.
    if (stopsForUnsaved(form)) return;
    signOut();
    return location.assign(form.dataset.signOut);
  }
  if (!maySend(form, event.submitter)) return event.preventDefault();
  markSaved(form);
  const typed = [...form.querySelectorAll(TYPED_FIELDS)].filter((field) => field.value !== field.defaultValue);
  leaveNote("sent", { page: location.href, scrollY, typed: typed.map(({ name, value }) => [name, value]) });
});

// Enter on a tick would press the form's first button, such as "Add all".
document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.matches("[type=checkbox]")) event.preventDefault();
});

addEventListener("pageshow", end); // Back brings a page as it was left.

// Back on the same page after a form: a refusal gets its text back, and silent success keeps her place.
const sent = takeNote("sent");
if (sent?.page === location.href) {
  if (document.querySelector("main > .notice.error")) {
    for (const [name, value] of sent.typed) {
      const field = [...document.querySelectorAll(TYPED_FIELDS)].find((each) => each.name === name);
      if (field) field.value = value;
    }
  }
  if (!document.querySelector("main > .notice[role], .notice.success, .errorlist")) scrollTo(0, sent.scrollY);
}
document.querySelector(".errorlist")?.scrollIntoView({ block: "center" });
