// Runs the compiled client. This file alone is served with a policy that lets TeaVM's loader make functions from text.
import { load } from './vendor/teavm.js';
import { host } from './worker/host.js';

Object.assign(globalThis, { parleyHost: host });

/** @param {unknown} cause */
function fail(cause) {
  postMessage({ failed: cause instanceof WebAssembly.CompileError ? 'too-old' : 'crashed' });
}

// A trap in WebAssembly surfaces in whichever callback had resumed it.
addEventListener('unhandledrejection', (event) => fail(event.reason));

load(new URL('client.wasm', import.meta.url).href).then((client) => client.exports.main([]), fail);
