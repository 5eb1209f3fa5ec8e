import { Title } from '../controls/page.js';
import { tr } from '../core/words.js';
import { html } from '../vendor/standalone.module.js';

export function Privacy() {
  return html`<div class="narrow stack">
    <${Title} text=${tr('web.privacy')} />
    ${['answer', 'others', 'server', 'page', 'browser'].map(
      (topic) =>
        html`<section class="card stack tight">
          <h2>${tr(`web.privacy.${topic}`)}</h2>
          <p>${tr(`web.privacy.${topic}.text`)}</p>
        </section>`,
    )}
  </div>`;
}
