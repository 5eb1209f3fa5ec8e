// The browser, as the compiled client sees it. WorkerHost.java says what each function does.
import { dateFormats, language } from '../core/locale.js';
import { Signal } from './signal.js';
import { Socket } from './socket.js';
import * as store from './store.js';

/** @type {unknown[]} */
const requests = [];
const requested = new Signal();
const stirred = new Signal();
// Not every browser tells a worker the user's languages, so the page names them.
const locales = self.name.split(',');
const formats = dateFormats(locales);
const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;

addEventListener('message', (event) => {
  requests.push(event.data);
  requested.raise();
});

export const host = {
  origin: () => location.origin,
  language: () => language(locales),
  zone: () => zone,
  format: (/** @type {keyof formats} */ style, /** @type {number} */ millis) => formats[style].format(millis),
  post: (/** @type {unknown} */ message) => postMessage(message),
  idle: (/** @type {number} */ millis) => stirred.wait(millis),
  wake: () => stirred.raise(),
  sleep: (/** @type {number} */ millis) => new Signal().wait(millis),

  async nextRequest() {
    if (requests.length === 0) {
      await requested.wait();
    }
    return requests.shift();
  },

  /** @param {string} role */
  connect(role) {
    const url = new URL(role, location.href);
    url.protocol = url.protocol.replace('http', 'ws');
    return new Socket(url, host.wake);
  },

  /**
   * @param {keyof store} name
   * @param {unknown[]} values
   */
  async store(name, values) {
    try {
      return { value: await Reflect.apply(store[name], undefined, values) };
    } catch (failure) {
      return { failure: String(failure) };
    }
  },
};
