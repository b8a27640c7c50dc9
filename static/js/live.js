// Keeps the parts of a page marked data-live up to date while any of them is marked data-busy.
const PAUSE_MS = 700;
let timer;

export async function refresh() {
  clearTimeout(timer);
  try {
    const response = await fetch(location.href, { redirect: "error" });
    if (response.ok) update(new DOMParser().parseFromString(await response.text(), "text/html"));
  } catch {
    // The server may be restarting; the next turn tries again.
  }
  watch();
}

export function watch() {
  clearTimeout(timer);
  if (document.querySelector("[data-live][data-busy]")) timer = setTimeout(refresh, PAUSE_MS);
}

function update(fresh) {
  for (const part of document.querySelectorAll("[data-live]")) {
    const next = fresh.getElementById(part.id);
    if ("reloadWhenDone" in part.dataset && !next?.hasAttribute("data-busy")) return location.reload();
    if (!next) continue;
    // Unchanged items keep their nodes, and with them their pictures, ticks and focus.
    const focused = document.activeElement;
    for (const item of next.querySelectorAll("li[id]")) {
      const old = document.getElementById(item.id);
      if (old?.isEqualNode(item)) item.replaceWith(old);
    }
    part.replaceWith(next);
    focused.focus({ preventScroll: true });
  }
}
