import { Refusal, useAction } from '../controls/action.js';
import { Button, CopyButton, ShareButton } from '../controls/buttons.js';
import { Confirmation } from '../controls/dialog.js';
import { Field } from '../controls/fields.js';
import { Qr } from '../controls/page.js';
import { ask } from '../core/client.js';
import { saveFile } from '../core/device.js';
import { tr } from '../core/words.js';
import { html, useState } from '../vendor/standalone.module.js';

/** @import { QrCode } from '../core/views.js' */

export function KeepYourLink() {
  return html`<section class="card notable stack">
    <h2>${tr('web.keep')}</h2>
    <p>${tr('web.keep.text')}</p>
    <div class="buttons start"><${PersonalLinkButton} kind="primary" /></div>
  </section>`;
}

/** @param {{ kind?: string }} props */
export function PersonalLinkButton({ kind }) {
  const action = useAction();
  const [code, setCode] = useState(/** @type {QrCode | undefined} */ (undefined));
  return html`<${Button} kind=${kind} icon="link" busy=${action.busy} onClick=${() => action.run(async () => setCode(await ask('account.link')))}>${tr('web.personal.show')}<//>
    <${Refusal} of=${action.refusal} />
    ${
      code &&
      html`<${Confirmation} title=${tr('web.personal')} text=${tr('web.personal.text')} confirm=${tr('web.personal.kept')} work=${() => ask('account.kept')} onClose=${() => setCode(undefined)}>
      <div class="buttons">
        <${CopyButton} text=${code.link}>${tr('web.copy')}<//>
        <${Button} onClick=${() => saveFile('parley-personal-link.txt', 'text/plain', `${code.link}\n`)}>${tr('web.personal.save')}<//>
        <${ShareButton} data=${{ text: code.link }} />
      </div>
      <${Field} label=${tr('join.link')} value=${code.link} readonly />
      <details>
        <summary>${tr('invitation.code')}</summary>
        <${Qr} code=${code} label=${tr('web.personal')} />
      </details>
    <//>`
    }`;
}
