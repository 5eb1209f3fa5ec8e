import { ask, failure, startClient, state } from './core/client.js';
import { followAddress } from './core/route.js';
import { askServer } from './core/server.js';
import { loadWords } from './core/words.js';
import { App } from './screens/app.js';
import { html, render } from './vendor/standalone.module.js';

try {
  localStorage.getItem('');
  followAddress();
  startClient();
} catch {
  // A browser that blocks a site's data throws on the first touch of it.
  failure.set('no-storage');
}

addEventListener('online', () => ask('visit'));
document.addEventListener('visibilitychange', () => document.hidden || ask('visit'));
addEventListener('beforeunload', (event) => state.now?.working && event.preventDefault());

askServer();
loadWords().then(() => {
  document.body.replaceChildren();
  render(html`<${App} />`, document.body);
});
