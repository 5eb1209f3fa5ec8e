import { Signal } from './signal.js';

/** A WebSocket whose messages wait until the client asks for them. */
export class Socket {
  #socket;
  #signal = new Signal();
  #ended = false;
  #stirred;
  /** @type {Int8Array[]} */
  #arrived = [];
  /** @type {Int8Array<ArrayBuffer>[]} */
  #unsent = [];
  #offline = () => this.close();

  /**
   * @param {URL} url
   * @param {() => void} stirred hears of each message, and of the end
   */
  constructor(url, stirred) {
    this.#stirred = stirred;
    this.#socket = new WebSocket(url);
    this.#socket.binaryType = 'arraybuffer';
    this.#socket.onopen = () => this.#unsent.splice(0).forEach((message) => this.send(message));
    this.#socket.onclose = () => this.close();
    this.#socket.onmessage = (event) => {
      this.#arrived.push(new Int8Array(event.data));
      this.#stir();
    };
    addEventListener('offline', this.#offline);
  }

  /** @param {Int8Array<ArrayBuffer>} message */
  send(message) {
    if (this.#socket.readyState === WebSocket.CONNECTING) {
      this.#unsent.push(message);
    } else if (this.#socket.readyState === WebSocket.OPEN) {
      this.#socket.send(message);
    }
  }

  poll() {
    return this.#arrived.shift() ?? null;
  }

  /** @param {number} millis */
  async activity(millis) {
    if (!(await this.#signal.wait(millis))) {
      this.close();
    }
  }

  hasEnded() {
    return this.#ended;
  }

  close() {
    if (!this.#ended) {
      this.#ended = true;
      removeEventListener('offline', this.#offline);
      this.#socket.close();
      this.#stir();
    }
  }

  #stir() {
    this.#signal.raise();
    this.#stirred();
  }
}
