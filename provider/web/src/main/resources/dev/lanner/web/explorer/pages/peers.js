import { call, listAll, noneIfDenied, path } from '../server/http.js';
import { session } from '../server/session.js';
import { h } from '../lib/dom.js';
import { duration, words } from '../lib/format.js';
import { ask } from '../ui/dialog.js';
import { checkField, fieldGrid, textField, valuesOf } from '../ui/form.js';
import { badge, button, card, figure, muted, pageHeader, queueLink } from '../ui/parts.js';
import { empty, live } from '../ui/states.js';
import { table } from '../ui/table.js';

const TONES = { connected: 'good', waiting: 'warn', full: 'warn', paused: 'warn', offline: 'warn', 'no-route': 'bad' };

const linkColumns = [
  ['State', ({ state }) => badge(words(state), TONES[state])],
  ['Last error', ({ lastError }) => lastError ?? muted('None'), 'wide'],
  ['Next try', ({ retryMillis }) => retryMillis != null && `in ${duration(retryMillis)}`, 'number minor'],
  ['Messages', ({ messages }) => figure(messages), 'number'],
];

export function peersPage(name, signal) {
  const header = pageHeader({
    title: 'Peers',
    about: 'A message for orders@hq waits in an outgoing queue until the peer hq has stored it.',
    actions:
      session.administrator && button('Add a peer', { symbol: 'add', look: 'primary', onclick: () => peerDialog() }),
  });
  const peers = live(() => listAll('peers', {}, signal), peersCard, signal);
  const outgoing = live(() => listAll('outgoing', {}, signal).catch(noneIfDenied), outgoingCard, signal);
  return { element: h('div.page', header, peers, outgoing) };
}

function peersCard(peers) {
  const way = ({ url, via }) => (via ? `Through ${via}` : (url?.replace(/\?.*/, '') ?? 'Calls in'));
  const actions = (peer) => [
    button('Edit…', { look: 'small', onclick: () => peerDialog(peer) }),
    button('Remove…', { look: 'small', onclick: () => removeDialog(peer.name) }),
  ];
  const columns = [
    ['Peer', (peer) => [h('strong', peer.name), ' ', peer.directory && badge('Directory'), h('div.muted', way(peer))]],
    ...linkColumns,
    ['Change', (peer) => h('div.actions', actions(peer)), 'end'],
  ];
  return h(
    'div.card',
    peers.length > 0
      ? table(columns, peers, (peer) => peer.name)
      : empty('peers', 'No peers', 'Add one, and programs here can send to its queues even while it is down.'),
  );
}

function outgoingCard(queues) {
  const columns = [
    ['Queue', ({ name }) => queueLink(name)],
    ...linkColumns,
    ['Oldest', ({ oldestMillis }) => oldestMillis != null && duration(oldestMillis), 'number'],
  ];
  return (
    queues.length > 0 &&
    card(
      'Outgoing queues',
      null,
      table(columns, queues, (queue) => queue.name),
    )
  );
}

function peerDialog(peer = {}) {
  const fields = [
    textField('name', 'Name', {
      value: peer.name,
      required: true,
      readonly: Boolean(peer.name),
      hint: 'The name that it has itself.',
    }),
    textField('via', 'Through the peer', { value: peer.via, hint: 'In place of a URL.' }),
    textField('url', 'URL', {
      value: peer.url,
      wide: true,
      placeholder: 'lanners://hq.example?pin=…',
      hint: 'Leave it out if the peer calls in.',
    }),
    textField('user', 'User there', { value: peer.user, placeholder: "This queue manager's name" }),
    textField('password', 'Password', {
      type: 'password',
      autocomplete: 'new-password',
      hint: peer.name && 'Give it again: saving replaces it.',
    }),
    textField('aliases', 'Aliases', {
      value: peer.aliases?.join(', '),
      wide: true,
      hint: 'Other host names that mean it, with commas between.',
    }),
    checkField('directory', 'It holds the directory', { value: peer.directory }),
  ];
  ask({
    title: peer.name ? `Edit the peer ${peer.name}` : 'Add a peer',
    content: fieldGrid(fields),
    verb: 'Save',
    async submit() {
      const { name, aliases, ...settings } = valuesOf(fields);
      const given = Object.fromEntries(Object.entries(settings).filter(([, value]) => value !== ''));
      await call('PUT', path`peers/${name}`, { body: { ...given, aliases: aliases.split(/[\s,]+/).filter(Boolean) } });
      return `Saved the peer ${name}.`;
    },
  });
}

function removeDialog(name) {
  ask({
    title: `Remove the peer ${name}?`,
    content: h('p', 'Sends to its queues will fail. It cannot be removed while messages wait for it.'),
    verb: 'Remove',
    danger: true,
    submit: () => call('DELETE', path`peers/${name}`).then(() => `Removed the peer ${name}.`),
  });
}
