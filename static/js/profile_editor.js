// Rescores one clip from its stored landmarks whenever a value changes.
import { showProblem, submitJson } from "./forms.js";
import { postJson } from "./http.js";
import { Timeline } from "./timeline.js";

const byId = (id) => document.getElementById(id);
const start = JSON.parse(byId("start").textContent);
const form = byId("profile");
const timeline = byId("timeline") && new Timeline(byId("timeline"), byId("player"));
let busy = false;
let stale = false;

function addZone({ name, anchors, radius }) {
  const row = byId("zone").content.cloneNode(true);
  const texts = [name, Object.entries(anchors).map((pair) => pair.join(":")).join(", "), radius];
  row.querySelectorAll("input").forEach((input, at) => (input.value = texts[at]));
  byId("zones").append(row);
}

function zoneIn(row) {
  const [name, anchors, radius] = [...row.querySelectorAll("input")].map((input) => input.value);
  const pairs = anchors.split(",").map((pair) => pair.split(":").map(Number));
  return { name, anchors: Object.fromEntries(pairs), radius: Number(radius) };
}

function values() {
  const pairs = [...form.querySelectorAll("[data-parameter]")].map((input) => [input.id, input.valueAsNumber ?? input.value]);
  const zones = start.zones && { zones: [...byId("zones").children].map(zoneIn) };
  return { method: start.method, ...Object.fromEntries(pairs), ...zones };
}

// One request at a time: while a slider is dragged, only its latest value matters.
async function preview() {
  if (!timeline || (stale = busy)) return;
  busy = true;
  const { ok, status, body: data, problem } = await postJson(byId("run").value, values());
  busy = false;
  showProblem(form, status ? problem : "The preview cannot reach the server.");
  if (ok) {
    timeline.show(data);
    const tag = (alarm) => Object.assign(document.createElement("span"), { className: `tag ${data[alarm].episodes.length ? alarm : ""}`, textContent: `${alarm}: ${data[alarm].verdict}` });
    byId("verdicts").replaceChildren(tag("collision"), tag("agitation"));
  }
  if (stale) preview();
}

function showClip() {
  byId("player").src = byId("run").selectedOptions[0].dataset.video;
  preview();
}

form.addEventListener("input", ({ target }) => {
  for (const twin of target.closest(".parameter")?.querySelectorAll("input") ?? []) if (twin !== target) twin.value = target.value;
  if (target.id !== "name") preview();
});
form.addEventListener("click", ({ target }) => {
  if (target.dataset.preset) addZone(start.presets[target.dataset.preset]);
  else if ("remove" in target.dataset) target.parentElement.remove();
  else return;
  preview();
});
form.addEventListener("submit", (event) => submitJson(event, { name: byId("name").value, values: values() }, form.dataset.then));
byId("download").addEventListener("click", () => {
  const href = URL.createObjectURL(new Blob([JSON.stringify(values(), null, 2)], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href, download: "profile.json" }).click();
});

start.zones?.forEach(addZone);
if (timeline) {
  byId("run").addEventListener("change", showClip);
  showClip();
}
