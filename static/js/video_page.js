// A video's page: switches between the overlay and the clean version, seeks to episodes, and loads the timeline.
import { Timeline } from "./timeline.js";

const player = document.getElementById("player");
const root = document.getElementById("timeline");

function switchVersion(chosen) {
  const { currentTime, paused } = player;
  player.src = chosen.dataset.source;
  player.currentTime = currentTime;
  if (!paused) player.play();
  for (const button of chosen.parentElement.children) button.ariaPressed = button === chosen;
}

if (root) {
  document.addEventListener("click", ({ target }) => {
    if (target.dataset.source) switchVersion(target);
    if (target.dataset.seek) player.currentTime = Number(target.dataset.seek);
  });
  const timeline = new Timeline(root, player);
  const response = await fetch(root.dataset.url);
  timeline.show(await response.json());
}
