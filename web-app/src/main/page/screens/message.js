import { CopyButton, ShareButton } from '../controls/buttons.js';
import { Dialog } from '../controls/dialog.js';
import { Field } from '../controls/fields.js';
import { Qr } from '../controls/page.js';
import { tr } from '../core/words.js';
import { html } from '../vendor/standalone.module.js';

/** @import { Message } from '../core/views.js' */

/**
 * An invitation, a reminder or a result, for the organiser to send by their own means.
 * @param {{ message: Message, onClose: () => void }} props
 */
export function MessageDialog({ message, onClose }) {
  const { code } = message;
  const text = html`<${Field} label=${tr('message')} rows="8" value=${message.body} readonly />`;
  return html`<${Dialog} title=${message.title} onClose=${onClose}>
    <p class="muted">${message.explanation}</p>
    ${code && html`<${CopyButton} kind="primary" text=${code.link}>${tr('web.copy')}<//>`}
    ${code ? html`<${Field} label=${tr('join.link')} value=${code.link} readonly />` : text}
    ${message.recipients && html`<p class="hint">${tr('message.to')}: ${message.recipients}</p>`}
    <div class="buttons">
      <a class="button ${code ? '' : 'primary'}" href=${message.mailto}>${tr('message.mail')}</a>
      <${CopyButton} text=${message.body}>${tr(code ? 'invitation.copy' : 'message.copy')}<//>
      <${ShareButton} data=${{ title: message.subject, text: message.body }} />
    </div>
    ${
      code &&
      html`<details>
      <summary>${tr('web.message.more')}</summary>
      <div class="stack"><${Qr} code=${code} label=${tr('invitation.code')} />${text}</div>
    </details>`
    }
  <//>`;
}
