// Why a queue is not moving. The queue manager words it; this module judges how bad it is, and what would help.

import { plural } from '../lib/format.js';
import { parseName } from '../lib/names.js';

/** Consumers that hold a message for less than this are simply at work. */
const HOLDING_MILLIS_USUAL = 30_000;

/** By the start of the queue manager's sentence. One that is not here is a warning. */
const HOLD_UPS = [
  [/^The queue is paused/, 'warn', 'resume'],
  [/^A damaged message/, 'bad'],
  [/^The disk is full/, 'bad'],

  [/its first message has failed/, 'warn', 'first'],
  [/^No consumer's selector/, 'warn', 'consumers'],
  [/^Prepared XA branches/, 'warn', 'transactions'],
  [/^Consumers hold/, 'warn', 'consumers'],
  [/^Every message is waiting/, 'calm'],
];

/** Gives `{tone, text, remedy}` for a queue, a subscription or an outgoing queue, as any listing has it. */
export function diagnose(queue) {
  const { role } = parseName(queue.name);
  const { holdUp = '' } = queue;
  const atRest = !holdUp || holdUp.startsWith('No consumer is attached');
  if (atRest && queue.messages > 0 && role === 'poison') {
    return {
      tone: 'bad',
      text: `${plural(queue.messages, 'message')} failed, and will wait here until retried or deleted.`,
      remedy: 'retry',
    };
  }
  if (atRest && queue.messages > 0 && role === 'dead') {
    return {
      tone: 'bad',
      text: `${plural(queue.messages, 'message')} expired or could not be delivered.`,
      remedy: 'retry',
    };
  }
  if (atRest && queue.messages > 0 && (role === 'journal' || role === 'trace')) {
    return {
      tone: 'calm',
      text: `Nothing is held up: this is a record of ${plural(queue.messages, role === 'trace' ? 'report' : 'message')}.`,
    };
  }
  const atWork = holdUp.startsWith('Consumers hold') && !(queue.oldestAgeMillis > HOLDING_MILLIS_USUAL);
  if (!holdUp || atWork)
    return {
      tone: 'good',
      text: queue.messages > 0 ? 'Nothing is holding it up.' : 'It is empty, and nothing is holding it up.',
    };
  const [, tone = 'warn', remedy = role === 'outgoing' && 'peers'] =
    HOLD_UPS.find(([start]) => start.test(holdUp)) ?? [];
  return { tone, text: holdUp, remedy };
}

export const isAlarm = (tone) => tone === 'warn' || tone === 'bad';

/** The tone of a queue that needs attention, or undefined. */
export function alarmOf(queue) {
  const { tone } = diagnose(queue);
  return isAlarm(tone) ? tone : undefined;
}

export function poisonOf({ name, poisoned }) {
  return { name: `${name};poison`, messages: poisoned };
}

export const poisonText = (queue) => `${plural(queue.poisoned, 'message')} failed, and moved to its poison subqueue.`;
