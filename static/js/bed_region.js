// The bed's region: dragged on a frame, or typed as percentages.
import { submitJson } from "./forms.js";

const form = document.getElementById("bed");
const frame = form.querySelector(".bed");
const inputs = [...form.querySelectorAll("input")];
let anchor;

function draw() {
  const [left, top, right, bottom] = inputs.map((input) => input.value);
  frame.lastElementChild.style.inset = `${top}% ${100 - right}% ${100 - bottom}% ${left}%`;
}

function percentAt({ clientX, clientY }) {
  const { x, y, width, height } = frame.getBoundingClientRect();
  return [(clientX - x) / width, (clientY - y) / height].map((share) => Math.round(100 * Math.min(1, Math.max(0, share))));
}

frame.addEventListener("pointerdown", (event) => {
  anchor = percentAt(event);
  frame.setPointerCapture(event.pointerId);
});
frame.addEventListener("pointermove", (event) => {
  if (!frame.hasPointerCapture(event.pointerId)) return;
  const corner = percentAt(event);
  const edges = [Math.min, Math.max].flatMap((pick) => [pick(anchor[0], corner[0]), pick(anchor[1], corner[1])]);
  inputs.forEach((input, at) => (input.value = edges[at]));
  draw();
});
form.addEventListener("input", draw);
form.addEventListener("submit", (event) => {
  const region = event.submitter?.name === "automatic" ? null : inputs.map((input) => input.value / 100);
  submitJson(event, { bed_region: region }, location.pathname);
});
draw();
