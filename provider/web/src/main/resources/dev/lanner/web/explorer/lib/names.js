// What a queue's name tells, in the short form that the queue manager gives.

import { href } from './route.js';

export const MACHINE = 'system$';

const SYSTEM = {
  deadletter: ['dead', 'Dead letters'],
  deadxact: ['dead', 'Transactional dead letters'],
  journal: ['journal', 'Journal'],
  trace: ['trace', 'Trace reports'],
};
const PREFIXES = { 'topic:': 'topic', 'subscription:': 'subscription', 'outgoing:': 'outgoing', '.\\': 'public' };

/**
 * `role` is private, public, outgoing, topic, subscription, poison, subqueue, journal, dead or trace. `title` is the
 * name without what its place in the tree already says. `parent` is set for a queue's subqueues and journal.
 */
export function parseName(name) {
  const [base, suffix] = name.startsWith('outgoing:') ? [name] : name.split(';');
  if (base === MACHINE && Object.hasOwn(SYSTEM, suffix)) {
    const [role, title] = SYSTEM[suffix];
    return { role, title, system: true };
  }
  if (suffix) {
    return { role: suffix === 'poison' || suffix === 'journal' ? suffix : 'subqueue', title: suffix, parent: base };
  }
  const prefix = Object.keys(PREFIXES).find((each) => name.startsWith(each)) ?? '';
  return { role: PREFIXES[prefix] ?? 'private', title: name.slice(prefix.length) };
}

/** Whether applications create it and send to it. */
export const isOrdinary = (name) => ['private', 'public'].includes(parseName(name).role);

/** Whether its messages have failed, and wait for someone to retry or delete them. */
export const holdsFailures = (name) => ['poison', 'dead'].includes(parseName(name).role);

export const hrefOf = (name, query) => href(parseName(name).role === 'topic' ? 'topics' : 'queues', name, query);
