// Rescores one clip from its stored landmarks whenever a value changes.
import { byId, element } from "./dom.js";
import { showProblem, submitJson } from "./forms.js";
import { postJson } from "./http.js";
import { Timeline } from "./timeline.js";

const start = JSON.parse(byId("start").textContent);
const form = byId("profile");
const timeline = byId("timeline") && new Timeline(byId("timeline"), byId("player"));
let isRescoring = false;
let isStale = false; // a value has changed since the request in flight was sent

function addZone({ name, anchors, radius }) {
  const row = byId("zone").content.cloneNode(true);
  const [nameInput, anchorsInput, radiusInput] = row.querySelectorAll("input");
  const pairs = Object.entries(anchors).map(([landmark, weight]) => `${landmark}:${weight}`);
  nameInput.value = name;
  anchorsInput.value = pairs.join(", ");
  radiusInput.value = radius;
  byId("zones").append(row);
}

function zoneIn(row) {
  const [name, anchors, radius] = [...row.querySelectorAll("input")].map((input) => input.value);
  const pairs = anchors.split(",").map((pair) => pair.split(":").map(Number));
  return { name, anchors: Object.fromEntries(pairs), radius: Number(radius) };
}

function values() {
  const profile = { method: start.method };
  for (const input of form.querySelectorAll("[data-parameter]")) {
    profile[input.id] = input.valueAsNumber ?? input.value;
  }
  const switchedOff = [...form.querySelectorAll("[data-alarm]:not(:checked)")].map((box) => box.dataset.alarm);
  if (switchedOff.length) profile.switched_off = switchedOff;
  if (start.zones) profile.zones = [...byId("zones").children].map(zoneIn);
  return profile;
}

// The result lacks an event whose alarm is switched off.
function verdictTag({ name, severity }, { episodes = [], verdict = "switched off" } = {}) {
  const className = episodes.length ? `tag ${severity}` : "tag";
  return element("span", { className, textContent: `${name.toLowerCase()}: ${verdict}` });
}

// One request at a time: while a slider is dragged, only its latest value matters.
async function preview() {
  if (!timeline) return;
  isStale = isRescoring;
  if (isRescoring) return;
  isRescoring = true;
  const { ok, status, body: data, problem } = await postJson(byId("run").value, values());
  isRescoring = false;
  showProblem(form, status ? problem : "The preview cannot reach the server.");
  if (ok) {
    timeline.show(data);
    byId("verdicts").replaceChildren(...timeline.lanes.map((lane) => verdictTag(lane, data[lane.event])));
  }
  if (isStale) preview();
}

function showClip() {
  byId("player").src = byId("run").selectedOptions[0].dataset.video;
  preview();
}

form.addEventListener("input", ({ target }) => {
  // A slider and its number field follow each other.
  const twins = target.closest(".parameter")?.querySelectorAll("input") ?? [];
  for (const twin of twins) {
    if (twin !== target) twin.value = target.value;
  }
  if (target.id !== "name") preview();
});
form.addEventListener("click", ({ target }) => {
  if (target.dataset.preset) {
    addZone(start.presets[target.dataset.preset]);
    preview();
  } else if ("remove" in target.dataset) {
    target.parentElement.remove();
    preview();
  }
});
form.addEventListener("submit", (event) =>
  submitJson(event, { name: byId("name").value, values: values() }, form.dataset.then),
);
byId("download").addEventListener("click", () => {
  const href = URL.createObjectURL(new Blob([JSON.stringify(values(), null, 2)], { type: "application/json" }));
  element("a", { href, download: "profile.json" }).click();
});

start.zones?.forEach(addZone);
if (timeline) {
  byId("run").addEventListener("change", showClip);
  showClip();
}
