import { html, useState } from '../vendor/standalone.module.js';

/** @import { View } from '../vendor/standalone.module.js' */
/** @import { Option } from '../core/views.js' */
/** @typedef {Event & { currentTarget: HTMLInputElement }} FieldEvent */

let lastId = 0;

export const useId = () => useState(() => `field-${++lastId}`)[0];

/**
 * A labelled field: a line of text, several `rows`, or a list of `options`. Other properties go to its element.
 * @param {{ label: string, value: string, onChange?: (value: string) => void, hint?: string, error?: string, rows?: number, options?: Option[] }} props
 */
export function Field({ label, value, onChange, hint, error, rows, options, ...rest }) {
  const id = useId();
  const shared = {
    id,
    value,
    'aria-describedby': `${id}-about`,
    'aria-invalid': String(Boolean(error)),
    [options ? 'onChange' : 'onInput']: (/** @type {FieldEvent} */ event) => onChange?.(event.currentTarget.value),
    ...rest,
  };
  return html`<div class="field">
    <label for=${id}>${label}</label>
    ${
      options
        ? html`<select ...${shared}>${options.map((each) => html`<option value=${each.value}>${each.label}</option>`)}</select>`
        : rows
          ? html`<textarea rows=${rows} ...${shared} />`
          : html`<input ...${shared} />`
    }
    <div id="${id}-about">
      ${error && html`<p class="refusal" role="alert">${error}</p>`}${hint && html`<p class="hint">${hint}</p>`}
    </div>
  </div>`;
}

/**
 * A check box or, with a `group`, a radio button.
 * @param {{ label: string, hint?: string, checked: boolean, group?: string, onChange: (checked: boolean) => void }} props
 */
export function Choice({ label, hint, checked, group, onChange }) {
  return html`<label class="choice">
    <input type=${group ? 'radio' : 'checkbox'} name=${group} checked=${checked} onChange=${(/** @type {FieldEvent} */ event) => onChange(event.currentTarget.checked)} />
    <span><strong>${label}</strong>${hint && html`<span class="hint">${hint}</span>`}</span>
  </label>`;
}

/**
 * The client judges what is typed, in the user's language, so the browser does not.
 * @param {{ onSubmit: () => void, children: View }} props
 */
export function Form({ onSubmit, children }) {
  const submit = (/** @type {Event} */ event) => {
    event.preventDefault();
    onSubmit();
  };
  return html`<form class="stack" novalidate onSubmit=${submit}>${children}</form>`;
}
