// Empties a rater's page once she has signed out or someone else has signed in, in any tab and without a network.
import { isSigningOut, isStillSignedIn, signOut } from "../device.js";
import { request } from "../http.js";

const LOOK_MS = 250;
const TIMEOUT_MS = 5000;
let isEmptied = false;
let isReloading = false;

// Whether the page is still on show, and its rater still the one who is signed in.
export function isInUse() {
  return !isEmptied && isStillSignedIn();
}

// Replaces everything of hers with "You are signed out".
function emptyPage() {
  isEmptied = true;
  for (const video of document.querySelectorAll("video")) {
    video.removeAttribute("src");
    video.load();
  }
  document.title = "Signed out · AURA";
  document.querySelector(".top").replaceChildren(document.querySelector(".brand"));
  const main = document.querySelector("main");
  main.className = "narrow";
  main.replaceChildren(document.getElementById("signed-out").content);
}

// Says what will happen to the answers that are still waiting.
function whatBecomesOf({ store, trouble }) {
  const canStillGo = isSigningOut() && trouble !== "closed";
  if (store.isFragile) {
    const until = canStillGo
      ? "the network is back"
      : "the same link is opened in another tab and the study takes them";
    return `This device's storage is full, so keep this page open until ${until}.`;
  }
  const byItself = canStillGo ? "by this page when the network is back, or else " : "";
  return `They are kept on this device, and sent ${byItself}when the same link is opened here again.`;
}

function tellOfWaiting(outbox) {
  const note = document.getElementById("still-waiting");
  const text = `Answers not sent yet: ${outbox.count}. ${whatBecomesOf(outbox)}`;
  if (note.textContent !== text) note.textContent = text;
  note.hidden = !outbox.count;
}

// Any request but a save ends the session, so that waits while her answers can still go.
function finishSigningOut(outbox, signInUrl) {
  const answersCanStillGo = outbox.count && (outbox.sending || outbox.trouble === "offline");
  if (!isSigningOut() || answersCanStillGo) return;
  request(signInUrl, { headers: { Accept: "text/html" }, timeoutMs: TIMEOUT_MS });
}

// Takes over the Sign out button, and from now on empties the page as soon as its rater is no longer signed in.
export function guard(outbox) {
  const form = document.querySelector("[data-sign-out]");

  function look() {
    if (!isEmptied && (!isStillSignedIn() || outbox.trouble === "signed-out")) emptyPage();
    if (!isEmptied) return;
    tellOfWaiting(outbox);
    if (isStillSignedIn() && !outbox.count && !isReloading) {
      isReloading = true; // She is back.
      location.reload();
    }
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (isInUse()) signOut();
    look();
    outbox.send();
  });
  outbox.addEventListener("change", () => {
    look();
    finishSigningOut(outbox, form.dataset.signOut);
  });
  for (const name of ["focus", "pageshow", "visibilitychange", "pointerdown", "keydown"]) {
    addEventListener(name, look, { capture: true });
  }
  setInterval(look, LOOK_MS);
}
