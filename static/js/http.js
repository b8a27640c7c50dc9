// Requests to AURA's API. Only a reply in JSON is taken for AURA's: a Wi-Fi's sign-in page answers too, with any status.
const NO_ANSWER = "The server cannot be reached, so nothing was saved. Check the network and try again.";

export function cookie(name) {
  return document.cookie.match(`(?:^|; )${name}=([^;]*)`)?.[1] ?? "";
}

// Gives { ok, status, body, problem }, and never throws. The status is 0 if AURA did not answer.
export async function request(url, { timeoutMs, headers, ...options } = {}) {
  const giveUp = new AbortController();
  const timer = timeoutMs && setTimeout(() => giveUp.abort(), timeoutMs);
  // The token is read each time, since signing in again in another tab replaces it.
  headers = { "X-CSRFToken": cookie("csrftoken"), ...headers };
  let response;
  try {
    response = await fetch(url, { headers, redirect: "error", signal: giveUp.signal, ...options });
    const body = await response.json();
    const problem = response.ok ? "" : (body.detail ?? Object.values(body).flat().join(" "));
    return { ok: response.ok, status: response.status, body, problem };
  } catch {
    return { ok: false, status: 0, problem: response?.status >= 500 ? `The server answered with error ${response.status}.` : NO_ANSWER };
  } finally {
    clearTimeout(timer);
  }
}

export function postJson(url, body, options = {}) {
  return request(url, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body), ...options });
}
