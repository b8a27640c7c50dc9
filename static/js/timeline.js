// Scores, thresholds and episodes under a video. Clicking, dragging or the arrow keys seek.
const LANE_HEIGHT = 70;
const LANE_TOPS = [18, 112];
const LETTER_WIDTH = 8; // pixels, on the generous side
const AXIS_Y = 203;
const TICK_SECONDS = [0.5, 1, 2, 5, 10, 30, 60, 120, 300, 600, 1800, 3600, 7200, 21600];

function clock(seconds) {
  return seconds < 60 ? `${seconds} s` : new Date(seconds * 1000).toISOString().slice(seconds < 3600 ? 14 : 11, 19);
}

export class Timeline {
  constructor(root, player) {
    Object.assign(this, { root, player, svg: root.querySelector("svg"), data: null });
    new ResizeObserver(() => this.show(this.data)).observe(root);
    for (const name of ["pointerdown", "pointermove"]) {
      root.addEventListener(name, (event) => {
        if (event.buttons !== 1 || !this.data) return;
        player.currentTime = ((event.clientX - root.getBoundingClientRect().left) / root.clientWidth) * this.data.duration;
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

  show(data) {
    if (!(this.data = data)) return;
    this.svg.replaceChildren();
    this.lane(0, "Hand near a line", ["left_hand", "right_hand"], data.score_threshold, 1, "collision");
    const fastest = Math.max(2 * data.speed_threshold, ...data.speed);
    this.lane(1, "Movement", ["speed"], data.speed_threshold, fastest, "agitation");
    this.bands([...data.staff, ...(data.scene?.visits ?? [])], "staff", LANE_TOPS[1] + LANE_HEIGHT + 2, 5);
    const step = TICK_SECONDS.find((seconds) => this.x(seconds) > 64) ?? data.duration;
    for (let time = 0; this.x(time) < this.root.clientWidth - 30; time += step) {
      this.add("text", { x: this.x(time), y: AXIS_Y, "text-anchor": time ? "middle" : "start" }).textContent = clock(time);
    }
    this.playhead = this.add("line", { class: "playhead", y1: LANE_TOPS[0], y2: LANE_TOPS[1] + LANE_HEIGHT });
    this.movePlayhead();
  }

  lane(index, title, series, threshold, highest, alarm) {
    const top = LANE_TOPS[index];
    const y = (value) => top + LANE_HEIGHT * (1 - Math.min(1, value / highest));
    this.add("text", { x: 0, y: top - 5 }).textContent = title;
    this.add("rect", { class: "lane", y: top, width: "100%", height: LANE_HEIGHT });
    this.bands(this.data.unobserved, "unobserved", top, LANE_HEIGHT);
    this.bands(this.data[alarm].episodes, alarm, top, LANE_HEIGHT);
    this.add("line", { class: "threshold", x2: "100%", y1: y(threshold), y2: y(threshold) });
    for (const name of series) {
      const values = this.data[name];
      const point = (value, at) => `${(values[at - 1] ?? null) === null ? "M" : "L"}${this.x(this.data.time[at]).toFixed(1)} ${y(value).toFixed(1)}`;
      this.add("path", { class: name, d: values.map((value, at) => (value === null ? "" : point(value, at))).join("") });
    }
  }

  bands(stretches, kind, y, height) {
    for (const { start, end, reason } of stretches) {
      const width = Math.max(1, this.x(end - start));
      this.add("rect", { class: `band ${kind}`, x: this.x(start), width, y, height });
      if (reason && width > reason.length * LETTER_WIDTH) {
        this.add("text", { x: this.x((start + end) / 2), y: y + 16, "text-anchor": "middle" }).textContent = reason;
      }
    }
  }

  movePlayhead() {
    for (const end of ["x1", "x2"]) this.playhead?.setAttribute(end, this.x(this.player.currentTime));
    this.root.ariaValueNow = this.player.currentTime.toFixed(1);
  }

  x(seconds) {
    return (seconds / this.data.duration) * this.root.clientWidth;
  }

  add(tag, attributes) {
    const node = document.createElementNS(this.svg.namespaceURI, tag);
    for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
    return this.svg.appendChild(node);
  }
}
