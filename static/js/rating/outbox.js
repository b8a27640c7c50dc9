// Answers wait in localStorage until the server has committed them, so a reload or a dead network loses none.
// Each has its own key, which names its rater: tabs cannot overwrite each other's, nor raters send each other's.
import { postJson, problemIn } from "../http.js";

const RETRY_MS = 2000;
const TIMEOUT_MS = 10000;

export class Outbox extends EventTarget {
  constructor(participant, url) {
    super();
    Object.assign(this, { prefix: `aura:${participant}:`, url, trouble: null, refusal: null, sending: false });
    addEventListener("online", () => this.send());
    addEventListener("storage", () => this.changed());
    setInterval(() => this.send(), RETRY_MS);
  }

  keys() {
    return Object.keys(localStorage).filter((key) => key.startsWith(this.prefix));
  }

  waiting() {
    return this.keys().map((key) => JSON.parse(localStorage.getItem(key))).filter(Boolean);
  }

  put(answer) {
    localStorage.setItem(`${this.prefix}${answer.step}:${answer.question}`, JSON.stringify(answer));
    this.changed();
  }

  async send() {
    if (this.sending) return;
    this.sending = true;
    let key;
    while ((key = this.keys()[0]) && !(this.trouble = await this.deliver(key))) this.changed();
    this.sending = false;
    this.changed();
  }

  // Returns what keeps the answer from being saved, or null once it needs no more tries.
  async deliver(key) {
    const stored = localStorage.getItem(key);
    try {
      const response = await postJson(this.url, JSON.parse(stored), { keepalive: true, signal: AbortSignal.timeout(TIMEOUT_MS) });
      if ([401, 403, 404].includes(response.status)) return "signed-out";
      if (response.status === 400) this.refusal = problemIn(await response.text(), response.status);
      else if (!response.ok) return "offline";
    } catch {
      return "offline";
    }
    if (localStorage.getItem(key) === stored) localStorage.removeItem(key);
    return null;
  }

  emptied() {
    this.send();
    return new Promise((resolve) => {
      const check = () => this.keys().length || resolve();
      this.addEventListener("change", check);
      check();
    });
  }

  changed() {
    this.dispatchEvent(new Event("change"));
  }
}
