// The bed's region: dragged on a frame, or typed as percentages.
import { postJson, problemIn } from "./http.js";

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
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const region = event.submitter.name === "automatic" ? null : inputs.map((input) => input.value / 100);
  const response = await postJson(form.dataset.url, { bed_region: region });
  if (response.ok) location.href = location.pathname;
  else Object.assign(form.querySelector(".problem"), { hidden: false, textContent: problemIn(await response.text(), response.status) });
});
draw();
