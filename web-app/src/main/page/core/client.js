// The page's side of the worker: it asks, and shows what comes back.
import { Value } from './value.js';

/** @import { Operations, State } from './views.js' */

/** What the client knows. It is undefined until that has loaded. */
export const state = new Value(/** @type {State | undefined} */ (undefined));

/** Why the client cannot run, as the end of a key among the words. */
export const failure = new Value(
  /** @type {'too-old' | 'insecure' | 'no-storage' | 'crashed' | undefined} */ (undefined),
);

/** A request that the client has turned down, in the user's language. */
export class Refused extends Error {
  /** @param {{ message: string, kind?: string, part?: string }} error */
  constructor({ message, kind, part }) {
    super(message);
    this.kind = kind;
    this.part = part;
  }
}

/** @type {Map<number, { resolve: (answer: any) => void, reject: (refusal: Refused) => void }>} */
const pending = new Map();
let lastId = 0;
/** @type {Worker | undefined} */
let worker;

/** A module with one empty struct type, which only WebAssembly with garbage collection accepts. */
const STRUCT_MODULE = Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0, 1, 3, 1, 95, 0);

export function startClient() {
  if (!isSecureContext) {
    failure.set('insecure');
  } else if (typeof WebAssembly !== 'object' || !WebAssembly.validate(STRUCT_MODULE)) {
    failure.set('too-old');
  } else {
    worker = new Worker('worker.js', { type: 'module', name: navigator.languages.join() });
    worker.onerror = () => failure.set('crashed');
    worker.onmessage = ({ data }) => {
      if (data.failed) {
        failure.set(data.failed);
      } else if (data.state) {
        state.set(data.state);
      } else {
        const request = pending.get(data.id);
        pending.delete(data.id);
        return data.error ? request?.reject(new Refused(data.error)) : request?.resolve(data.ok);
      }
    };
  }
}

/**
 * @template {keyof Operations} Name
 * @param {Name} op
 * @param {object} [args]
 * @returns {Promise<Operations[Name]>}
 */
export function ask(op, args = {}) {
  return new Promise((resolve, reject) => {
    pending.set(++lastId, { resolve, reject });
    worker?.postMessage({ id: lastId, op, args });
  });
}
