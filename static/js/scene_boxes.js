// The scene detector's boxes, drawn over the player. They are not in the video that raters see.
const svg = document.getElementById("boxes");
const player = document.getElementById("player");
const { size, samples } = await (await fetch(svg.dataset.url)).json();
let shown;

function shape(tag, attributes, text = "") {
  const node = document.createElementNS(svg.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.textContent = text;
  return node;
}

function draw() {
  const sample = samples.findLast(({ time }) => time <= player.currentTime + 0.001);
  if (sample === shown) return;
  shown = sample;
  svg.replaceChildren(
    ...(sample?.boxes ?? []).flatMap(({ label, corners }) => {
      const [x, y] = corners.reduce((top, corner) => (corner[1] < top[1] ? corner : top));
      const letters = size[0] / 45;
      return [shape("polygon", { class: label, points: corners.join(" ") }), shape("text", { class: label, x, y: Math.max(letters, y - 4), "font-size": letters }, label)];
    }),
  );
}

svg.setAttribute("viewBox", `0 0 ${size.join(" ")}`);
for (const name of ["timeupdate", "seeking"]) player.addEventListener(name, draw);
document.getElementById("show-boxes").addEventListener("change", ({ target }) => svg.toggleAttribute("hidden", !target.checked));
draw();
