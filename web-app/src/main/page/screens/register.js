import { Refusal, useAction } from '../controls/action.js';
import { Button } from '../controls/buttons.js';
import { Dialog } from '../controls/dialog.js';
import { Field, Form } from '../controls/fields.js';
import { ask, Refused, state } from '../core/client.js';
import { askToPersist } from '../core/device.js';
import { forget, keep, recall } from '../core/kept.js';
import { tr } from '../core/words.js';
import { html, useLayoutEffect, useRef, useState } from '../vendor/standalone.module.js';
import { PasteLink } from './link.js';

const NOBODY = { name: '', email: '', awaitsCode: false, replacing: false };

/**
 * Asks for a name, an address and perhaps the mailed code. A phone may reload the page while its user fetches that, so all else is kept.
 * @param {{ link: string, text: string, hint?: string, onDone: () => void, onClose: () => void }} props
 */
export function Register({ link, text, hint, onDone, onClose }) {
  const action = useAction();
  const [person, setPerson] = useState(() => recall('person', NOBODY));
  const [code, setCode] = useState('');
  const [pasting, setPasting] = useState(false);
  const open = useRef(true);
  useLayoutEffect(() => () => (open.current = false), []);
  /** @param {Partial<typeof NOBODY>} changes */
  const change = (changes) => {
    const changed = { ...person, ...changes };
    keep('person', changed);
    setPerson(changed);
    return changed;
  };
  /** @param {typeof NOBODY} who */
  const register = (who) =>
    action.run(async () => {
      try {
        await ask('link.register', { ...who, link, code: who.awaitsCode ? code : undefined });
      } catch (error) {
        if (!who.awaitsCode && error instanceof Refused && error.kind === 'code-needed') {
          change({ ...who, awaitsCode: true });
          return;
        }
        throw error;
      } finally {
        if (state.now?.me) {
          forget('person');
          askToPersist();
        }
      }
      // Whoever has closed this meanwhile may be correcting their ticks.
      if (open.current) {
        onDone();
      }
    });
  const taken = action.refusal?.kind === 'taken';
  const next = html`<${Button} kind="primary" busy=${action.busy}>${tr(person.awaitsCode ? 'code.do' : 'next')}<//>`;

  if (pasting) {
    return html`<${PasteLink} onClose=${() => setPasting(false)} />`;
  } else if (taken) {
    return html`<${Dialog} key="taken" title=${tr('web.taken', person.email)} onClose=${onClose}>
      <p>${tr('web.taken.text')}</p>
      <${Button} kind="primary" onClick=${() => setPasting(true)}>${tr('web.taken.link')}<//>
      ${
        person.replacing
          ? html`<p class="hint">${tr('web.lost.operator')}</p>`
          : html`<${Button} onClick=${() => {
              setCode('');
              register(change({ replacing: true, awaitsCode: false }));
            }}>${tr('web.lost')}<//>
            <p class="hint">${tr('web.lost.text')}</p>`
      }
      <${Button} kind="quiet" onClick=${() => action.run(async () => change({ awaitsCode: false, replacing: false }))}>${tr('web.taken.other')}<//>
    <//>`;
  } else if (person.awaitsCode) {
    return html`<${Dialog} key="code" title=${tr('code.title')} onClose=${onClose}>
      <${Form} onSubmit=${() => register(person)}>
        <p>${tr('phone.code', person.email)}</p>
        <${Field} label=${tr('code')} value=${code} onChange=${setCode} inputmode="numeric" autocomplete="one-time-code" />
        <${Refusal} of=${action.refusal} />
        ${next}
        <${Button} kind="quiet" onClick=${() => action.run(async () => change({ awaitsCode: false, replacing: false }))}>${tr('phone.code.again')}<//>
      <//>
    <//>`;
  }
  return html`<${Dialog} key="who" title=${tr('web.who')} onClose=${onClose}>
    <${Form} onSubmit=${() => register(person)}>
      <p class="muted">${text}</p>
      <${Field} label=${tr('welcome.name')} value=${person.name} onChange=${(/** @type {string} */ name) => change({ name })} autocomplete="name" />
      <${Field} label=${tr('welcome.email')} hint=${hint} value=${person.email} onChange=${(/** @type {string} */ email) => change({ email, replacing: false })}
        inputmode="email" autocomplete="email" autocapitalize="none" spellcheck=${false} />
      <${Refusal} of=${action.refusal} />
      ${next}
      <${Button} kind="quiet" onClick=${() => setPasting(true)}>${tr('web.taken.link')}<//>
    <//>
  <//>`;
}
