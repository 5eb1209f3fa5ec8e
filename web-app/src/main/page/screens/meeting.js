import { Refusal, useAction } from '../controls/action.js';
import { Button, CopyButton } from '../controls/buttons.js';
import { Icon } from '../controls/icons.js';
import { Title, Waiting, Warnings } from '../controls/page.js';
import { ask } from '../core/client.js';
import { forget, recall } from '../core/kept.js';
import { moveOn } from '../core/route.js';
import { tr } from '../core/words.js';
import { html, useEffect, useState } from '../vendor/standalone.module.js';
import { AnswerSection } from './answer.js';
import { Chat } from './chat.js';
import { GetTheApp } from './get-the-app.js';
import { PasteLink, Unopened } from './link.js';
import { MessageDialog } from './message.js';
import { Outcome } from './outcome.js';
import { KeepYourLink, PersonalLinkButton } from './personal-link.js';
import { Register } from './register.js';
import { Steps } from './steps.js';

/** @import { Meeting, Message, Preview, State } from '../core/views.js' */

/** @param {{ id: string, created: boolean, state: State }} props */
export function MeetingScreen({ id, created, state }) {
  const opening = useAction();
  const sharing = useAction();
  const [opened, setOpened] = useState(false);
  const [message, setMessage] = useState(/** @type {Message | undefined} */ (undefined));
  const meeting = state.open?.id === id ? state.open : undefined;
  const link = recall(`link/${id}`, '');
  const open = () =>
    opening.run(async () => {
      await ask('open', { id, kept: recall(`ticks/${id}`, []) });
      if (link && !state.meetings.some((each) => each.id === id)) {
        await ask('link.open', { link });
      }
      setOpened(true);
    });
  const share = () => sharing.run(async () => setMessage(await ask('invitation', { id })));

  useEffect(() => {
    open();
    if (created) {
      moveOn(`meeting/${id}`);
      share();
    }
  }, []);
  useEffect(() => meeting?.joined && forget(`link/${id}`), [meeting?.joined]);

  if (!meeting) {
    if (opening.refusal) {
      return html`<${Unopened} action=${opening} retry=${open} />`;
    }
    return !opened || state.loading
      ? html`<${Waiting} text=${tr('web.link.opening')} />`
      : html`<${Unknown} link=${link} state=${state} />`;
  }
  return html`<div class="meeting ${meeting.joined ? 'joined' : ''}">
    <div class="heading stack tight">
      <${Title} text=${meeting.title} />
      <p class="muted">${meeting.facts}</p>
      ${!meeting.joined && html`<p class="hint">${meeting.organiser}</p>`}
      ${meeting.notes && html`<p>${meeting.notes}</p>`}
      ${meeting.joined && meeting.shares && html`<div class="buttons start"><${Button} icon="link" busy=${sharing.busy} onClick=${share}>${tr('phone.share')}<//></div>`}
      <${Refusal} of=${sharing.refusal} />
    </div>
    <div class="stack">
      ${meeting.joined && html`<${Warnings} lines=${[...meeting.notices, ...(meeting.tooLate ? [tr('phone.closed')] : [])]} />`}
      ${meeting.joined && meeting.progress && html`<${Progress} ...${meeting.progress} />`}
      ${
        meeting.needsApp
          ? html`<${NeedsApp} link=${meeting.joined ? '' : link} joined=${meeting.joined} />`
          : meeting.answer
            ? html`<${AnswerSection} meeting=${meeting} answer=${meeting.answer} link=${link} me=${state.me} />`
            : meeting.joined
              ? html`<${Outcome} meeting=${meeting} onMessage=${setMessage} />`
              : html`<${Join} link=${link} state=${state} heading=${tr('web.ended')} text=${tr('web.ended.text')} />`
      }
      ${meeting.joined && meeting.keepLink && !meeting.answer && html`<${KeepYourLink} />`}
    </div>
    ${
      meeting.joined &&
      html`<div class="stack">
      <${People} meeting=${meeting} />
      ${
        meeting.tools.length > 0 &&
        html`<section class="card stack tools">
        <h2>${tr('organise')}</h2>
        <${Steps} id=${id} steps=${meeting.tools} onMessage=${setMessage} />
      </section>`
      }
      ${meeting.chat && html`<${Chat} id=${id} chat=${meeting.chat} />`}
    </div>`
    }
    ${message && html`<${MessageDialog} message=${message} onClose=${() => setMessage(undefined)} />`}
  </div>`;
}

/** @param {{ done: number, total: number }} props */
function Progress({ done, total }) {
  return html`<label class="card stack tight">
    <span>${tr('web.progress')}</span>
    ${done === 0 ? html`<progress key="unknown" />` : html`<progress key="known" value=${done} max=${total} />`}
  </label>`;
}

/** @param {{ meeting: Meeting }} props */
function People({ meeting }) {
  return html`<section class="card stack">
    <h2>${meeting.turnout}</h2>
    <ul class="people">
      ${meeting.people.map(
        (person) =>
          html`<li class=${person.done ? 'done' : ''}>
            <${Icon} name=${person.done ? 'check' : 'clock'} />
            <span><strong>${person.name}</strong><span class="hint">${person.status}</span></span>
          </li>`,
      )}
    </ul>
    ${meeting.unconfirmed && html`<p class="hint">${meeting.unconfirmed}</p>`}
  </section>`;
}

/** @param {{ link: string, joined?: boolean }} props */
function NeedsApp({ link, joined }) {
  return html`<section class="card stack">
    <h2>${tr('web.app')}</h2>
    <p>${tr(joined ? 'web.app.joined' : 'web.app.text')}</p>
    ${joined ? html`<${PersonalLinkButton} kind="primary" />` : html`<${CopyButton} kind="primary" text=${link}>${tr('web.copy')}<//>`}
    <${GetTheApp} />
  </section>`;
}

/**
 * For a link that shows no terms before joining, or a meeting that this browser does not know.
 * @param {{ link: string, state: State }} props
 */
function Unknown({ link, state }) {
  const [pasting, setPasting] = useState(false);
  return html`<div class="narrow stack">
    <${Title} text=${tr(link ? 'join.title' : 'web.unknown')} />
    ${
      link
        ? html`<${Join} link=${link} state=${state} heading=${tr('invitation')} text=${tr('web.join.text')} />`
        : html`<p>${tr('web.unknown.text')}</p>
          <${Button} kind="primary" onClick=${() => setPasting(true)}>${tr('web.paste')}<//>`
    }
    ${pasting && html`<${PasteLink} onClose=${() => setPasting(false)} />`}
  </div>`;
}

/** @param {{ link: string, state: State, heading: string, text: string }} props */
function Join({ link, state, heading, text }) {
  const action = useAction();
  const [registering, setRegistering] = useState(false);
  const close = () => setRegistering(false);
  const join = () => (state.me ? action.run(() => ask('link.join', { link })) : setRegistering(true));
  return html`<section class="card stack">
    <h2>${heading}</h2>
    <p>${text}</p>
    <${Refusal} of=${action.refusal} />
    <${Button} kind="primary" busy=${action.busy} onClick=${join}>${tr('join.do')}<//>
    ${registering && html`<${Register} link=${link} text=${tr('web.who.invitee')} onDone=${close} onClose=${close} />`}
  </section>`;
}
