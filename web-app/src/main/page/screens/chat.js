import { Refusal, useAction } from '../controls/action.js';
import { Button } from '../controls/buttons.js';
import { Field, Form } from '../controls/fields.js';
import { ask } from '../core/client.js';
import { forget, keep, recall } from '../core/kept.js';
import { tr } from '../core/words.js';
import { html, useEffect, useLayoutEffect, useRef, useState } from '../vendor/standalone.module.js';

/** @import { ChatLine } from '../core/views.js' */

/** @param {{ id: string, chat: { writable: boolean, version: string } }} props */
export function Chat({ id, chat }) {
  const action = useAction();
  const log = useRef(/** @type {HTMLElement | null} */ (null));
  const [all, setAll] = useState(false);
  const [history, setHistory] = useState({ earlier: false, lines: /** @type {ChatLine[]} */ ([]) });
  const [text, setText] = useState(() => recall(`chat/${id}`, ''));
  /** @param {string} typed */
  const type = (typed) => {
    setText(typed);
    return typed ? keep(`chat/${id}`, typed) : forget(`chat/${id}`);
  };
  // A failure to read is reported for the whole page.
  useEffect(() => void ask('chat.lines', { id, all }).then(setHistory, () => {}), [chat.version, all]);
  useLayoutEffect(
    () => log.current?.scrollTo(0, log.current.scrollHeight),
    [history.lines.at(-1)?.text, history.lines.at(-1)?.time],
  );
  const send = () =>
    text.trim() &&
    action.run(async () => {
      await ask('chat.send', { id, text });
      // What was typed while this was on its way stays.
      const now = recall(`chat/${id}`, '');
      type(now.startsWith(text) ? now.slice(text.length) : now);
      setHistory(await ask('chat.lines', { id, all }));
    });
  return html`<section class="card stack">
    <h2>${tr('meeting.chat')}</h2>
    <div class="lines" role="log" tabindex="0" aria-label=${tr('chat.lines')} ref=${log}>
      ${history.earlier && html`<${Button} kind="quiet" onClick=${() => setAll(true)}>${tr('chat.earlier')}<//>`}
      ${history.lines.length === 0 && html`<p class="hint">${tr('chat.empty')}</p>`}
      ${history.lines.map(
        (line) =>
          html`<div class="line ${line.mine ? 'mine' : ''}">
            <span class="hint"><bdi>${line.sender}</bdi> · ${line.time}</span>
            <p dir="auto">${line.text}</p>
          </div>`,
      )}
    </div>
    ${
      chat.writable
        ? html`<${Form} onSubmit=${send}>
          <div class="beside">
            <${Field} label=${tr('chat.message')} value=${text} onChange=${type} autocomplete="off" />
            <${Button} busy=${action.busy}>${tr('chat.send')}<//>
          </div>
        <//>`
        : html`<p class="hint">${tr('chat.ended')}</p>`
    }
    <${Refusal} of=${action.refusal} />
  </section>`;
}
