// Who is signed in on this device, by the cookie that accounts/device.py keeps.
import { cookie } from "./http.js";

const COOKIE = "person";
const SIGNED_OUT = "out";
const YEAR_SECONDS = 365 * 24 * 3600; // It must outlast her session.

// Whether the person for whom this page was made is still the one who is signed in.
export function isStillSignedIn() {
  return cookie(COOKIE) === document.body.dataset.person;
}

// Whether the server has yet to hear of a sign-out.
export function isSigningOut() {
  return cookie(COOKIE) === SIGNED_OUT;
}

// Marks this device as signed out. It needs no network: the server reads the cookie with the next request.
export function signOut() {
  const secure = location.protocol === "https:" ? "; secure" : "";
  // biome-ignore lint/suspicious/noDocumentCookie: Safari 15 and plain HTTP have no Cookie Store API.
  document.cookie = `${COOKIE}=${SIGNED_OUT}; path=/; max-age=${YEAR_SECONDS}; samesite=lax${secure}`;
}
