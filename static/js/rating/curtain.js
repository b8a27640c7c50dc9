// Empties a rater's page once she has signed out or someone else has signed in, in any tab and without a network.
import { request } from "../http.js";
import { isHers, isSigningOut, signOut } from "./device.js";

const LOOK_MS = 250;
const TIMEOUT_MS = 5000;
let isDrawn = false;
let isReloading = false;

function draw() {
  isDrawn = true;
  for (const video of document.querySelectorAll("video")) {
    video.removeAttribute("src");
    video.load();
  }
  document.title = "Signed out · AURA";
  document.querySelector(".top").replaceChildren(document.querySelector(".brand"));
  const main = Object.assign(document.querySelector("main"), { className: "narrow" });
  main.replaceChildren(document.getElementById("curtain").content);
}

function tellOfWaiting({ count, trouble }) {
  const note = document.getElementById("still-waiting");
  const answers = count === 1 ? "One answer is not sent yet. It is" : `${count} answers are not sent yet. They are`;
  const when = isSigningOut() && trouble !== "closed" ? "the network is back, if this page is still open, or else when " : "";
  const text = `${answers} kept on this device, and sent when ${when}the same link is opened here again.`;
  if (note.textContent !== text) note.textContent = text;
  note.hidden = !count;
}

// Any request but a save ends the session, so that waits while her answers can still go.
function finishSigningOut(outbox, signInUrl) {
  if (!isSigningOut() || (outbox.count && (outbox.sending || outbox.trouble === "offline"))) return;
  request(signInUrl, { timeoutMs: TIMEOUT_MS });
}

// Returns a function that says whether the page may still be used.
export function guard(outbox) {
  const form = document.querySelector("[data-sign-out]");

  function look() {
    if (!isDrawn && !isHers()) draw();
    if (isDrawn) tellOfWaiting(outbox);
    if (isDrawn && isHers() && !outbox.count && !isReloading) {
      isReloading = true; // She is back.
      location.reload();
    }
    return !isDrawn;
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (!look()) return;
    signOut();
    look();
    outbox.send();
  });
  outbox.addEventListener("change", () => finishSigningOut(outbox, form.dataset.signOut));
  for (const name of ["focus", "pageshow", "visibilitychange", "pointerdown", "keydown"]) addEventListener(name, look, { capture: true });
  setInterval(look, LOOK_MS);
  return look;
}
