// The bed, the patient and the staff, as boxes over the player. They are not in the video that raters see.
import { byId, svgElement } from "./dom.js";

const LABEL_HEIGHT = 18; // pixels on the screen, like all lengths here
const LETTER_WIDTH = 7.5;
const PADDING = 5;
const player = byId("player");
const response = await fetch(byId("boxes").dataset.url);
const stored = await response.json();

// The last sample that began at or before `time`. An hour can have thousands.
function sampleAt(samples, time) {
  let [low, high] = [0, samples.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (samples[middle].time <= time) low = middle + 1;
    else high = middle;
  }
  return samples[low - 1];
}

// One source's boxes, which a checkbox shows and hides.
class Layer {
  constructor({ size, samples }, checkbox, kind) {
    Object.assign(this, { size, samples, kind });
    this.group = byId("boxes").appendChild(svgElement("g", { class: kind }));
    const follow = () => this.group.toggleAttribute("hidden", !checkbox.checked);
    checkbox.addEventListener("change", follow);
    follow();
  }

  // Draws the boxes at the playhead, unless they are there already.
  draw({ isResized = false } = {}) {
    const sample = sampleAt(this.samples, player.currentTime + 0.001);
    if (sample === this.shown && !isResized) return;
    this.shown = sample;
    const boxes = (sample?.boxes ?? []).map(({ label, corners }) => [label, corners.map((at) => this.onScreen(at))]);
    const outlines = boxes.map(([label, at]) => svgElement("polygon", { class: label, points: at.join(" ") }));
    this.group.replaceChildren(...outlines, ...boxes.map(([label, corners]) => this.tag(label, corners)));
  }

  // A point of the picture in the player, which centres the picture between bars.
  onScreen([x, y]) {
    const [width, height] = this.size;
    const scale = Math.min(player.clientWidth / width, player.clientHeight / height);
    return [(x - width / 2) * scale + player.clientWidth / 2, (y - height / 2) * scale + player.clientHeight / 2];
  }

  // A box's label. The bed's and the patient's boxes nearly coincide, so each kind has a corner of its own.
  tag(label, corners) {
    const [across, down] = [label === "bed" ? 1 : -1, this.kind === "model" ? 1 : -1];
    const reach = ([x, y]) => across * x + down * y;
    const [x, y] = corners.reduce((best, corner) => (reach(corner) > reach(best) ? corner : best));
    const width = label.length * LETTER_WIDTH + 2 * PADDING;
    const left = Math.max(0, Math.min(across > 0 ? x - width : x, player.clientWidth - width));
    const top = Math.max(0, Math.min(down > 0 ? y : y - LABEL_HEIGHT, player.clientHeight - LABEL_HEIGHT));
    const tag = svgElement("g", { class: label, transform: `translate(${left} ${top})` });
    tag.append(
      svgElement("rect", { width, height: LABEL_HEIGHT, rx: 3 }),
      svgElement("text", { x: width / 2, y: LABEL_HEIGHT - 5 }, label),
    );
    return tag;
  }
}

// A run with a scene model stores that model's boxes, and the tracker's beside them.
const [modelSwitch, trackerSwitch] = [byId("show-model-boxes"), byId("show-boxes")];
const tracked = modelSwitch ? stored.tracker : stored;
const layers = [];
if (modelSwitch) layers.push(new Layer(stored, modelSwitch, "model"));
if (trackerSwitch) layers.push(new Layer(tracked, trackerSwitch, "tracker"));

function draw() {
  for (const layer of layers) layer.draw();
}

function drawWhilePlaying() {
  draw();
  if (!player.paused) requestAnimationFrame(drawWhilePlaying);
}

player.addEventListener("play", drawWhilePlaying);
for (const name of ["timeupdate", "seeking"]) player.addEventListener(name, draw);
new ResizeObserver(() => {
  for (const layer of layers) layer.draw({ isResized: true });
}).observe(player);
drawWhilePlaying();
