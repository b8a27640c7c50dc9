// Requests to AURA. A Wi-Fi's sign-in page answers them too, with any status, but without AURA's header.
const NO_ANSWER = "The server cannot be reached, so nothing was saved. Check the network and try again.";
const TOO_LARGE = "A proxy in front of the server refuses a request of this size (error 413).";

// Returns the value of this cookie, or an empty string.
export function cookie(name) {
  return document.cookie.match(`(?:^|; )${name}=([^;]*)`)?.[1] ?? "";
}

// The API's own words for a refusal: its `detail`, or else each field's errors.
function problemIn(body, status) {
  const said = body.detail ?? Object.values(body).flat().join(" ");
  return said || `The server answered with error ${status}.`;
}

// Sends a request. Returns { ok, status, body, problem }, and never throws. The status is 0 if AURA did not answer.
export async function request(url, { timeoutMs, headers, ...options } = {}) {
  const giveUp = new AbortController();
  const timer = timeoutMs && setTimeout(() => giveUp.abort(), timeoutMs);
  // The token is read each time, since signing in again in another tab replaces it.
  headers = { "X-CSRFToken": cookie("csrftoken"), ...headers };
  try {
    const response = await fetch(url, { headers, redirect: "error", signal: giveUp.signal, ...options });
    const { ok, status } = response;
    if (status === 413 && !response.headers.has("X-Aura")) return { ok, status, body: {}, problem: TOO_LARGE };
    if (!response.headers.has("X-Aura")) throw new Error("Someone other than AURA answered.");
    const body = response.headers.get("Content-Type") === "application/json" ? await response.json() : {};
    return { ok, status, body, problem: ok ? "" : problemIn(body, status) };
  } catch {
    return { ok: false, status: 0, body: {}, problem: NO_ANSWER };
  } finally {
    clearTimeout(timer);
  }
}

// Posts `body` as JSON. Takes the same options as `request`, and returns the same.
export function postJson(url, body, options = {}) {
  return request(url, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
    ...options,
  });
}
