// After a tap that moves on, the spot is covered for a moment, also on the next page.
// The second half of a double tap would otherwise press whatever has come to lie there.
import { element } from "./dom.js";
import { leaveNote, takeNote } from "./tab_memory.js";

const DOUBLE_TAP_MS = 500;

function cover({ x, y, at }) {
  const remainingMs = at + DOUBLE_TAP_MS - Date.now();
  if (remainingMs <= 0 || remainingMs > DOUBLE_TAP_MS) return;
  const shield = element("div", { className: "tap-shield" });
  Object.assign(shield.style, { left: `${x}px`, top: `${y}px` });
  shield.addEventListener("mousedown", (event) => event.preventDefault()); // The focus stays where it is.
  document.body.append(shield);
  setTimeout(() => shield.remove(), remainingMs);
}

document.addEventListener(
  "click",
  ({ target, detail, clientX, clientY }) => {
    const button = target.closest("button, a.button");
    const movesOn = button?.matches("a, [data-moves-on]") || (button?.form && button.type === "submit");
    if (!movesOn || !detail) return; // A key's click has no detail.
    const tap = { x: clientX, y: clientY, at: Date.now() };
    cover(tap);
    leaveNote("tap", tap);
  },
  { capture: true },
);

const lastTap = takeNote("tap");
if (lastTap) cover(lastTap);
