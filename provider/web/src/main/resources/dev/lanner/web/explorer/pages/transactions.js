// XA branches that wait for their coordinator, and the means to decide one without it.

import { call, listAll, path } from '../server/http.js';
import { session } from '../server/session.js';
import { h } from '../lib/dom.js';
import { duration, plural, size, words } from '../lib/format.js';
import { go, href } from '../lib/route.js';
import { visible } from '../message/bytes.js';
import { ask } from '../ui/dialog.js';
import { badge, button, card, facts, figure, muted, pageHeader, queueLink } from '../ui/parts.js';
import { empty, live } from '../ui/states.js';
import { table } from '../ui/table.js';

const WARNING =
  "Do this only if the coordinator's log is lost for good, and decide as the transaction's other resources did.";

const DECISIONS = {
  commit: {
    verb: 'Commit',
    done: 'Committed',
    effect: (sends, receives) =>
      `This delivers ${sends} that it sent, and removes ${receives} that it received. ${WARNING}`,
  },
  rollback: {
    verb: 'Roll back',
    done: 'Rolled back',
    effect: (sends, receives) =>
      `This drops ${sends} that it sent, and puts back ${receives} that it received. ${WARNING}`,
  },
  forget: {
    verb: 'Forget',
    done: 'Forgot',
    effect: () => 'This removes the record. A coordinator that comes back is then not told of your decision.',
  },
};

export function transactionsPage(key, signal) {
  const header = key
    ? pageHeader({ above: h('a', { href: href('transactions') }, 'Transactions'), title: `Branch ${key}` })
    : pageHeader({
        title: 'Transactions',
        about:
          'A prepared XA branch waits for its coordinator. If one stays, start that coordinator, and recovery finishes it.',
      });
  const content = key
    ? live(() => call('GET', path`transactions/${key}`, { signal }), branchCards, signal, 5000)
    : live(() => listAll('transactions', {}, signal), branchesCard, signal);
  return { element: h('div.page', header, content) };
}

const stateOf = ({ state }) => badge(words(state), state === 'prepared' && 'warn');

function branchesCard(branches) {
  const columns = [
    ['Key', ({ key }) => h('a', { href: href('transactions', key) }, h('code', key))],
    ['State', stateOf],
    ['Coordinator', ({ coordinator }) => coordinator, 'wide'],
    ['Age', ({ ageMillis }) => duration(ageMillis), 'number'],
    ['Sends', ({ sends }) => figure(sends), 'number minor'],
    ['Receives', ({ receives }) => figure(receives), 'number minor'],
    ['Decide', (branch) => h('div.actions', decisions(branch)), 'end'],
  ];
  return h(
    'div.card',
    branches.length > 0
      ? table(columns, branches, (branch) => branch.id)
      : empty('good', 'Nothing is in doubt', 'Every transaction that you can see has been finished.'),
  );
}

function branchCards({ transaction, messages }) {
  const columns = [
    ['Action', ({ action }) => badge(words(action))],
    ['Queue', ({ queue }) => (queue ? queueLink(queue) : muted('A deleted queue'))],
    [
      'Message',
      ({ damaged, textStart, bodyType }) =>
        textStart ? visible(textStart) : muted(damaged ? 'Damaged' : `(${bodyType})`),
      'wide clipped',
    ],
    ['Correlation id', ({ correlationId }) => correlationId, 'minor text'],
    ['Id', ({ id }) => h('code', id), 'spare'],
    ['Size', ({ bytes }) => size(bytes), 'number'],
  ];
  const about = facts([
    ['State', stateOf(transaction)],
    ['Age', duration(transaction.ageMillis)],
    ['Coordinator', transaction.coordinator],
    ['Id', h('code', transaction.id)],
  ]);
  return [
    card('About', decisions(transaction), about),
    messages.length > 0 &&
      card(
        'Messages',
        null,
        table(columns, messages, (message) => message.id),
      ),
  ];
}

function decisions(branch) {
  const steps = branch.state !== 'prepared' ? ['forget'] : session.administrator ? ['commit', 'rollback'] : [];
  return steps.map((step) =>
    button(`${DECISIONS[step].verb}…`, { look: 'small', onclick: () => decide(step, branch) }),
  );
}

function decide(step, { id, key, sends, receives }) {
  const { verb, done, effect } = DECISIONS[step];
  ask({
    title: `${verb} branch ${key}?`,
    content: h('p', effect(plural(sends, 'message'), plural(receives, 'message'))),
    verb,
    danger: true,
    async submit() {
      await call('POST', path`transactions/${id}/${step}`);
      go(href('transactions'));
      return `${done} branch ${key}.`;
    },
  });
}
