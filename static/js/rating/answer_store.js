// Where one rater's answers wait on this device: in localStorage, or in memory while that is full.
// Each has its own key, which names its rater: tabs cannot overwrite each other's, nor raters send each other's.

// The waiting answers of the rater with this id.
export class AnswerStore {
  constructor(participant) {
    this.prefix = `aura:${participant}:`;
    this.inMemory = new Map();
  }

  // Whether closing the page would lose an answer.
  get isFragile() {
    return this.inMemory.size > 0;
  }

  keys() {
    const stored = Object.keys(localStorage).filter((key) => key.startsWith(this.prefix));
    return [...new Set([...stored, ...this.inMemory.keys()])];
  }

  get(key) {
    return JSON.parse(this.inMemory.get(key) ?? localStorage.getItem(key));
  }

  put(answer) {
    const key = `${this.prefix}${answer.step}:${answer.question}`;
    this.remove(key);
    try {
      localStorage.setItem(key, JSON.stringify(answer));
    } catch {
      this.inMemory.set(key, JSON.stringify(answer));
    }
  }

  remove(key) {
    this.inMemory.delete(key);
    localStorage.removeItem(key);
  }
}
