// Keeps the parts of a page marked data-live up to date while any of them is marked data-busy.
const PAUSE_MS = 700;
let timer;

// Fetches the page again and swaps in its live parts, then goes on watching.
export async function refresh() {
  clearTimeout(timer);
  try {
    const response = await fetch(location.href, { redirect: "error" });
    if (response.ok && response.headers.has("X-Aura")) {
      const html = await response.text();
      update(new DOMParser().parseFromString(html, "text/html"));
    }
  } catch {
    // The server may be restarting; the next turn tries again.
  }
  watch();
}

// Schedules a refresh if any live part is busy.
export function watch() {
  clearTimeout(timer);
  if (document.querySelector("[data-live][data-busy]")) timer = setTimeout(refresh, PAUSE_MS);
}

// Replaces each live part with its twin in the `fresh` document, and keeps the ticks and the focus.
function update(fresh) {
  for (const part of document.querySelectorAll("[data-live]")) {
    const next = fresh.getElementById(part.id);
    const isDone = "reloadWhenDone" in part.dataset && !next?.hasAttribute("data-busy");
    if (isDone && !document.querySelector("form[data-unsaved]")) return location.reload();
    if (!next) continue;
    const focused = document.activeElement;
    const ticked = new Set([...part.querySelectorAll("[type=checkbox]:checked")].map((tick) => tick.value));
    for (const tick of next.querySelectorAll("[type=checkbox]")) tick.checked = ticked.has(tick.value);
    // Unchanged items keep their nodes, and with them their pictures and focus.
    for (const item of next.querySelectorAll("li[id]")) {
      const old = document.getElementById(item.id);
      if (old?.isEqualNode(item)) item.replaceWith(old);
    }
    part.replaceWith(next);
    focused.focus({ preventScroll: true });
  }
}
