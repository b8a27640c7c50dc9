// The bed's region: dragged on a frame, or typed as percentages.
import { submitJson } from "./forms.js";

const form = document.getElementById("bed");
const frame = form.querySelector(".bed");
const inputs = [...form.querySelectorAll("input")];
let anchor; // where the drag began

function draw() {
  const [left, top, right, bottom] = inputs.map((input) => input.value);
  frame.lastElementChild.style.inset = `${top}% ${100 - right}% ${100 - bottom}% ${left}%`;
}

function toPercent(share) {
  return Math.round(100 * Math.min(1, Math.max(0, share)));
}

// Where the pointer is, as percentages of the frame's width and height.
function percentAt({ clientX, clientY }) {
  const { x, y, width, height } = frame.getBoundingClientRect();
  return { x: toPercent((clientX - x) / width), y: toPercent((clientY - y) / height) };
}

frame.addEventListener("pointerdown", (event) => {
  anchor = percentAt(event);
  frame.setPointerCapture(event.pointerId);
});
frame.addEventListener("pointermove", (event) => {
  if (!frame.hasPointerCapture(event.pointerId)) return;
  const corner = percentAt(event);
  const [left, top, right, bottom] = inputs;
  left.value = Math.min(anchor.x, corner.x);
  top.value = Math.min(anchor.y, corner.y);
  right.value = Math.max(anchor.x, corner.x);
  bottom.value = Math.max(anchor.y, corner.y);
  draw();
});
form.addEventListener("input", draw);
form.addEventListener("submit", (event) => {
  const region = event.submitter?.name === "automatic" ? null : inputs.map((input) => input.value / 100);
  submitJson(event, { bed_region: region }, location.pathname);
});
draw();
