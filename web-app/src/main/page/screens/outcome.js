import { Refusal, useAction } from '../controls/action.js';
import { Button } from '../controls/buttons.js';
import { ask } from '../core/client.js';
import { saveFile } from '../core/device.js';
import { tr } from '../core/words.js';
import { html, useLayoutEffect, useRef } from '../vendor/standalone.module.js';
import { Steps } from './steps.js';

/** @import { Meeting, Message } from '../core/views.js' */

/**
 * Where the meeting stands, and the ways on.
 * @param {{ meeting: Meeting, onMessage: (message: Message) => void }} props
 */
export function Outcome({ meeting: { id, outcome }, onMessage }) {
  const action = useAction();
  const heading = useRef(/** @type {HTMLElement | null} */ (null));
  // This takes the place of the grid, whose button had the focus.
  useLayoutEffect(() => {
    if (document.activeElement === document.body) {
      heading.current?.focus({ preventScroll: true });
      scrollTo(0, 0);
    }
  }, []);
  const save = () =>
    action.run(async () => {
      const file = await ask('export', { id });
      saveFile(file.name, 'text/calendar', file.content);
    });
  const decided = outcome.state === 'DECIDED';
  return html`<section class="card stack outcome ${outcome.tone.toLowerCase()}" data-state=${outcome.state}>
    <h2 tabindex="-1" ref=${heading} aria-live="polite">${outcome.headline}</h2>
    ${!decided && html`<p>${outcome.text}</p>`}
    ${outcome.winners.map(
      (slot) =>
        html`<div class="winner ${decided ? 'only' : ''}" role="group" aria-label="${slot.day}, ${slot.hours}">
          <p><strong>${slot.day}</strong><span>${slot.hours}</span>${slot.remarks.map((line) => html`<span class="hint">${line}</span>`)}</p>
          ${
            outcome.picks &&
            html`<${Button} kind="primary" onClick=${() => action.run(() => ask('step.take', { id, step: 'MOVE', value: slot.value }))}>${tr('tied.pick')}<//>`
          }
        </div>`,
    )}
    ${
      outcome.exports &&
      html`<div class="buttons start">
      <${Button} kind=${decided ? 'primary' : ''} icon="calendar" onClick=${save}>${tr(decided ? 'export' : 'export.cancellation')}<//>
    </div>`
    }
    ${decided && html`<p>${outcome.text}</p>`}${outcome.aside && html`<p class="hint">${outcome.aside}</p>`}
    <${Refusal} of=${action.refusal} />
    ${outcome.steps.length > 0 && html`<${Steps} id=${id} steps=${outcome.steps} onMessage=${onMessage} />`}
  </section>`;
}
