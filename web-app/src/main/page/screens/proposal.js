import { Refusal, useAction } from '../controls/action.js';
import { Button } from '../controls/buttons.js';
import { Choice, Field, Form } from '../controls/fields.js';
import { Title, Waiting, Warnings } from '../controls/page.js';
import { ask } from '../core/client.js';
import { forget, keep, recall } from '../core/kept.js';
import { moveOn } from '../core/route.js';
import { registrationLink } from '../core/server.js';
import { tr } from '../core/words.js';
import { html, useEffect, useLayoutEffect, useRef, useState } from '../vendor/standalone.module.js';
import { PeopleField } from './people.js';
import { Register } from './register.js';
import { SlotChooser } from './slots.js';
import { DeadlineField } from './steps.js';

/** @import { Choices, Form as Values, Listed, State } from '../core/views.js' */

/** The parts of a meeting that have a field of their own to show a refusal beside. */
const FIELDS = ['TITLE', 'PLACE', 'NOTES', 'SLOTS', 'PEOPLE', 'DEADLINE'];

/**
 * Makes a meeting, afresh or from a copy, or edits one.  It is kept as it is typed.
 * @param {{ purpose: 'new' | 'copy' | 'edit', id: string, state: State }} props
 */
export function ProposalScreen({ purpose, id, state }) {
  const editing = purpose === 'edit';
  const keptAs = `form/${purpose}${id}`;
  const action = useAction();
  const [form, setForm] = useState(/** @type {Values | undefined} */ (undefined));
  const latest = useRef(form);
  const [choices, setChoices] = useState(/** @type {Choices | undefined} */ (undefined));
  const [advice, setAdvice] = useState(/** @type {string[]} */ ([]));
  const [registering, setRegistering] = useState(false);
  /** @param {Partial<Values>} changes */
  const change = (changes) => {
    latest.current = /** @type {Values} */ ({ ...latest.current, ...changes });
    setForm(latest.current);
    setAdvice([]);
    keep(keptAs, latest.current);
  };
  const leave = (/** @type {string} */ place) => {
    forget(keptAs);
    moveOn(place);
  };

  useEffect(() => {
    const first = editing ? ask('form.editing', { id }) : ask('form.blank');
    first.then(
      (values) => change({ ...values, ...recall(keptAs, {}) }),
      () => moveOn(''),
    );
  }, []);
  // An edit outlasts a reload and no more, lest it undo what was changed elsewhere since.
  useLayoutEffect(() => () => editing && forget(keptAs), []);
  useEffect(
    () => form && void ask('form.choices', form).then(setChoices),
    [form?.rule, form?.keyholders, form?.quorum],
  );
  useEffect(
    () =>
      action.refusal &&
      document.querySelector('[aria-invalid=true], .slots .refusal')?.scrollIntoView({ block: 'center' }),
    [action.refusal],
  );

  if (!form || !choices) {
    return html`<${Waiting} text=${tr('working')} />`;
  }
  const submit = (registered = Boolean(state.me)) =>
    action.run(async () => {
      setRegistering(false);
      if (!registered) {
        await ask('form.check', form);
        return setRegistering(true);
      }
      const done = await ask('form.submit', { form, id: editing ? id : undefined, seen: advice });
      return done.advice ? setAdvice(done.advice) : leave(`${editing ? 'meeting' : 'created'}/${done.id}`);
    });
  /** @param {string} part */
  const error = (part) => (action.refusal?.part === part ? action.refusal.message : undefined);
  /** @param {Listed | 'title' | 'place' | 'notes' | 'deadline'} name */
  const bound = (name) => ({ value: form[name], onChange: (/** @type {string} */ value) => change({ [name]: value }) });
  /**
   * @param {Listed} name
   * @param {string} label
   * @param {string} [hint]
   */
  const list = (name, label, hint) =>
    html`<${Field} label=${tr(label)} hint=${hint && tr(hint)} options=${choices[name]} ...${bound(name)} />`;
  const caption = editing ? ['save', 'save.anyway'] : ['meeting.create', 'meeting.anyway'];

  return html`<div class="narrow stack">
    <${Title} text=${tr(editing ? 'meeting.edit' : 'meeting.new')} />
    <${Form} onSubmit=${() => submit()}>
      <section class="card stack">
        <h2>${tr('step.what')}</h2>
        <${Field} label=${tr('details.title')} error=${error('TITLE')} ...${bound('title')} />
        <${Field} label=${tr('details.place')} error=${error('PLACE')} ...${bound('place')} />
        <${Field} label=${tr('details.notes')} error=${error('NOTES')} rows="2" ...${bound('notes')} />
      </section>
      ${
        !form.closed &&
        html`<section class="card stack slots">
        <h2>${tr('step.when')}</h2>
        <${SlotChooser} slots=${form.slots} onChange=${(/** @type {string[]} */ slots) => change({ slots })} />
        ${error('SLOTS') && html`<p class="refusal" role="alert">${error('SLOTS')}</p>`}
        <div class="halves">${list('minutes', 'details.duration')}${!editing && list('zone', 'details.zone')}</div>
        ${editing && html`<p class="hint">${tr('details.zone')}: ${form.zone}</p>`}
      </section>`
      }
      ${form.closed && list('minutes', 'details.duration')}
      ${
        !editing &&
        html`<section class="card stack">
          <h2>${tr('step.who')}</h2>
          <${Choice} label=${tr('people.open')} hint=${tr('people.open.hint')} checked=${form.open} onChange=${(/** @type {boolean} */ open) => change({ open })} />
          <${PeopleField} typed=${form.typed} people=${form.people} error=${error('PEOPLE')} onChange=${change} />
          <${Choice} label=${tr('people.attending')} hint=${tr('people.attending.hint')} checked=${form.attending} onChange=${(/** @type {boolean} */ attending) => change({ attending })} />
          <${DeadlineField} hint=${tr('deadline.hint')} error=${error('DEADLINE')} ...${bound('deadline')} />
        </section>
        <section class="card stack">
          <h2>${tr('step.how')}</h2>
          <p class="muted">${choices.summary}</p>
          <details>
            <summary>${tr('method.open')}</summary>
            <div class="stack">
              <div class="stack tight boxed" role="radiogroup" aria-label=${tr('method.rule')}>
                ${choices.rules.map(
                  (rule) =>
                    html`<${Choice} group="rule" label=${rule.label} hint=${rule.hint} checked=${form.rule === rule.value} onChange=${() => change({ rule: rule.value })} />`,
                )}
              </div>
              ${choices.hasRanks && list('levels', 'method.levels')}
              ${form.quorum === '0' && list('keyholders', 'method.back', 'method.back.hint')}
              ${list('fallbacks', 'method.fallbacks', 'method.fallbacks.hint')} ${list('least', 'method.least')}
              ${list('quorum', 'method.quorum', 'method.quorum.hint')}
            </div>
          </details>
        </section>`
      }
      <${Warnings} lines=${advice} />
      <${Refusal} of=${FIELDS.includes(action.refusal?.part ?? '') ? undefined : action.refusal} />
      <div class="buttons">
        <${Button} kind="quiet" onClick=${() => leave(editing ? `meeting/${id}` : '')}>${tr(editing ? 'cancel' : 'phone.discard')}<//>
        <${Button} kind="primary" busy=${action.busy}>${tr(caption[Math.sign(advice.length)])}<//>
      </div>
    <//>
    ${registering && html`<${Register} link=${registrationLink()} text=${tr('web.who.organiser')} onDone=${() => submit(true)} onClose=${() => setRegistering(false)} />`}
  </div>`;
}
