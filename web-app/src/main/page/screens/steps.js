import { Refusal, useAction } from '../controls/action.js';
import { Button } from '../controls/buttons.js';
import { Confirmation } from '../controls/dialog.js';
import { Field } from '../controls/fields.js';
import { Warnings } from '../controls/page.js';
import { ask } from '../core/client.js';
import { keep } from '../core/kept.js';
import { go } from '../core/route.js';
import { tr } from '../core/words.js';
import { html, useState } from '../vendor/standalone.module.js';
import { PeopleField } from './people.js';

/** @import { Message, Person, Question, Step } from '../core/views.js' */

/**
 * A button for each step, and the question that comes before it.
 * @param {{ id: string, steps: Step[], onMessage: (message: Message) => void }} props
 */
export function Steps({ id, steps, onMessage }) {
  const action = useAction();
  const [step, setStep] = useState('');
  const [question, setQuestion] = useState(/** @type {Question | undefined} */ (undefined));
  /**
   * @param {string} name
   * @param {object} [answers]
   */
  const take = async (name, answers) => {
    const sequel = await ask('step.take', { id, step: name, ...answers });
    if (sequel.message) {
      onMessage(sequel.message);
    } else if (sequel.form) {
      keep('form/copy', sequel.form);
      go('copy');
    }
  };
  /** @param {string} name */
  const begin = (name) =>
    action.run(async () => {
      setStep(name);
      if (name === 'PROPOSE' || name === 'EDIT') {
        return go(name === 'EDIT' ? `edit/${id}` : 'new');
      } else if (name === 'CHANGE_ANSWER' || name === 'ANSWER_AFTER_ALL') {
        return ask('answer.begin');
      }
      const asked = await ask('step.ask', { step: name });
      return asked.title ? setQuestion(asked) : take(name);
    });
  return html`<div class="buttons start">
      ${steps.map(
        (each) =>
          html`<${Button} key=${each.step} kind=${each.suggested ? 'primary' : ''} busy=${action.busy && step === each.step} onClick=${() => begin(each.step)}>${each.label}<//>`,
      )}
    </div>
    <${Refusal} of=${action.refusal} />
    ${
      question &&
      html`<${StepQuestion} question=${question} grave=${step === 'CANCEL' || step === 'DROP'} take=${(/** @type {object} */ answers) => take(step, answers)} onClose=${() => setQuestion(undefined)} />`
    }`;
}

/** @param {{ question: Question, grave: boolean, take: (answers: object) => Promise<void>, onClose: () => void }} props */
function StepQuestion({ question, grave, take, onClose }) {
  const { options, input } = question;
  const [value, setValue] = useState(question.chosen ?? options?.[0]?.value ?? '');
  const [invited, setInvited] = useState({ typed: '', people: /** @type {Person[]} */ ([]) });
  const warning = options?.find((option) => option.value === value)?.warning;
  return html`<${Confirmation} title=${question.title} text=${input === 'people' ? '' : question.text} confirm=${question.confirm} kind=${grave ? 'danger' : 'primary'}
    work=${() => take({ value, ...invited })} onClose=${onClose}>
    ${options && html`<${Field} label=${question.label} options=${options} value=${value} onChange=${setValue} />`}
    ${input === 'deadline' && html`<${DeadlineField} value=${value} onChange=${setValue} />`}
    ${input === 'people' && html`<${PeopleField} ...${invited} onChange=${setInvited} />`}
    <${Warnings} lines=${warning ? [warning] : []} />
  <//>`;
}

/** @param {{ value: string, hint?: string, error?: string, onChange: (value: string) => void }} props */
export function DeadlineField({ value, hint, error, onChange }) {
  return html`<div class="stack tight">
    <${Field} label=${tr('web.deadline')} type="datetime-local" value=${value} hint=${hint} error=${error} onChange=${onChange} />
    ${value && html`<div class="buttons start"><${Button} kind="small" icon="close" onClick=${() => onChange('')}>${tr('deadline.none')}<//></div>`}
  </div>`;
}
