// Where the bed is: dragged on the player, or typed as percentages. Letting go sends it.
import { byId } from "./dom.js";
import { showProblem, submitJson } from "./forms.js";

const SMALLEST = 5; // percent of the picture each way, as the server demands
const form = byId("bed");
const player = byId("player");
const surface = byId("bed-surface");
const inputs = [...form.querySelectorAll("input")];
const picture = surface.viewBox.baseVal;
const isShownAtRest = !surface.hasAttribute("hidden");
let anchor; // where the drag began

function edges() {
  return inputs.map((input) => Number(input.value));
}

function draw() {
  const [left, top, right, bottom] = edges();
  const percents = { x: left, y: top, width: Math.max(0, right - left), height: Math.max(0, bottom - top) };
  for (const [name, value] of Object.entries(percents)) surface.firstElementChild.setAttribute(name, `${value}%`);
}

function setDrawing(isDrawing) {
  form.reset();
  draw();
  showProblem(form, "");
  byId("bed-idle").hidden = isDrawing;
  byId("bed-drawing").hidden = !isDrawing;
  surface.classList.toggle("drawing", isDrawing);
  surface.classList.toggle("untouched", isDrawing);
  surface.toggleAttribute("hidden", !isDrawing && !isShownAtRest);
  byId("boxes")?.toggleAttribute("hidden", isDrawing);
  player.controls = !isDrawing; // They would cover the foot of the bed.
  byId(isDrawing ? "bed-help" : "draw-bed").focus({ preventScroll: true });
  if (!isDrawing) return;
  player.pause();
  player.scrollIntoView({ block: "start" }); // The warnings are below it.
}

function toPercent(share) {
  return Math.round(100 * Math.min(1, Math.max(0, share)));
}

// Where the pointer is, as percentages of the picture, which has bars beside it if the player is wider.
function percentAt({ clientX, clientY }) {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(surface.getScreenCTM().inverse());
  return { x: toPercent(x / picture.width), y: toPercent(y / picture.height) };
}

function dragTo(event) {
  const corner = percentAt(event);
  const [left, top, right, bottom] = inputs;
  left.value = Math.min(anchor.x, corner.x);
  top.value = Math.min(anchor.y, corner.y);
  right.value = Math.max(anchor.x, corner.x);
  bottom.value = Math.max(anchor.y, corner.y);
  showEdges();
}

function showEdges() {
  surface.classList.remove("untouched");
  draw();
}

surface.addEventListener("pointerdown", (event) => {
  if (!event.isPrimary || event.button !== 0) return;
  anchor = percentAt(event);
  surface.setPointerCapture(event.pointerId);
});
surface.addEventListener("pointermove", (event) => {
  if (anchor && event.isPrimary) dragTo(event);
});
surface.addEventListener("pointercancel", () => {
  anchor = null;
});
surface.addEventListener("pointerup", (event) => {
  if (!anchor || !event.isPrimary) return;
  dragTo(event);
  anchor = null;
  const [left, top, right, bottom] = edges();
  if (Math.min(right - left, bottom - top) >= SMALLEST) form.querySelector(".primary").click();
  else showProblem(form, "That box is too small for a bed. Drag from one of its corners to the opposite one.");
});

byId("draw-bed").addEventListener("click", () => setDrawing(true));
byId("cancel-bed").addEventListener("click", () => setDrawing(false));
document.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape" || byId("bed-drawing").hidden) return;
  anchor = null;
  setDrawing(false);
});
for (const name of ["input", "focusin"]) form.querySelector(".edges").addEventListener(name, showEdges);
form.addEventListener("submit", (event) => {
  // Enter in a field presses the form's first button, even if that is hidden.
  const region = byId("bed-drawing").hidden ? null : edges().map((percent) => percent / 100);
  submitJson(event, { bed_region: region, use_blurred_copy: "useBlurredCopy" in form.dataset }, location.pathname);
});
draw();
