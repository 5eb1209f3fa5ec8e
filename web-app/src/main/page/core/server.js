import { keep, recall } from './kept.js';
import { Value } from './value.js';

/** What the server tells anyone: where the app is, and a link to register with if registration is open. */
export const server = new Value(/** @type {{ link?: string, appUrl?: string } | undefined} */ (undefined));

export async function askServer() {
  const response = await fetch('server.json').catch(() => undefined);
  server.set(response?.ok ? await response.json() : {});
}

/** The link with which a newcomer can register to organise a meeting, if they have one. */
export const registrationLink = () => server.now?.link ?? recall('server-link', '');

/** @param {string} link */
export const keepRegistrationLink = (link) => keep('server-link', link);
