// Requests to AURA. A Wi-Fi's sign-in page answers them too, with any status, but without AURA's header.
const NO_ANSWER = "The server cannot be reached, so nothing was saved. Check the network and try again.";
const TOO_LARGE = "A proxy in front of the server refuses a request of this size (error 413).";

export function cookie(name) {
  return document.cookie.match(`(?:^|; )${name}=([^;]*)`)?.[1] ?? "";
}

// Gives { ok, status, body, problem }, and never throws. The status is 0 if AURA did not answer.
export async function request(url, { timeoutMs, headers, ...options } = {}) {
  const giveUp = new AbortController();
  const timer = timeoutMs && setTimeout(() => giveUp.abort(), timeoutMs);
  // The token is read each time, since signing in again in another tab replaces it.
  headers = { "X-CSRFToken": cookie("csrftoken"), ...headers };
  try {
    const response = await fetch(url, { headers, redirect: "error", signal: giveUp.signal, ...options });
    const { ok, status } = response;
    if (status === 413 && !response.headers.has("X-Aura")) return { ok, status, body: {}, problem: TOO_LARGE };
    if (!response.headers.has("X-Aura")) throw new Error();
    const body = response.headers.get("Content-Type") === "application/json" ? await response.json() : {};
    const said = ok ? "" : (body.detail ?? Object.values(body).flat().join(" "));
    return { ok, status, body, problem: ok ? "" : said || `The server answered with error ${status}.` };
  } catch {
    return { ok: false, status: 0, body: {}, problem: NO_ANSWER };
  } finally {
    clearTimeout(timer);
  }
}

export function postJson(url, body, options = {}) {
  return request(url, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body), ...options });
}
