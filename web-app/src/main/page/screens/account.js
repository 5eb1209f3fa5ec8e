import { Refusal, useAction } from '../controls/action.js';
import { Button } from '../controls/buttons.js';
import { Confirmation } from '../controls/dialog.js';
import { Choice, Field } from '../controls/fields.js';
import { Title } from '../controls/page.js';
import { ask } from '../core/client.js';
import { forgetAll } from '../core/kept.js';
import { moveOn } from '../core/route.js';
import { tr } from '../core/words.js';
import { html, useEffect, useState } from '../vendor/standalone.module.js';
import { PersonalLinkButton } from './personal-link.js';

/** @import { Contact } from '../core/views.js' */

/**
 * @param {'account.erase' | 'account.delete'} op
 * @param {object} [args]
 */
async function leave(op, args) {
  await ask(op, args);
  forgetAll();
  moveOn('');
}

/** @param {{ me: Contact }} props */
export function Account({ me }) {
  const action = useAction();
  const [mail, setMail] = useState('NOT_OFFERED');
  const [dialog, setDialog] = useState('');
  const [typed, setTyped] = useState('');
  const check = async () => setMail((await ask('account.check')).mail);
  // While the server is away, which is reported already, nothing about mail is offered.
  useEffect(() => void check().catch(() => {}), []);
  /** @param {string} name */
  const open = (name) => {
    setTyped(name === 'rename' ? me.name : '');
    setDialog(name);
  };
  /** @type {Record<string, { label?: string, kind?: string, work: () => Promise<unknown> }>} */
  const dialogs = {
    rename: { label: tr('welcome.name'), work: () => ask('account.rename', { name: typed }) },
    confirm: { label: tr('code'), work: () => ask('account.confirm', { code: typed }).then(check) },
    'web.erase': { kind: 'danger', work: () => leave('account.erase') },
    delete: { label: tr('delete.email'), kind: 'danger', work: () => leave('account.delete', { email: typed }) },
  };
  const shown = dialogs[dialog];
  return html`<div class="narrow stack">
    <${Title} text=${tr('phone.account')} />
    <section class="card stack">
      <div>
        <h2>${me.name}</h2>
        <p class="muted">${me.email}</p>
      </div>
      <div class="buttons start">
        <${Button} onClick=${() => open('rename')}>${tr('rename')}<//>
        ${mail === 'UNCONFIRMED' && html`<${Button} busy=${action.busy} onClick=${() => action.run(() => ask('account.code').then(() => open('confirm')))}>${tr('confirm')}<//>`}
      </div>
      ${
        (mail === 'ON' || mail === 'OFF') &&
        html`<${Choice} label=${tr('settings.mail')} hint=${tr('settings.mail.hint')} checked=${mail === 'ON'}
        onChange=${(/** @type {boolean} */ wanted) => action.run(() => ask('account.mail', { wanted }).then(check))} />`
      }
      <${Refusal} of=${action.refusal} />
    </section>
    <section class="card stack">
      <h2>${tr('web.personal')}</h2>
      <p>${tr('web.personal.text')}</p>
      <div class="buttons start"><${PersonalLinkButton} kind="primary" /></div>
    </section>
    <div class="buttons start">
      <${Button} onClick=${() => open('web.erase')}>${tr('web.erase')}<//>
      <${Button} onClick=${() => open('delete')}>${tr('delete')}<//>
    </div>
    ${
      shown &&
      html`<${Confirmation} title=${tr(`${dialog}.title`)} text=${tr(`${dialog}.text`)} confirm=${tr(`${dialog}.do`)} kind=${shown.kind} work=${shown.work} onClose=${() => setDialog('')}>
      ${shown.label && html`<${Field} label=${shown.label} value=${typed} onChange=${setTyped} autocomplete="off" />`}
    <//>`
    }
  </div>`;
}

/** For an account that was deleted elsewhere, replaced or revoked. */
export function Ended() {
  const [asking, setAsking] = useState(false);
  return html`<section class="card warning banner stack">
    <p><strong>${tr('revoked')}</strong></p>
    <p>${tr('revoked.text')}</p>
    <div class="buttons start"><${Button} onClick=${() => setAsking(true)}>${tr('afresh')}<//></div>
    ${
      asking &&
      html`<${Confirmation} title=${tr('afresh.title')} text=${tr('afresh.text')} confirm=${tr('afresh')} kind="danger" work=${() => leave('account.erase')} onClose=${() => setAsking(false)} />`
    }
  </section>`;
}
