import { useLayoutEffect, useState } from '../vendor/standalone.module.js';

/**
 * A value that views follow.
 * @template T
 */
export class Value {
  /** @type {Set<(value: T) => void>} */
  #listeners = new Set();

  /** @param {T} first */
  constructor(first) {
    this.now = first;
  }

  /** @param {T} value */
  set(value) {
    this.now = value;
    this.#listeners.forEach((listener) => listener(value));
  }

  /** Within a view: the value, and a new rendering whenever it changes. */
  use() {
    const [, update] = useState(this.now);
    useLayoutEffect(() => {
      this.#listeners.add(update);
      update(this.now);
      return () => this.#listeners.delete(update);
    }, []);
    return this.now;
  }
}
