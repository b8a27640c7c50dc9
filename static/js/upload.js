// Sends dropped files one at a time, so that the first is being processed while the rest arrive.
import { csrfToken, problemIn } from "./http.js";
import { refresh } from "./live.js";

const zone = document.getElementById("upload");
const input = document.getElementById("files");
let queue = Promise.resolve();
let unsent = 0;

function element(tag, properties) {
  return Object.assign(document.createElement(tag), properties);
}

function send(file, bar) {
  if (file.size > Number(zone.dataset.maxBytes)) throw new Error(`The file is too large. The limits are ${zone.dataset.limits}.`);
  const body = new FormData();
  for (const field of zone.querySelectorAll("input[type=hidden]")) body.append(field.name, field.value);
  body.append("file", file);
  // fetch() cannot report an upload's progress.
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open("POST", zone.dataset.url);
    request.setRequestHeader("X-CSRFToken", csrfToken());
    request.upload.onprogress = (event) => (bar.value = event.loaded / event.total);
    request.onerror = () => reject(new Error("The upload broke off. Check the connection and drop the file again."));
    request.onload = () => (request.status < 300 ? resolve(request) : reject(new Error(problemIn(request.responseText, request.status))));
    request.send(body);
  });
}

async function upload(file, row, bar) {
  try {
    const request = await send(file, bar);
    const video = JSON.parse(request.responseText);
    if (request.status === 201) row.remove();
    else bar.replaceWith(element("a", { href: `${location.pathname}${video.id}/`, textContent: `Already in the library as ${video.name}` }));
    refresh();
  } catch (error) {
    bar.replaceWith(element("span", { className: "problem", textContent: error.message }));
  }
  unsent -= 1;
}

function add(files) {
  for (const file of files) {
    const row = element("li");
    const bar = element("progress", { value: 0, ariaLabel: `Upload of ${file.name}` });
    row.append(element("span", { textContent: file.name }), bar);
    document.getElementById("uploads").append(row);
    unsent += 1;
    queue = queue.then(() => upload(file, row, bar));
  }
}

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
