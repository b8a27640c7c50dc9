// The sign-off can be pressed only once the clip has been played through.
import { playedShare } from "./played.js";

const video = document.getElementById("player");
const form = document.getElementById("sign-off");

function show() {
  const share = playedShare(video);
  const isEnough = share >= Number(form.dataset.enough);
  form.elements.watched.value = share;
  form.querySelector("progress").value = share;
  form.querySelector("output").value = isEnough ? "Watched" : `${Math.floor(100 * share)}% watched`;
  form.querySelector("button").disabled = !isEnough;
}

for (const name of ["timeupdate", "ended"]) video.addEventListener(name, show);
document.getElementById("speed").addEventListener("change", ({ target }) => {
  video.playbackRate = Number(target.value);
});
// A clip that plays on behind another tab is not being watched.
document.addEventListener("visibilitychange", () => {
  if (document.hidden) video.pause();
});
if (!document.hidden) video.play().catch(show);
show();
