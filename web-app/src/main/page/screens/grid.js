import { Refusal, useAction } from '../controls/action.js';
import { Button, IconButton } from '../controls/buttons.js';
import { Icon } from '../controls/icons.js';
import { ask } from '../core/client.js';
import { tr } from '../core/words.js';
import { html, useRef, useState } from '../vendor/standalone.module.js';

/** @import { Answer, Cell, Mark } from '../core/views.js' */

/** One byte past the client's limit for a calendar, so that it refuses a larger file without the page reading all of it. */
const READ_AT_MOST = (32 << 20) + 1;

/** @param {{ answer: Answer, frozen: boolean }} props */
export function Grid({ answer, frozen }) {
  const [said, setSaid] = useState('');
  // The mark that the mouse was pressed to make, which dragging gives to further cells.
  const dragged = useRef(/** @type {Promise<Mark | undefined> | undefined} */ (undefined));
  /**
   * @param {Cell} cell
   * @param {Mark} [to]
   */
  const mark = async (cell, to) => {
    // A tap on slots that have just been replaced is refused, and the new ones are on their way.
    const marked = frozen
      ? undefined
      : await ask('answer.mark', { version: answer.version, slot: cell.slot, mark: to }).catch(() => undefined);
    setSaid(marked?.said ?? '');
    return marked?.mark;
  };
  /** @param {Cell} cell */
  const handlers = (cell) => ({
    onpointerdown(/** @type {PointerEvent} */ event) {
      if (event.pointerType === 'mouse' && event.button === 0) {
        dragged.current = mark(cell);
        // The click follows the release at once, and must not mark again.
        const release = () => setTimeout(() => (dragged.current = undefined));
        addEventListener('pointerup', release, { once: true });
      }
    },
    async onpointerenter(/** @type {PointerEvent} */ event) {
      const to = event.buttons === 1 && (await dragged.current);
      return to && mark(cell, to);
    },
    onClick: () => dragged.current || mark(cell),
  });
  return html`<div class="card days">
    ${answer.days.map(
      (day) =>
        html`<div class="day" role="group" aria-label="${day.weekday} ${day.date}">
          <div class="date" aria-hidden="true"><span>${day.weekday}</span><strong>${day.date}</strong></div>
          <div class="cells">
            ${day.cells.map(
              (cell) =>
                html`<button key=${cell.slot} type="button" class="cell ${cell.busy ? 'busy' : ''}" data-mark=${cell.mark} ...${handlers(cell)}>
                  <span class="box">${cell.mark !== 'NO' && html`<${Icon} name=${cell.mark === 'YES' ? 'check' : 'maybe'} />`}</span>
                  <span class="when">
                    ${cell.hours}
                    <small>
                      <span class=${cell.mark === 'NO' || !answer.threeWay ? 'unseen' : 'mark'}>${tr(`availability.${cell.mark.toLowerCase()}`)}</span>
                      ${cell.fresh && html`<span class="fresh">${tr('answer.new')}</span>`}
                      ${cell.busy && html`<span>${tr('answer.busy')}</span>`}
                      ${cell.theirs && html`<span>${cell.theirs}</span>`}
                    </small>
                  </span>
                </button>`,
            )}
          </div>
        </div>`,
    )}
    <p class="unseen" role="status">${said}</p>
  </div>`;
}

/** @param {{ frozen: boolean }} props */
export function CalendarCheck({ frozen }) {
  const action = useAction();
  const picker = useRef(/** @type {HTMLInputElement | null} */ (null));
  const [verdict, setVerdict] = useState({ summary: '', problems: /** @type {string[]} */ ([]) });
  /** @param {{ currentTarget: HTMLInputElement }} event */
  const check = ({ currentTarget: input }) =>
    action.run(async () => {
      setVerdict({ summary: '', problems: [] });
      const files = await Promise.all(
        [...(input.files ?? [])].map(async (file) => ({
          name: file.name,
          content: new Int8Array(await file.slice(0, READ_AT_MOST).arrayBuffer()),
        })),
      );
      input.value = '';
      if (files.length > 0) {
        setVerdict(await ask('answer.calendars', { files }));
      }
    });
  return html`<div class="stack tight" inert=${frozen}>
    <div class="buttons start">
      <${Button} kind="small" icon="check" onClick=${() => action.run(() => ask('answer.all'))}>${tr('answer.all')}<//>
      <${Button} kind="small" icon="calendar" busy=${action.busy} onClick=${() => picker.current?.click()}>${tr('answer.import')}<//>
      <input hidden ref=${picker} type="file" multiple accept=".ics,.ical,.ifb,text/calendar" onChange=${check} />
    </div>
    <${Refusal} of=${action.refusal} />
    <div role="status">
      ${verdict.summary && html`<p class="hint">${verdict.summary}</p>`}${verdict.problems.map((line) => html`<p class="refusal">${line}</p>`)}
    </div>
  </div>`;
}

/** @param {{ answer: Answer, frozen: boolean }} props */
export function Ranking({ answer, frozen }) {
  const [moved, setMoved] = useState(-1);
  /**
   * @param {number} slot
   * @param {number} direction
   */
  const move = async (slot, direction) => {
    const button = document.activeElement;
    await ask('answer.move', { version: answer.version, slot, direction }).catch(() => undefined);
    setMoved(slot);
    // An element that is moved in the page loses the focus.
    setTimeout(() => button instanceof HTMLElement && button.focus());
  };
  const latest = answer.ranking.find((rank) => rank.slot === moved);
  return html`<div class="stack tight">
    <h2>${tr('rank.list')}</h2>
    <p class="hint">${tr('web.rank')}</p>
    <ol class="card ranking" inert=${frozen}>
      ${answer.ranking.map(
        (rank) =>
          html`<li key=${rank.slot}>
            <span class="tag accent">${rank.place}</span>
            <span class="when">${rank.label}</span>
            <${IconButton} icon="up" label="${tr('rank.up')}: ${rank.label}" onClick=${() => move(rank.slot, -1)} />
            <${IconButton} icon="down" label="${tr('rank.down')}: ${rank.label}" onClick=${() => move(rank.slot, 1)} />
          </li>`,
      )}
    </ol>
    <p class="unseen" role="status">${latest && `${latest.label}: ${latest.place}`}</p>
  </div>`;
}
