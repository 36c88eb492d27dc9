// One queue: what it is, why it is not moving, its charts, and the tab that the address names.

import { h } from '../lib/dom.js';
import { count, plural, size, words } from '../lib/format.js';
import { MACHINE, hrefOf, isOrdinary, parseName } from '../lib/names.js';
import { MessageBrowser } from '../message/browser.js';
import { sendDialog } from '../message/send.js';
import { rightsCard } from '../pages/rights.js';
import { badge, button, iconButton, notice, pageHeader } from '../ui/parts.js';
import { deleteDialog, purgeDialog, setPaused } from './actions.js';
import { trafficCharts } from './charts.js';
import { consumersCard } from './consumers.js';
import { diagnose, poisonText } from './diagnosis.js';
import { remedyButton } from './remedies.js';
import { settingsView } from './settings.js';
import { tabbedPage } from './tabbed-page.js';

const KINDS = {
  private: 'Private queue',
  public: 'Public queue',
  outgoing: 'Outgoing queue',
  subscription: 'Subscription',
  poison: 'Poison subqueue',
  subqueue: 'Subqueue',
  journal: 'Journal',
};

const VIEWS = {
  messages: (queue, signal) => new MessageBrowser(queue, signal),
  consumers: ({ name }, signal) => ({ element: consumersCard(name, signal) }),
  settings: settingsView,
  rights({ name }, signal) {
    const { system, parent } = parseName(name);
    return { element: rightsCard(system ? MACHINE : (parent ?? name), signal) };
  },
};

export function queuePage(name, signal) {
  const heading = (queue) => [header(queue), notices(queue)];
  return tabbedPage({ name, heading, charts: trafficCharts(name, signal), views: VIEWS }, signal);
}

function header(queue) {
  const { name, paused } = queue;
  const { role, system, parent, title } = parseName(name);
  const ordinary = isOrdinary(name);
  const losses = `This deletes it with its subqueues and its journal. It holds ${plural(queue.messages, 'message')}, with ${count(queue.poisoned)} more poisoned and ${count(queue.journalMessages)} in the journal.`;
  return pageHeader({
    above: [system ? 'System queue' : KINDS[role], parent && [' of ', h('a', { href: hrefOf(parent) }, parent)]],
    title: name,
    badges: [
      paused && badge('Paused', 'warn'),
      queue.kind !== 'any' && badge(words(queue.kind)),
      queue.ordered && badge('Ordered'),
    ],
    about: [
      system ? title : !parent && queue.label,
      size(queue.bytes) + (ordinary && queue.quotaBytes != null ? ` of ${size(queue.quotaBytes)}` : ''),
      plural(queue.consumers, 'consumer'),
      queue.waiting > 0 && `${count(queue.waiting)} delayed`,
      queue.held > 0 && `${count(queue.held)} held`,
    ]
      .filter(Boolean)
      .map((part) => h('span', part)),
    actions: [
      ordinary && button('Send', { symbol: 'send', look: 'primary', key: 's', onclick: () => sendDialog(name) }),
      button(paused ? 'Resume' : 'Pause', {
        symbol: paused ? 'resume' : 'pause',
        onclick: () => setPaused(name, !paused),
      }),
      button('Purge…', { symbol: 'purge', onclick: () => purgeDialog(queue) }),
      (ordinary || role === 'subscription') &&
        iconButton('Delete this queue', 'delete', { look: 'square', onclick: () => deleteDialog(name, losses) }),
    ],
  });
}

function notices(queue) {
  const { tone, text, remedy } = diagnose(queue);
  const poison = button('Show them', { look: 'small', href: hrefOf(`${queue.name};poison`) });
  return h(
    'div.notices',
    notice(tone, text, remedyButton(remedy, queue)),
    queue.poisoned > 0 && notice('bad', poisonText(queue), poison),
  );
}
