// Answers wait in a store until the server has committed them, so a reload or a dead network loses none.
import { isStillSignedIn } from "../device.js";
import { postJson } from "../http.js";
import { AnswerStore } from "./answer_store.js";
import { asSent } from "./clock.js";

const RETRY_MS = 2000;
const TIMEOUT_MS = 10000;

// Sends one rater's answers.
// Fires "change" when its state does, and "saved" with the answer that now stands on the server.
export class Outbox extends EventTarget {
  constructor(participant, url) {
    super();
    this.store = new AnswerStore(participant);
    this.url = url;
    this.trouble = null; // why answers cannot be sent: "offline", "closed" or "signed-out"
    this.refusal = null; // the server's words for an answer that it refused
    this.sending = false;
    addEventListener("online", () => this.send());
    addEventListener("storage", () => this.changed());
    setInterval(() => this.send(), RETRY_MS);
  }

  get count() {
    return this.store.keys().length;
  }

  // Returns the answers that the server has not acknowledged yet.
  waiting() {
    return this.store
      .keys()
      .map((key) => this.store.get(key))
      .filter(Boolean);
  }

  // Keeps an answer until it is sent.
  put(answer) {
    this.refusal = null;
    this.store.put(answer);
    this.changed();
  }

  // Sends the waiting answers in turn, until none is left or one cannot go.
  async send() {
    if (this.sending) return;
    this.sending = true;
    while (this.count) {
      this.trouble = await this.deliver(this.store.keys()[0]);
      if (this.trouble) break;
      this.changed();
    }
    this.sending = false;
    this.changed();
  }

  // Returns what keeps the answer from being saved, or null once it needs no more tries.
  async deliver(key) {
    const answer = this.store.get(key);
    if (!answer) return null; // Another tab has sent it.
    const { clock, ...fields } = answer;
    const sent = { ...fields, device_clock: clock && asSent(clock) };
    const wasSignedIn = isStillSignedIn();
    const { ok, status, body, problem } = await postJson(this.url, sent, { keepalive: true, timeoutMs: TIMEOUT_MS });
    if (status === 401 || (status === 404 && !(wasSignedIn && isStillSignedIn()))) return "signed-out";
    if (body.code === "closed") return "closed";
    if ([400, 404].includes(status)) this.refusal = problem;
    else if (!ok) return "offline";
    if (this.store.get(key)?.given_at !== answer.given_at) return null; // She has changed it meanwhile.
    this.store.remove(key);
    if (ok) this.dispatchEvent(new CustomEvent("saved", { detail: body }));
    return null;
  }

  // Tries to send what waits, and returns whether all of it has gone.
  flush() {
    return new Promise((resolve) => {
      this.addEventListener("change", () => {
        if (!this.sending) resolve(!this.count);
      });
      this.send();
    });
  }

  changed() {
    this.dispatchEvent(new Event("change"));
  }
}
