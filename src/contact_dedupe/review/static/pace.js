import { number } from "./dom.js";

const RECENT = 50;
const FEWEST = 3;
// A longer look at one pair was probably a break.
const LONGEST_SECONDS = 60;

export class Pace {
  #seconds = [];
  #since = performance.now();

  restart() {
    this.#since = performance.now();
  }

  count() {
    const seconds = Math.min(LONGEST_SECONDS, (performance.now() - this.#since) / 1000);
    this.#seconds = [...this.#seconds, seconds].slice(-RECENT);
    this.restart();
  }

  describe(left) {
    if (this.#seconds.length < FEWEST) return "";
    const each = this.#seconds.reduce((sum, seconds) => sum + seconds) / this.#seconds.length;
    const minutes = Math.ceil((left * each) / 60);
    const time = minutes < 90 ? `${minutes} min` : `${number(Math.round(minutes / 60))} h`;
    return `${number(Math.round(360 / each) * 10)} an hour${left ? ` · about ${time} to go` : ""}`;
  }
}
