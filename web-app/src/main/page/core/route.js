// The screen is named in the fragment, which no server sees. A link's secrets arrive there too, and are taken out at once.
import { Value } from './value.js';

/** A link that has yet to be opened. It outlasts a reload of this tab, and no more. */
const ARRIVED = 'parley/1/arrived';

export const route = new Value({ screen: '', id: '' });

function read() {
  if (/^#(join|me)(\/|%2f)/i.test(location.hash)) {
    const link = location.href;
    history.replaceState(null, '', '#link');
    sessionStorage.setItem(ARRIVED, link);
  }
  const [screen, id = ''] = location.hash.slice(1).split('/');
  route.set({ screen, id });
}

export function followAddress() {
  addEventListener('hashchange', read);
  read();
}

/** @param {string} place */
export function go(place) {
  history.pushState(null, '', `#${place}`);
  read();
}

/**
 * Goes on, so that "Back" does not return here.
 * @param {string} place
 */
export function moveOn(place) {
  history.replaceState(null, '', `#${place}`);
  read();
}

/** @param {string} link as it was pasted */
export function openLink(link) {
  sessionStorage.setItem(ARRIVED, link);
  go('link');
}

export const arrivedLink = () => sessionStorage.getItem(ARRIVED) ?? '';

export const forgetArrivedLink = () => sessionStorage.removeItem(ARRIVED);
