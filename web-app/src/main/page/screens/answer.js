import { Refusal, useAction } from '../controls/action.js';
import { Button } from '../controls/buttons.js';
import { Confirmation } from '../controls/dialog.js';
import { Choice } from '../controls/fields.js';
import { Icon } from '../controls/icons.js';
import { ask, Refused, state } from '../core/client.js';
import { forget, keep, recall } from '../core/kept.js';
import { tr } from '../core/words.js';
import { html, useLayoutEffect, useRef, useState } from '../vendor/standalone.module.js';
import { CalendarCheck, Grid, Ranking } from './grid.js';
import { Register } from './register.js';

/** @import { Answer, Contact, KeyChoice, Meeting, Preview } from '../core/views.js' */

/**
 * The grid, and the way from it to a sent answer: a name if the user is new, then the choice of a role if there is one.
 * @param {{ meeting: Meeting | Preview, answer: Answer, link: string, me?: Contact }} props
 */
export function AnswerSection({ meeting, answer, link, me }) {
  const { id } = meeting;
  const action = useAction();
  // What was on the screen when the user pressed "Send". A reload, or joining, may bring newer terms.
  const pressed = recall('sending', { id: '', version: '' });
  const resuming = !me && pressed.id === id && recall('person', { awaitsCode: false }).awaitsCode;
  const [dialog, setDialog] = useState(resuming ? 'register' : '');
  const [version, setVersion] = useState(pressed.version);
  const [posting, setPosting] = useState(false);
  const close = () => setDialog('');

  // Only a change is written, since another tab may have kept ticks that this one lacks.
  const edits = answer.edits.join('\n');
  const written = useRef(edits);
  useLayoutEffect(() => {
    if (edits !== written.current) {
      written.current = edits;
      keep(`ticks/${id}`, answer.edits);
    }
  }, [edits]);

  /**
   * @param {'answer.send' | 'answer.discard' | 'decline'} op
   * @param {object} [args]
   */
  const finish = async (op, args) => {
    setPosting(true);
    await ask(op, { id, ...args }).finally(() => setPosting(false));
    forget(`ticks/${id}`);
    forget('sending');
  };
  /** @param {string} seen */
  const goOn = (seen) =>
    action.run(async () => {
      close();
      if (!state.now?.open?.joined) {
        await ask('link.join', { link });
      }
      const now = state.now?.open;
      if (now?.joined && now.answer) {
        return now.keyChoice ? setDialog('role') : finish('answer.send', { version: seen });
      }
    });
  const send = () => {
    setVersion(answer.version);
    keep('sending', { id, version: answer.version });
    return me ? goOn(answer.version) : setDialog('register');
  };
  const changing = meeting.joined && !meeting.mustAnswer;

  return html`<section class="stack answer">
    <div class="stack tight">
      <h2>${tr('answer.grid')}</h2>
      <p class="hint">${[tr(answer.threeWay ? 'web.marks' : 'phone.tick'), answer.zone, answer.fresh ? tr('answer.fresh') : ''].join(' ')}</p>
    </div>
    <${Grid} answer=${answer} frozen=${action.busy || posting} />
    <${CalendarCheck} frozen=${action.busy || posting} />
    ${answer.ranked && answer.ranking.length > 1 && html`<${Ranking} answer=${answer} frozen=${action.busy || posting} />`}
    <div class="card secret stack tight">
        <strong><${Icon} name="lock" />${tr('phone.secret')}</strong>
        <p class="hint">${answer.reveals}</p>
        ${meeting.joined && meeting.beforeAnswering && html`<p>${meeting.beforeAnswering}</p>`}
        ${me && html`<p class="hint">${tr('web.answering', me.name, me.email)}</p>`}
    </div>
    ${
      changing
        ? html`<${Button} kind="quiet" onClick=${() => action.run(() => finish('answer.discard'))}>${tr('answer.keep')}<//>`
        : meeting.joined && html`<${Button} kind="quiet" onClick=${() => setDialog('decline')}>${tr('decline')}<//>`
    }
    <div class="send stack tight">
      <${Refusal} of=${action.refusal} />
      <p class="hint">${answer.counts}</p>
      <${Button} kind=${answer.none ? '' : 'primary'} busy=${action.busy} onClick=${send}>${tr(answer.none ? 'answer.none' : 'answer.send')}<//>
    </div>
    ${
      dialog === 'register' &&
      html`<${Register} link=${link} text=${tr('web.who.invitee')} hint=${!meeting.joined && meeting.invitedOnly ? tr('web.who.invited') : undefined}
      onDone=${() => goOn(version)} onClose=${close} />`
    }
    ${
      dialog === 'role' &&
      meeting.joined &&
      meeting.keyChoice &&
      html`<${RoleChoice} choice=${meeting.keyChoice} send=${(/** @type {Contact[] | undefined} */ guards) => finish('answer.send', { version, guards })} onClose=${close} />`
    }
    ${
      dialog === 'decline' &&
      html`<${Confirmation} title=${tr('decline.title', meeting.title)} text=${tr('decline.text')} confirm=${tr('decline')} work=${() => finish('decline')} onClose=${close} />`
    }
  </section>`;
}

/**
 * Neither role is preselected. The choice stays as it was first shown, so that a guest trusts only those whose names they have read.
 * @param {{ choice: KeyChoice, send: (guards?: Contact[]) => Promise<unknown>, onClose: () => void }} props
 */
function RoleChoice({ choice, send, onClose }) {
  const [shown] = useState(choice);
  const [role, setRole] = useState('');
  const work = async () => {
    if (!role) {
      throw new Refused({ message: tr('role.missing') });
    }
    await send(role === 'guest' ? shown.keyholders : undefined);
  };
  return html`<${Confirmation} title=${tr('role.title')} confirm=${tr('answer.send')} work=${work} onClose=${onClose}>
    <div class="stack tight boxed" role="radiogroup" aria-label=${tr('role.title')}>
      ${Object.entries({ keyholder: shown.asKeyholder, guest: shown.asGuest }).map(
        ([name, hint]) =>
          html`<${Choice} group="role" label=${tr(`role.${name}`)} hint=${hint} checked=${role === name} onChange=${() => setRole(name)} />`,
      )}
    </div>
  <//>`;
}
