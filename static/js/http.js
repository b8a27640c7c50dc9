// Read at each request, since signing in again in another tab replaces it.
export function csrfToken() {
  return document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "";
}

export function postJson(url, body, options = {}) {
  const headers = { "Content-Type": "application/json", "X-CSRFToken": csrfToken() };
  return fetch(url, { method: "POST", headers, body: JSON.stringify(body), ...options });
}

// The API gives {detail: "..."} or {field: ["..."]}.
export function problemIn(text, status) {
  try {
    return Object.values(JSON.parse(text)).flat().join(" ");
  } catch {
    return `The server answered with error ${status}.`;
  }
}
