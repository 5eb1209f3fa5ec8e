/**
 * The first of the user's languages that Parley speaks.
 * @param {readonly string[]} locales
 */
export function language(locales) {
  return locales.map((tag) => tag.split('-')[0]).find((code) => code === 'en' || code === 'de') ?? 'en';
}

/**
 * The first of the user's locales in that language, so that a date's words match the sentence around it.
 * @param {readonly string[]} locales
 */
export function region(locales) {
  return locales.find((tag) => tag.split('-')[0] === language(locales)) ?? 'en-GB';
}

/**
 * Each reads a moment in UTC, so that it shows a wall-clock time as it is.
 * @param {readonly string[]} locales
 */
export function dateFormats(locales) {
  /** @param {Intl.DateTimeFormatOptions} options */
  const format = (options) => new Intl.DateTimeFormat(region(locales), { ...options, timeZone: 'UTC' });
  return {
    time: format({ timeStyle: 'short' }),
    weekday: format({ weekday: 'short' }),
    dayOfMonth: format({ day: 'numeric', month: 'short' }),
    day: format({ dateStyle: 'full' }),
    month: format({ month: 'long', year: 'numeric' }),
  };
}
