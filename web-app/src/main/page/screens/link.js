import { Refusal, useAction } from '../controls/action.js';
import { Button } from '../controls/buttons.js';
import { Confirmation } from '../controls/dialog.js';
import { Field } from '../controls/fields.js';
import { Title, Waiting } from '../controls/page.js';
import { ask } from '../core/client.js';
import { askToPersist } from '../core/device.js';
import { keep } from '../core/kept.js';
import { arrivedLink, forgetArrivedLink, moveOn, openLink } from '../core/route.js';
import { keepRegistrationLink } from '../core/server.js';
import { tr } from '../core/words.js';
import { html, useEffect, useLayoutEffect, useState } from '../vendor/standalone.module.js';

/** @import { State } from '../core/views.js' */
/** @import { Action } from '../controls/action.js' */

/**
 * Finds out what a link is, and goes on to where it leads.
 * @param {{ place: object, state: State }} props
 */
export function ArrivedLink({ place, state }) {
  const action = useAction();
  const [owner, setOwner] = useState('');
  const link = arrivedLink();
  const open = () =>
    action.run(async () => {
      setOwner('');
      const opened = await ask('link.open', { link });
      if (opened.kind === 'personal') {
        setOwner(opened.email);
      } else if (opened.kind === 'server') {
        keepRegistrationLink(link);
        moveOn('');
      } else {
        if (!opened.joined) {
          keep(`link/${opened.id}`, link);
        }
        moveOn(`meeting/${opened.id}`);
      }
    });
  useEffect(() => void (link ? open() : moveOn('')), [place]);
  useLayoutEffect(() => forgetArrivedLink, []);
  if (owner) {
    return html`<${Restore} link=${link} owner=${owner} state=${state} />`;
  }
  return action.refusal
    ? html`<${Unopened} action=${action} retry=${open} />`
    : html`<${Waiting} text=${tr('web.link.opening')} />`;
}

/** @param {{ action: Action, retry: () => void }} props */
export function Unopened({ action, retry }) {
  return html`<div class="narrow stack">
    <${Title} text=${tr('web.link.failed')} />
    <${Refusal} of=${action.refusal} />
    <div class="buttons start">
      <${Button} kind="primary" onClick=${retry}>${tr('rerun.again')}<//>
      <a class="button" href="#">${tr('web.home')}</a>
    </div>
  </div>`;
}

/**
 * Asks first: whoever sent their own personal link could read all that is then answered here.
 * @param {{ link: string, owner: string, state: State }} props
 */
function Restore({ link, owner, state }) {
  const action = useAction();
  const restore = () =>
    action.run(async () => {
      await ask('link.restore', { link });
      askToPersist();
      moveOn('');
    });
  return html`<div class="narrow stack">
    <${Title} text=${tr('web.restore', owner)} />
    <p>${tr('web.restore.text')}</p>
    <${Refusal} of=${action.refusal} />
    ${action.refusal && state.me && html`<p class="hint">${tr('web.restore.other', state.me.email)}</p>`}
    <div class="buttons start">
      <${Button} kind="primary" busy=${action.busy} onClick=${restore}>${tr('web.restore.do')}<//>
      <${Button} onClick=${() => moveOn('')}>${tr('web.restore.not')}<//>
    </div>
  </div>`;
}

/** @param {{ onClose: () => void }} props */
export function PasteLink({ onClose }) {
  const [link, setLink] = useState('');
  const open = async () => {
    await ask('link.open', { link });
    openLink(link);
  };
  return html`<${Confirmation} title=${tr('web.paste')} confirm=${tr('next')} work=${open} onClose=${onClose}>
    <${Field} label=${tr('join.link')} hint=${tr('web.paste.hint')} rows="3" value=${link} onChange=${setLink} autocomplete="off" spellcheck=${false} />
  <//>`;
}
