import { Button, CopyButton } from '../controls/buttons.js';
import { Icon } from '../controls/icons.js';
import { Title, Waiting } from '../controls/page.js';
import { failure, state } from '../core/client.js';
import { arrivedLink, route } from '../core/route.js';
import { tr } from '../core/words.js';
import { html } from '../vendor/standalone.module.js';
import { Account, Ended } from './account.js';
import { GetTheApp } from './get-the-app.js';
import { Home } from './home.js';
import { ArrivedLink } from './link.js';
import { MeetingScreen } from './meeting.js';
import { Privacy } from './privacy.js';
import { ProposalScreen } from './proposal.js';

export function App() {
  const known = state.use();
  return html`<header class="bar">
      <a class="brand" href="#"><img src="icon.svg" alt="" width="28" height="28" />Parley</a>
      ${
        known?.me &&
        html`<nav>
        <a href="#">${tr('tab.meetings')}</a>
        <a href="#account" aria-label=${tr('phone.account')} title=${known.me.name}><${Icon} name="person" /></a>
      </nav>`
      }
    </header>
    <main>
      <div role="status">${known?.trouble && !known.revoked && html`<p class="card warning banner">${known.trouble}</p>`}</div>
      ${known?.revoked && html`<${Ended} />`}
      <${Screen} />
    </main>
    <footer><a href="#privacy">${tr('web.privacy')}</a></footer>`;
}

function Screen() {
  const known = state.use();
  const failed = failure.use();
  const place = route.use();
  const { screen, id } = place;
  if (screen === 'privacy') {
    return html`<${Privacy} />`;
  } else if (failed) {
    return html`<div class="narrow stack">
      <${Title} text=${tr(`web.${failed}`)} />
      <p>${tr(`web.${failed}.text`)}</p>
      ${failed === 'too-old' && arrivedLink() && html`<${CopyButton} kind="primary" text=${arrivedLink()}>${tr('web.copy')}<//>`}
      ${failed === 'crashed' ? html`<${Button} kind="primary" onClick=${() => location.reload()}>${tr('web.reload')}<//>` : html`<${GetTheApp} />`}
    </div>`;
  } else if (!known) {
    return html`<${Waiting} text=${tr('opening')} />`;
  }
  switch (screen) {
    case 'link':
      return html`<${ArrivedLink} place=${place} state=${known} />`;
    case 'meeting':
    case 'created':
      return html`<${MeetingScreen} key=${id} id=${id} created=${screen === 'created'} state=${known} />`;
    case 'new':
    case 'copy':
    case 'edit':
      return html`<${ProposalScreen} key=${screen + id} purpose=${screen} id=${id} state=${known} />`;
    default:
      return screen === 'account' && known.me ? html`<${Account} me=${known.me} />` : html`<${Home} state=${known} />`;
  }
}
