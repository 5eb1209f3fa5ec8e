// What the user has typed or ticked and not sent, and links that they have yet to use. It is written at once, so that a reload loses nothing.

const PREFIX = 'parley/1/';

/**
 * @template T
 * @param {string} name
 * @param {T} otherwise
 * @returns {T}
 */
export function recall(name, otherwise) {
  return JSON.parse(localStorage.getItem(PREFIX + name) ?? 'null') ?? otherwise;
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export function keep(name, value) {
  localStorage.setItem(PREFIX + name, JSON.stringify(value));
}

/** @param {string} name */
export function forget(name) {
  localStorage.removeItem(PREFIX + name);
}

export function forgetAll() {
  Object.keys(localStorage)
    .filter((key) => key.startsWith(PREFIX))
    .forEach((key) => localStorage.removeItem(key));
}
