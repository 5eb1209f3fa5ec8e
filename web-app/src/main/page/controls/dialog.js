import { tr } from '../core/words.js';
import { html, useLayoutEffect, useRef } from '../vendor/standalone.module.js';
import { Refusal, useAction } from './action.js';
import { Button, IconButton } from './buttons.js';
import { Form, useId } from './fields.js';

/** @import { View } from '../vendor/standalone.module.js' */

/** @param {{ title: string, onClose: () => void, children: View }} props */
export function Dialog({ title, onClose, children }) {
  const id = useId();
  const element = useRef(/** @type {HTMLDialogElement | null} */ (null));
  useLayoutEffect(() => {
    const opener = document.activeElement;
    element.current?.showModal();
    return () =>
      setTimeout(() => document.activeElement === document.body && opener instanceof HTMLElement && opener.focus());
  }, []);
  return html`<dialog ref=${element} aria-labelledby=${id} onclose=${onClose}>
    <div class="stack">
      <h2 id=${id}>${title}</h2>
      ${children}
      <${IconButton} icon="close" label=${tr('web.close')} onClick=${onClose} />
    </div>
  </dialog>`;
}

/**
 * A question that closes once its work is done.
 * @param {{ title: string, text?: string, confirm: string, kind?: string, work: () => Promise<unknown>, onClose: () => void, children?: View }} props
 */
export function Confirmation({ title, text, confirm, kind = 'primary', work, onClose, children }) {
  const action = useAction();
  return html`<${Dialog} title=${title} onClose=${onClose}>
    <${Form} onSubmit=${() => action.run(() => work().then(onClose))}>
      ${text && html`<p>${text}</p>`}${children}
      <${Refusal} of=${action.refusal} />
      <div class="buttons">
        <${Button} kind="quiet" onClick=${onClose}>${tr('back')}<//>
        <${Button} kind=${kind} busy=${action.busy}>${confirm}<//>
      </div>
    <//>
  <//>`;
}
