import { server } from '../core/server.js';
import { tr } from '../core/words.js';
import { html } from '../vendor/standalone.module.js';

export function GetTheApp() {
  const url = server.use()?.appUrl;
  return url && /^https?:/i.test(url)
    ? html`<a class="button" href=${url} rel="noreferrer">${tr('web.app.get')}</a>`
    : html`<p class="hint">${tr('web.app.ask')}</p>`;
}
