import { html, useLayoutEffect, useRef } from '../vendor/standalone.module.js';

/** @import { QrCode } from '../core/views.js' */

/**
 * A screen's heading. It takes the focus, so that a screen reader says where the user has arrived.
 * @param {{ text: string }} props
 */
export function Title({ text }) {
  const heading = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    heading.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, []);
  useLayoutEffect(() => {
    document.title = `${text} · Parley`;
  }, [text]);
  return html`<h1 tabindex="-1" ref=${heading}>${text}</h1>`;
}

/** @param {{ text: string }} props */
export function Waiting({ text }) {
  return html`<div class="waiting" role="status"><span class="spinner" /><h1>${text}</h1></div>`;
}

/** @param {{ lines: string[] }} props */
export function Warnings({ lines }) {
  return (
    lines.length > 0 &&
    html`<div class="card warning stack tight" role="status">${lines.map((line) => html`<p>${line}</p>`)}</div>`
  );
}

/**
 * Black on white in either theme, since scanners expect that.
 * @param {{ code: QrCode, label: string }} props
 */
export function Qr({ code, label }) {
  const side = code.size + 8;
  return html`<svg class="qr" role="img" aria-label=${label} viewBox="-4 -4 ${side} ${side}"><path d=${code.path} /></svg>`;
}
