// Guards what was typed into a form marked data-guard-edits. data-unsaved marks one that holds such changes.
import { element } from "./dom.js";

const unsavedForms = () => [...document.querySelectorAll("form[data-unsaved]")];

// Lets the page be left without a warning about this form.
export function markSaved(form) {
  delete form.dataset.unsaved;
}

// If another form holds changes that sending this one would drop, says so there and returns true.
export function stopsForUnsaved(sent) {
  const form = unsavedForms().find((other) => other !== sent);
  if (!form) return false;
  form.querySelector(".unsaved")?.remove();
  const notice = element("p", { className: "notice warning row spread unsaved" });
  const discard = element("button", { type: "button", className: "small", textContent: "Discard them" });
  discard.addEventListener("click", () => {
    markSaved(form);
    location.assign(location.pathname + location.search);
  });
  notice.setAttribute("role", "alert");
  notice.append("Nothing was done yet, because your changes here are not saved. Save or discard them first.", discard);
  form.prepend(notice);
  notice.scrollIntoView({ block: "center" });
  return true;
}

document.addEventListener("input", ({ target }) => {
  if (target.form?.matches("[data-guard-edits]")) target.form.dataset.unsaved = "";
});
addEventListener("beforeunload", (event) => {
  if (unsavedForms().length) event.preventDefault();
});
