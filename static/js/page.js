// Small behaviours that any page can ask for with a data attribute.
import "./double_tap.js";
import "./forms.js";
import { watch } from "./live.js";

document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-auto-submit] select")) target.form.submit();
});

document.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-copy]")) return;
  target.previousElementSibling.select();
  // navigator.clipboard exists only over HTTPS, and a ward's network may be plain HTTP.
  if (document.execCommand("copy")) target.textContent = "Copied";
});

watch();

document.querySelector("[data-print]")?.addEventListener("click", () => print());
