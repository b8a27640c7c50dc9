// Signs her in, and takes her link out of the tab's history: on a shared tablet, Back would lead the next person to it.
import { begin, end, showProblem } from "../forms.js";
import { cookie } from "../http.js";

const form = document.getElementById("start");

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (!begin(event.submitter)) return;
  // The page's own token is void if someone has signed in here since it was loaded.
  const headers = { "X-CSRFToken": cookie("csrftoken") };
  const response = await fetch(location.href, { method: "POST", headers, redirect: "manual" }).catch(() => null);
  if (response) return location.replace(response.type === "opaqueredirect" ? form.dataset.then : location.href);
  showProblem(form, "There is no connection. Try again when it is back.");
  end();
});
