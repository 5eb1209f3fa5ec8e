import { Button, IconButton } from '../controls/buttons.js';
import { Choice } from '../controls/fields.js';
import { dateFormats, region } from '../core/locale.js';
import { tr } from '../core/words.js';
import { html, useLayoutEffect, useRef, useState } from '../vendor/standalone.module.js';

// Days are written 2027-03-21 here, and reckoned in UTC, where each has 24 hours. The client puts them into the meeting's zone.
const DAY = 86_400_000;
const FIRST_TIME = 'T10:00';
const formats = dateFormats(navigator.languages);

const dayOf = (/** @type {string} */ slot) => slot.slice(0, 10);
const named = (/** @type {number} */ millis) => dayOf(new Date(millis).toISOString());
const shortName = (/** @type {string} */ day) =>
  `${formats.weekday.format(Date.parse(day))} ${formats.dayOfMonth.format(Date.parse(day))}`;
const today = () => named(Date.now() - new Date().getTimezoneOffset() * 60_000);

/** From 1 for Monday. Firefox does not say, and most regions begin there. */
function firstWeekday() {
  const locale = /** @type {{ getWeekInfo?: () => { firstDay: number } }} */ (
    new Intl.Locale(region(navigator.languages))
  );
  return locale.getWeekInfo?.().firstDay ?? 1;
}

/**
 * Days from a calendar, and for each the times at which the meeting could start.
 * @param {{ slots: string[], onChange: (slots: string[]) => void }} props
 */
export function SlotChooser({ slots, onChange }) {
  const [wholeDays, setWholeDays] = useState(slots.length > 0 && slots.every((slot) => slot === dayOf(slot)));
  const days = [...new Set(slots.map(dayOf))].sort();
  const timesOn = (/** @type {string} */ day) =>
    slots.filter((slot) => dayOf(slot) === day).map((slot) => slot.slice(10));
  /**
   * @param {string} day
   * @param {string[]} times
   */
  const withTimes = (day, times) => [
    ...slots.filter((slot) => dayOf(slot) !== day),
    ...times.map((time) => day + time),
  ];
  // An offset tells apart an hour that comes twice, and holds for its own day only.
  const usualTimes = (/** @type {string} */ like) => timesOn(like).map((time) => time.slice(0, 6));
  /** @param {string} day */
  const toggle = (day) => {
    const like = days.findLast((other) => other < day) ?? days[0];
    onChange(withTimes(day, days.includes(day) ? [] : wholeDays ? [''] : like ? usualTimes(like) : [FIRST_TIME]));
  };
  /** @param {boolean} whole */
  const setKind = (whole) => {
    setWholeDays(whole);
    onChange(days.map((day) => day + (whole ? '' : FIRST_TIME)));
  };
  return html`<div class="segments" role="radiogroup" aria-label=${tr('slots.grid')}>
      <${Choice} group="kind" label=${tr('slots.times')} checked=${!wholeDays} onChange=${() => setKind(false)} />
      <${Choice} group="kind" label=${tr('slots.days')} checked=${wholeDays} onChange=${() => setKind(true)} />
    </div>
    <${Month} chosen=${days} toggle=${toggle} />
    ${!wholeDays && days.map((day) => html`<${Times} key=${day} day=${day} times=${timesOn(day)} onChange=${(/** @type {string[]} */ times) => onChange(withTimes(day, times))} />`)}
    ${
      !wholeDays &&
      days.some((day) => String(timesOn(day)) !== String(timesOn(days[0]))) &&
      html`<${Button} kind="small" onClick=${() => onChange(days.flatMap((day) => usualTimes(days[0]).map((time) => day + time)))}>${tr('web.slots.same', shortName(days[0]))}<//>`
    }
    <p class="hint" role="status">${slots.length === 0 ? tr('web.slots.hint') : tr('slots.count', new Set(slots).size)}</p>`;
}

/**
 * One stop for the Tab key; the arrow keys move between its days.
 * @param {{ chosen: string[], toggle: (day: string) => void }} props
 */
function Month({ chosen, toggle }) {
  const [current, setCurrent] = useState(chosen[0] ?? today());
  const grid = useRef(/** @type {HTMLElement | null} */ (null));
  const keyed = useRef(false);
  useLayoutEffect(() => {
    if (keyed.current) {
      keyed.current = false;
      [...(grid.current?.querySelectorAll('button') ?? [])].find((day) => day.tabIndex === 0)?.focus();
    }
  });
  const first = Date.parse(`${current.slice(0, 8)}01`);
  const corner = first - ((new Date(first).getUTCDay() - firstWeekday() + 7) % 7) * DAY;
  const cells = Array.from({ length: 42 }, (_, index) => named(corner + index * DAY));
  const inMonth = (/** @type {string} */ day) => day.startsWith(current.slice(0, 8));
  const turn = (/** @type {number} */ months) =>
    setCurrent(named(new Date(first).setUTCMonth(new Date(first).getUTCMonth() + months)));
  /** @param {KeyboardEvent} event */
  const moveByKey = (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -7, ArrowDown: 7 }[event.key];
    if (step) {
      event.preventDefault();
      keyed.current = true;
      setCurrent(named(Date.parse(current) + step * DAY));
    }
  };
  /** @param {string} day */
  const button = (day) => {
    const past = day < today() && !chosen.includes(day);
    const press = () => {
      setCurrent(day);
      return past || toggle(day);
    };
    return html`<button key=${day} type="button" data-day=${day} tabindex=${day === current ? 0 : -1} aria-label=${formats.day.format(Date.parse(day))}
      aria-pressed=${String(chosen.includes(day))} aria-disabled=${String(past)} aria-current=${day === today() ? 'date' : undefined} onClick=${press}>${Number(day.slice(8))}</button>`;
  };
  return html`<div class="month">
    <div class="turn">
      <${IconButton} icon="left" label=${tr('slots.earlier')} onClick=${() => turn(-1)} />
      <strong aria-live="polite">${formats.month.format(first)}</strong>
      <${IconButton} icon="right" label=${tr('slots.later')} onClick=${() => turn(1)} />
    </div>
    <div class="weeks" role="toolbar" aria-label=${formats.month.format(first)} ref=${grid} onKeyDown=${moveByKey}>
      ${cells.slice(0, 7).map((day) => html`<span aria-hidden="true">${formats.weekday.format(Date.parse(day))}</span>`)}
      ${cells.slice(0, cells.findLastIndex(inMonth) + 1).map((day) => (inMonth(day) ? button(day) : html`<span key=${day} />`))}
    </div>
  </div>`;
}

/** @param {{ day: string, times: string[], onChange: (times: string[]) => void }} props */
function Times({ day, times, onChange }) {
  const anHourLater = () => {
    const [hour, minute] = (times.at(-1) || 'T09:00').slice(1, 6).split(':');
    return `T${String((Number(hour) + 1) % 24).padStart(2, '0')}:${minute}`;
  };
  return html`<div class="times" role="group" aria-label=${shortName(day)}>
    <strong>${shortName(day)}</strong>
    <div>
      ${times.map(
        (time, index) =>
          html`<span class="time">
            ${
              time
                ? html`<input type="time" aria-label=${tr('web.slots.start', index + 1)} value=${time.slice(1, 6)}
                  oninput=${(/** @type {{ currentTarget: HTMLInputElement }} */ { currentTarget: { value } }) => value && onChange(times.with(index, `T${value}`))} />`
                : tr('all.day')
            }
            <${IconButton} icon="close" label="${tr('group.remove')}: ${time.slice(1, 6) || tr('all.day')}" onClick=${() => onChange(times.toSpliced(index, 1))} />
          </span>`,
      )}
      <${IconButton} icon="plus" label=${tr('web.slots.add')} onClick=${() => onChange([...times, anHourLater()])} />
    </div>
  </div>`;
}
