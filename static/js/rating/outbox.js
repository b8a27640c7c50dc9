// Answers wait on a shelf until the server has committed them, so a reload or a dead network loses none.
import { postJson } from "../http.js";
import { Shelf } from "./shelf.js";

const RETRY_MS = 2000;
const TIMEOUT_MS = 10000;

// Fires "change" when its state does, and "saved" with the answer that now stands on the server.
export class Outbox extends EventTarget {
  constructor(participant, url) {
    super();
    Object.assign(this, { shelf: new Shelf(participant), url, trouble: null, refusal: null, sending: false });
    addEventListener("online", () => this.send());
    addEventListener("storage", () => this.changed());
    setInterval(() => this.send(), RETRY_MS);
  }

  get count() {
    return this.shelf.keys().length;
  }

  waiting() {
    return this.shelf.keys().map((key) => this.shelf.get(key)).filter(Boolean);
  }

  put(answer) {
    this.shelf.put(answer);
    this.changed();
  }

  async send() {
    if (this.sending) return;
    this.sending = true;
    let key;
    while ((key = this.shelf.keys()[0]) && !(this.trouble = await this.deliver(key))) this.changed();
    this.sending = false;
    this.changed();
  }

  // Returns what keeps the answer from being saved, or null once it needs no more tries.
  async deliver(key) {
    const answer = this.shelf.get(key);
    if (!answer) return null; // Another tab has sent it.
    const { ok, status, body, problem } = await postJson(this.url, answer, { keepalive: true, timeoutMs: TIMEOUT_MS });
    if ([401, 403, 404].includes(status)) return "signed-out";
    if (status === 400 && body.code === "closed") return "closed";
    if (status === 400) this.refusal = problem;
    else if (ok && body.step === answer.step) this.dispatchEvent(new CustomEvent("saved", { detail: body }));
    else return "offline";
    if (this.shelf.get(key)?.given_at === answer.given_at) this.shelf.remove(key);
    return null;
  }

  emptied() {
    this.send();
    return new Promise((resolve) => {
      const check = () => this.count || resolve();
      this.addEventListener("change", check);
      check();
    });
  }

  changed() {
    this.dispatchEvent(new Event("change"));
  }
}
