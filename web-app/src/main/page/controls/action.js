import { Refused } from '../core/client.js';
import { html, useRef, useState } from '../vendor/standalone.module.js';

/** @typedef {ReturnType<typeof useAction>} Action */

/** Runs one piece of work at a time, and remembers why the last one was refused. */
export function useAction() {
  const running = useRef(false);
  const [busy, setBusy] = useState(false);
  const [refusal, setRefusal] = useState(/** @type {Refused | undefined} */ (undefined));
  return {
    busy,
    refusal,
    /** @param {() => Promise<unknown>} work */
    async run(work) {
      if (running.current) {
        return;
      }
      running.current = true;
      setBusy(true);
      setRefusal(undefined);
      try {
        await work();
      } catch (error) {
        setRefusal(error instanceof Refused ? error : new Refused({ message: String(error) }));
      } finally {
        running.current = false;
        setBusy(false);
      }
    },
  };
}

/** @param {{ of?: Refused }} props */
export function Refusal({ of }) {
  return of && html`<p class="refusal" role="alert" ref=${reveal}>${of.message}</p>`;
}

/** @param {Element | null} element */
function reveal(element) {
  element?.scrollIntoView({ block: 'nearest' });
}
