import { useAction } from '../controls/action.js';
import { Button, IconButton } from '../controls/buttons.js';
import { Field } from '../controls/fields.js';
import { ask } from '../core/client.js';
import { tr } from '../core/words.js';
import { html, useEffect, useState } from '../vendor/standalone.module.js';

/** @import { Option, Person } from '../core/views.js' */

/**
 * Whom to invite. What is still `typed` when the form is sent counts too.
 * @param {{ typed: string, people: Person[], error?: string, onChange: (invited: { typed: string, people: Person[] }) => void }} props
 */
export function PeopleField({ typed, people, error, onChange }) {
  const action = useAction();
  const [known, setKnown] = useState({ rest: '', options: /** @type {Option[]} */ ([]) });
  useEffect(() => void ask('form.suggestions', { typed, people }).then(setKnown), [typed, people.length]);
  /** @param {string} text */
  const add = (text) =>
    action.run(async () => onChange({ typed: '', ...(await ask('form.people', { typed: text, people })) }));
  /** @param {KeyboardEvent} event */
  const addOnEnter = (event) => {
    if (event.key === 'Enter' && !event.isComposing) {
      event.preventDefault();
      add(typed);
    }
  };
  /** @param {Person[]} changed */
  const list = (changed) => onChange({ typed, people: changed });
  return html`<div class="stack tight">
    <${Field} label=${tr('people.emails')} hint=${tr('phone.emails.hint')} error=${action.refusal?.message ?? error} rows="2" value=${typed}
      onChange=${(/** @type {string} */ text) => onChange({ typed: text, people })} onKeyDown=${addOnEnter} inputmode="email" autocapitalize="none" spellcheck=${false} />
    <div class="buttons start">
      ${typed.trim() && html`<${Button} kind="small" icon="plus" onClick=${() => add(typed)}>${tr('people.add')}<//>`}
      ${known.options.map((option) => html`<${Button} kind="small" icon="person" onClick=${() => add(known.rest + option.value)}>${option.label}<//>`)}
    </div>
    <ul class="invitees">
      ${people.map(
        (person) =>
          html`<li key=${person.email}>
            <span>${person.email}</span>
            <select aria-label="${tr('need')}: ${person.email}" value=${person.need}
              onChange=${(/** @type {{ currentTarget: HTMLSelectElement }} */ event) => list(people.map((each) => (each === person ? { ...each, need: event.currentTarget.value } : each)))}>
              ${['BY_RULE', 'REQUIRED', 'OPTIONAL'].map((need) => html`<option value=${need}>${tr(`need.${need.toLowerCase()}`)}</option>`)}
            </select>
            <${IconButton} icon="close" label="${tr('group.remove')}: ${person.email}" onClick=${() => list(people.filter((each) => each !== person))} />
          </li>`,
      )}
    </ul>
  </div>`;
}
