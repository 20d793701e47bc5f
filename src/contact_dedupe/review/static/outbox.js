import { call } from "./api.js";

const BATCH = 50;

// Decisions stay here, and in the browser's storage, until the server has committed them.
// They hold ids and no other detail of a contact.
export class Outbox {
  #prefix;
  #warehouseId;
  #onAnswer;
  #sending = null;
  #clock = 0;

  constructor(session, onAnswer) {
    this.#warehouseId = session.warehouse_id;
    this.#prefix = `unsaved ${JSON.stringify([session.warehouse_id, session.reviewer])} `;
    this.#onAnswer = onAnswer;
    this.waiting = Object.keys(localStorage)
      .filter((key) => key.startsWith(this.#prefix))
      .sort()
      .map((key) => ({ key, entry: JSON.parse(localStorage.getItem(key)) }));
  }

  add(entry) {
    this.#clock = Math.max(this.#clock + 1, Date.now());
    const key = `${this.#prefix}${this.#clock} ${entry.id}`;
    localStorage.setItem(key, JSON.stringify(entry));
    this.waiting.push({ key, entry });
    this.flush();
  }

  get entries() {
    return this.waiting.map(({ entry }) => entry);
  }

  // Resolves when nothing is left to save.
  flush() {
    if (this.waiting.length) this.#sending ??= this.#sendAll();
    return this.#sending;
  }

  async #sendAll() {
    try {
      while (this.waiting.length) {
        const entries = this.entries.slice(0, BATCH);
        const { refusals } = await call("decisions", { warehouse_id: this.#warehouseId, entries });
        for (const { key } of this.waiting.splice(0, entries.length)) localStorage.removeItem(key);
        this.#onAnswer(entries, refusals);
      }
    } finally {
      this.#sending = null;
    }
  }
}
