// The scene detector's boxes, drawn over the player. They are not in the video that raters see.
import { svgElement } from "./dom.js";

const svg = document.getElementById("boxes");
const player = document.getElementById("player");
const response = await fetch(svg.dataset.url);
const { size, samples } = await response.json();
let shown;

// A box's outline, and its label above the highest corner.
function shapesOf({ label, corners }) {
  const [x, top] = corners.reduce((highest, corner) => (corner[1] < highest[1] ? corner : highest));
  const fontSize = size[0] / 45;
  const y = Math.max(fontSize, top - 4);
  return [
    svgElement("polygon", { class: label, points: corners.join(" ") }),
    svgElement("text", { class: label, x, y, "font-size": fontSize }, label),
  ];
}

function draw() {
  const sample = samples.findLast(({ time }) => time <= player.currentTime + 0.001);
  if (sample === shown) return;
  shown = sample;
  const boxes = sample?.boxes ?? [];
  svg.replaceChildren(...boxes.flatMap(shapesOf));
}

svg.setAttribute("viewBox", `0 0 ${size.join(" ")}`);
for (const name of ["timeupdate", "seeking"]) player.addEventListener(name, draw);
document.getElementById("show-boxes").addEventListener("change", ({ target }) => {
  svg.toggleAttribute("hidden", !target.checked);
});
draw();
