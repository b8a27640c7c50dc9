// Scores, thresholds and episodes under a video. Clicking, dragging or the arrow keys seek.
import { svgElement } from "./dom.js";

const LANE_HEIGHT = 70; // pixels, like all lengths here
const FIRST_LANE_TOP = 18;
const LANE_GAP = 24; // It holds the next lane's title, or the time axis.
const LETTER_WIDTH = 8; // on the generous side
const TICK_SECONDS = [0.5, 1, 2, 5, 10, 30, 60, 120, 300, 600, 1800, 3600, 7200, 21600];

// Such as "30 s", "02:30" or "01:02:30".
function timeLabel(seconds) {
  if (seconds < 60) return `${seconds} s`;
  const withHours = new Date(seconds * 1000).toISOString().slice(11, 19);
  return seconds < 3600 ? withHours.slice(3) : withHours;
}

function laneTop(index) {
  return FIRST_LANE_TOP + index * (LANE_HEIGHT + LANE_GAP);
}

// Draws into the SVG inside `root`, and keeps a playhead in step with `player`.
export class Timeline {
  constructor(root, player) {
    this.root = root;
    this.player = player;
    this.svg = root.querySelector("svg");
    this.data = null;
    this.lanes = JSON.parse(document.getElementById("lanes").textContent); // one for each event
    this.makeRoomFor(this.lanes);
    new ResizeObserver(() => this.show(this.data)).observe(root);
    for (const name of ["pointerdown", "pointermove"]) {
      root.addEventListener(name, (event) => {
        if (event.buttons !== 1 || !this.data) return;
        const share = (event.clientX - root.getBoundingClientRect().left) / root.clientWidth;
        player.currentTime = share * this.data.duration;
      });
    }
    root.addEventListener("keydown", (event) => {
      const direction = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (direction) player.currentTime += (direction * this.data.duration) / 50;
    });
    const follow = () => {
      this.movePlayhead();
      if (!player.paused) requestAnimationFrame(follow);
    };
    player.addEventListener("play", follow);
    player.addEventListener("seeking", () => this.movePlayhead());
  }

  makeRoomFor(lanes) {
    this.bottom = laneTop(lanes.length - 1) + LANE_HEIGHT;
    this.svg.style.height = `${this.bottom + LANE_GAP}px`;
  }

  // Draws everything anew from a run's timeline, as the API gives it. A switched-off alarm gets no lane.
  show(data) {
    this.data = data;
    if (!data) return;
    this.svg.replaceChildren();
    const lanes = this.lanes.filter(({ event }) => data[event]);
    this.makeRoomFor(lanes);
    for (const [index, lane] of lanes.entries()) this.lane(lane, laneTop(index));
    this.bands([...data.staff, ...(data.scene?.visits ?? [])], "staff", this.bottom + 2, 5);
    const axis = this.bottom + LANE_GAP - 3;
    const step = TICK_SECONDS.find((seconds) => this.x(seconds) > 64) ?? data.duration;
    for (let time = 0; this.x(time) < this.root.clientWidth - 30; time += step) {
      this.add("text", { x: this.x(time), y: axis, "text-anchor": time ? "middle" : "start" }, timeLabel(time));
    }
    this.playhead = this.add("line", { class: "playhead", y1: FIRST_LANE_TOP, y2: this.bottom });
    this.movePlayhead();
  }

  // Draws one event's lane: its episodes, its threshold, and a curve for each series.
  lane({ event, severity, title, series, ...measure }, top) {
    const threshold = this.data[measure.threshold];
    // A scale without an end reaches to the highest value, and at least to twice the threshold.
    const highest = measure.highest ?? Math.max(2 * threshold, ...series.flatMap(({ key }) => this.data[key]));
    const y = (value) => top + LANE_HEIGHT * (1 - Math.min(1, value / highest));
    this.add("text", { x: 0, y: top - 5 }, title);
    this.add("rect", { class: "lane", y: top, width: "100%", height: LANE_HEIGHT });
    const { episodes, reason } = this.data[event];
    const unobserved = measure.is_from_boxes ? this.withoutValues(series, reason) : this.data.unobserved;
    this.bands(unobserved, "unobserved", top, LANE_HEIGHT);
    this.bands(episodes, severity, top, LANE_HEIGHT);
    this.add("line", { class: "threshold", x2: "100%", y1: y(threshold), y2: y(threshold) });
    for (const { key, side } of series) this.add("path", { class: `series ${side}`, d: this.curve(this.data[key], y) });
  }

  // The stretches in which no series has a value. A measure that needs no pose is unobserved then, and only then.
  withoutValues(series, reason) {
    const stretches = [];
    for (const [at, start] of this.data.time.entries()) {
      if (series.some(({ key }) => this.data[key][at] !== null)) continue;
      if (stretches.at(-1)?.end !== start) stretches.push({ start, reason });
      stretches.at(-1).end = this.data.time[at + 1] ?? this.data.duration;
    }
    return stretches;
  }

  // The path through these values, with a gap wherever one is null.
  curve(values, y) {
    let path = "";
    let isPenDown = false;
    for (const [at, value] of values.entries()) {
      if (value !== null) {
        const command = isPenDown ? "L" : "M";
        path += `${command}${this.x(this.data.time[at]).toFixed(1)} ${y(value).toFixed(1)}`;
      }
      isPenDown = value !== null;
    }
    return path;
  }

  // Shades these stretches of time, and writes each one's reason where it fits.
  bands(stretches, kind, y, height) {
    for (const { start, end, reason } of stretches) {
      const width = Math.max(1, this.x(end - start));
      this.add("rect", { class: `band ${kind}`, x: this.x(start), width, y, height });
      if (reason && width > reason.length * LETTER_WIDTH) {
        this.add("text", { x: this.x((start + end) / 2), y: y + 16, "text-anchor": "middle" }, reason);
      }
    }
  }

  movePlayhead() {
    for (const end of ["x1", "x2"]) this.playhead?.setAttribute(end, this.x(this.player.currentTime));
    this.root.ariaValueNow = this.player.currentTime.toFixed(1);
  }

  // The distance of this time from the left edge, in pixels.
  x(seconds) {
    return (seconds / this.data.duration) * this.root.clientWidth;
  }

  add(tag, attributes, text) {
    return this.svg.appendChild(svgElement(tag, attributes, text));
  }
}
