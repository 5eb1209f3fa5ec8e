import { Button } from '../controls/buttons.js';
import { Icon } from '../controls/icons.js';
import { Title, Waiting, Warnings } from '../controls/page.js';
import { registrationLink, server } from '../core/server.js';
import { tr } from '../core/words.js';
import { html, useState } from '../vendor/standalone.module.js';
import { PasteLink } from './link.js';

/** @import { State } from '../core/views.js' */

/** @param {{ state: State }} props */
export function Home({ state }) {
  const [pasting, setPasting] = useState(false);
  const paste = () => setPasting(true);
  return html`${state.me ? html`<${Meetings} state=${state} paste=${paste} />` : html`<${Welcome} paste=${paste} />`}
  ${pasting && html`<${PasteLink} onClose=${() => setPasting(false)} />`}`;
}

const NewMeeting = () => html`<a class="button primary" href="#new"><${Icon} name="plus" />${tr('meeting.new')}</a>`;

/** @param {{ paste: () => void }} props */
function Welcome({ paste }) {
  const told = server.use();
  return html`<div class="hero stack">
      <${Title} text=${tr('web.welcome')} />
      <p>${tr('web.welcome.text')}</p>
      <div class="buttons">
        ${registrationLink() && html`<${NewMeeting} />`}
        <${Button} kind=${registrationLink() ? '' : 'primary'} onClick=${paste}>${tr('web.paste')}<//>
      </div>
      ${told && !registrationLink() && html`<p class="hint">${tr('web.welcome.closed')}</p>`}
    </div>
    <ul class="points">
      ${['link', 'lock', 'calendar'].map(
        (point) =>
          html`<li class="card stack tight">
            <${Icon} name=${point} />
            <h2>${tr(`web.point.${point}`)}</h2>
            <p class="muted">${tr(`web.point.${point}.text`)}</p>
          </li>`,
      )}
    </ul>`;
}

/** @param {{ state: State, paste: () => void }} props */
function Meetings({ state, paste }) {
  if (state.loading && !state.revoked) {
    return html`<${Waiting} text=${tr('loading')} />`;
  }
  return html`<div class="narrow stack">
    <${Title} text=${tr('tab.meetings')} />
    <div class="buttons start"><${NewMeeting} /><${Button} onClick=${paste}>${tr('join')}<//></div>
    <${Warnings} lines=${state.notices} />
    ${
      state.meetings.length === 0
        ? html`<div class="card stack tight">
          <h2>${tr('meetings.none')}</h2>
          <p class="muted">${tr('meetings.none.hint')}</p>
        </div>`
        : html`<ul class="stack tight">
          ${state.meetings.map(
            (meeting) =>
              html`<li key=${meeting.id}>
                <a class="card entry" href="#meeting/${meeting.id}">
                  <strong>${meeting.title}</strong>
                  <span class="hint">${meeting.by}</span>
                  <span class="tags">
                    <span class="tag ${meeting.needsMe ? 'accent' : meeting.decided ? 'good' : ''}">${meeting.summary}</span>
                    ${meeting.unread > 0 && html`<span class="tag accent">${tr('chat.unread', meeting.unread)}</span>`}
                  </span>
                </a>
              </li>`,
          )}
        </ul>`
    }
  </div>`;
}
