// Everything that needs an operator, worst first. A trouble is `{key, tone, text, weight, subject, action}`. The last
// two make elements, and are called only for the troubles that are shown.

import { h } from '../lib/dom.js';
import { duration, plural } from '../lib/format.js';
import { hrefOf } from '../lib/names.js';
import { href } from '../lib/route.js';
import { diagnose, isAlarm, poisonOf } from '../queue/diagnosis.js';
import { remedyButton } from '../queue/remedies.js';
import { button, muted } from '../ui/parts.js';

/** A coordinator usually finishes a prepared branch within milliseconds. */
const PREPARED_MILLIS_USUAL = 10_000;

export function troublesOf({ machine, queues, topics, outgoing, transactions, peers, triggers, error }) {
  // A full disk is one trouble, though every empty queue reports it.
  const all = [...queues, ...outgoing, ...topics.flatMap((topic) => topic.subscriptions)].filter(
    (queue) => !(machine.diskFull && queue.holdUp?.startsWith('The disk is full') && queue.poisoned === 0),
  );
  const inDoubt = transactions.filter(
    (branch) => branch.state === 'prepared' && branch.ageMillis > PREPARED_MILLIS_USUAL,
  );
  const troubles = [
    error && onPage('', 'Overview', 'warn', `Transactions, peers and triggers could not be checked. ${error.message}`),
    machine.diskFull &&
      onPage(
        'machine',
        'The disk',
        'bad',
        'It is full, so sends are refused. Receive or purge messages, or free some space.',
      ),
    machine.diskLow &&
      !machine.diskFull &&
      onPage('machine', 'The disk', 'warn', 'It is nearly full, so a large message may be refused. Free some space.'),
    !machine.online && onPage('machine', machine.name, 'warn', 'It is offline, so nothing is forwarded to peers.'),
    ...(machine.cluster ?? [])
      .filter((member) => member.state === 'unreachable')
      .map((member) =>
        onPage('', `Member ${member.name}`, 'bad', `It cannot be reached at ${member.address}: ${member.fault}.`),
      ),
    inDoubt.length > 0 &&
      onPage(
        'transactions',
        `${plural(inDoubt.length, 'transaction')} in doubt`,
        'warn',
        `The oldest has waited ${duration(inDoubt[0].ageMillis)} for its coordinator.`,
      ),
    ...peers
      .filter((peer) => peer.state !== 'connected' && peer.lastError && peer.messages === 0)
      .map((peer) => onPage('peers', `Peer ${peer.name}`, 'warn', peer.lastError)),
    ...triggers
      .filter(isFailing)
      .map((trigger) =>
        onPage('triggers', `Trigger ${trigger.name}`, 'warn', trigger.lastError ?? `It is ${trigger.state}.`),
      ),
    ...all.map(ofQueue),
    ...all.filter((queue) => queue.poisoned > 0).map((queue) => ofQueue(poisonOf(queue))),
  ];
  return troubles.filter(Boolean).sort((a, b) => (b.tone === 'bad') - (a.tone === 'bad') || b.weight - a.weight);
}

export const isFailing = (trigger) => trigger.state === 'inert' || trigger.state === 'blocked';

function onPage(page, title, tone, text) {
  return {
    key: `;${title}`,
    tone,
    text,
    weight: Number.MAX_SAFE_INTEGER,
    subject: () => h('a', { href: href(page) }, title),
    action: () => page && button('Show', { look: 'small', href: href(page), 'aria-label': `Show ${title}` }),
  };
}

function ofQueue(queue) {
  const { tone, text, remedy } = diagnose(queue);
  const { name, messages } = queue;
  if (!isAlarm(tone)) return null;
  return {
    key: name,
    tone,
    text,
    // By order of magnitude, so that rows do not trade places as the counts move.
    weight: String(messages).length,
    subject: () => [h('a', { href: hrefOf(name) }, name), remedy !== 'retry' && muted(plural(messages, 'message'))],
    action: () => remedyButton(remedy, queue),
  };
}
