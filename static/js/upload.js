// Sends dropped files one at a time, so that the first is being processed while the rest arrive.
import { element } from "./dom.js";
import { postJson, request } from "./http.js";
import { refresh } from "./live.js";

const PIECE_BYTES = 2 * 2 ** 20;
const RETRY_MS = 2000;
const MOST_TRIES = 30;

const zone = document.getElementById("upload");
const input = document.getElementById("files");
const held = []; // dropped before she said what they show
let queue = Promise.resolve();
let unsent = 0;

// The server said no, so another try would not help.
class Refusal extends Error {}

// Returns the body of a reply, or throws its problem.
async function answerTo(reply) {
  const { ok, status, body, problem } = await reply;
  if (ok) return body;
  const isRefusal = status >= 400 && status < 500 && status !== 404;
  throw isRefusal ? new Refusal(problem) : new Error(problem);
}

// Sends a file piece by piece, resuming after a failure. Returns the finished upload.
async function send(file, options, bar) {
  const description = { name: file.name, size_bytes: file.size, fingerprint: String(file.lastModified), ...options };
  for (let tries = 1; ; tries++) {
    try {
      let state = await answerTo(postJson(zone.dataset.url, description));
      while (!state.video) {
        const from = state.received_bytes;
        bar.value = from / file.size;
        const piece = {
          method: "PUT",
          headers: { "Content-Type": "application/octet-stream" },
          body: file.slice(from, from + PIECE_BYTES),
        };
        state = await answerTo(request(`${zone.dataset.url}${state.id}/?offset=${from}`, piece));
        tries = 1;
      }
      return state;
    } catch (error) {
      if (error instanceof Refusal) throw error;
      if (tries === MOST_TRIES) throw new Error("The upload broke off. Drop the file again to resume it.");
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}

function linkToKnown(video) {
  const isProcessing = ["queued", "running"].includes(video.status);
  const again = isProcessing ? ", and being processed with these options" : "";
  const textContent = `Already in the library as ${video.name}${again}`;
  return element("a", { href: `${location.pathname}${video.id}/`, textContent });
}

// Sends one file. Its row then goes, or says why the file was not added.
async function upload(file, options, row, bar) {
  try {
    const { video, is_new } = await send(file, options, bar);
    if (is_new) row.remove();
    else bar.replaceWith(linkToKnown(video));
    refresh();
  } catch (error) {
    bar.replaceWith(element("span", { className: "problem", textContent: error.message }));
  }
  unsent -= 1;
}

// Queues these files and those held back, or holds them all until the kind of footage is chosen.
function add(files) {
  held.push(...files);
  const options = Object.fromEntries([...new FormData(zone)].filter(([, value]) => value));
  document.getElementById("held").hidden = Boolean(options.footage) || !held.length;
  if (!options.footage) return;
  for (const file of held.splice(0)) {
    const row = element("li");
    const bar = element("progress", { value: 0, ariaLabel: `Upload of ${file.name}` });
    row.append(element("span", { textContent: file.name }), bar);
    document.getElementById("uploads").append(row);
    unsent += 1;
    queue = queue.then(() => upload(file, options, row, bar));
  }
}

// Choosing "real" shows a warning that she must get to read, so waiting files start only on her word.
zone.addEventListener("submit", (event) => {
  event.preventDefault();
  add([]);
});
input.addEventListener("change", () => {
  add([...input.files]);
  input.value = "";
});
// The whole page takes drops: a near miss would otherwise make the browser leave and play the file.
for (const name of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(name, (event) => {
    event.preventDefault();
    zone.classList.toggle("over", name === "dragover");
    if (name === "drop") add([...event.dataTransfer.files]);
  });
}
addEventListener("beforeunload", (event) => {
  if (unsent) event.preventDefault();
});
