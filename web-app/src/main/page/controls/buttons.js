import { tr } from '../core/words.js';
import { html, useState } from '../vendor/standalone.module.js';
import { Icon } from './icons.js';

/** @import { View } from '../vendor/standalone.module.js' */
/** @import { IconName } from './icons.js' */

/**
 * Without `onClick` it sends its form. While `busy` it keeps the focus, which a disabled button would lose.
 * @param {{ kind?: string, icon?: IconName, busy?: boolean, onClick?: () => void, children: View }} props
 */
export function Button({ kind = '', icon, busy = false, onClick, children }) {
  return html`<button type=${onClick ? 'button' : 'submit'} class="button ${kind}" aria-busy=${String(busy)} onClick=${onClick}>
    ${busy ? html`<span class="spinner" />` : icon && html`<${Icon} name=${icon} />`}<span>${children}</span>
  </button>`;
}

/** @param {{ icon: IconName, label: string, onClick: () => void }} props */
export function IconButton({ icon, label, onClick }) {
  return html`<button type="button" class="icon-button" aria-label=${label} title=${label} onClick=${onClick}>
    <${Icon} name=${icon} />
  </button>`;
}

/** @param {{ text: string, kind?: string, children: View }} props */
export function CopyButton({ text, kind, children }) {
  const [outcome, setOutcome] = useState('');
  const copy = () =>
    navigator.clipboard.writeText(text).then(
      () => setOutcome('web.copied'),
      () => setOutcome('web.not-copied'),
    );
  return html`<${Button} kind=${kind} icon=${outcome === 'web.copied' ? 'check' : undefined} onClick=${copy}>
    <span aria-live="polite">${outcome ? tr(outcome) : children}</span>
  <//>`;
}

/**
 * Opens the device's own list of apps, where there is one.
 * @param {{ data: ShareData }} props
 */
export function ShareButton({ data }) {
  // Closing that list rejects, and is no failure.
  return (
    'share' in navigator &&
    html`<${Button} onClick=${() => navigator.share(data).catch(() => {})}>${tr('web.share')}<//>`
  );
}
