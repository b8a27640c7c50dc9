// Small behaviours that any page can ask for with a data attribute.
import { watch } from "./live.js";

document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm ?? event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-auto-submit] select")) target.form.requestSubmit();
});

document.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-copy]")) return;
  target.previousElementSibling.select();
  // navigator.clipboard exists only over HTTPS, and a ward's network may be plain HTTP.
  if (document.execCommand("copy")) target.textContent = "Copied";
});

watch();

document.querySelector("[data-print]")?.addEventListener("click", () => print());
