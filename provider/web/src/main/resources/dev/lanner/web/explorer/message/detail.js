// One message: why it is here, its body, its properties and its headers.

import { describeMessage } from '../server/messages.js';
import { fill, h } from '../lib/dom.js';
import { briefTime, dateTime, duration, words } from '../lib/format.js';
import { hrefOf } from '../lib/names.js';
import { go, hrefWith } from '../lib/route.js';
import { facts, iconButton, muted, notice } from '../ui/parts.js';
import { empty, failure, loading } from '../ui/states.js';
import { bodyView } from './body.js';
import { bulkButtons } from './bulk.js';
import { visible } from './bytes.js';
import { explain, isFailure } from './reasons.js';

export function messageDetail(queue, lookupId, signal) {
  const title = h('h2', 'Message');
  const content = h('div.detail-content', loading());
  const close = iconButton('Close the message', 'close', {
    key: 'Escape',
    onclick: () => go(hrefWith({ message: null })),
  });
  const actions = h('div.actions');

  async function load() {
    try {
      const message = await describeMessage(queue, lookupId, signal);
      fill(title, message.label ? visible(message.label) : 'Message');
      fill(actions, bulkButtons(queue, { lookupIds: [lookupId] }, 1));
      fill(content, sections(queue, message, signal));
    } catch (error) {
      const gone = empty(
        'search',
        'This message is no longer here',
        'It has been received, moved or deleted, or has expired.',
      );
      fill(content, error.status === 404 ? gone : failure(error, load));
    }
  }

  load();
  return h('section.card.detail', { 'aria-label': 'Message' }, h('header.toolbar', title, actions, close), content);
}

function sections(queue, message, signal) {
  const properties = Object.entries(message.properties ?? {}).map(([name, value]) => [
    name,
    [
      h('code', visible(String(value))),
      ' ',
      muted(message.propertyTypes?.[name] ?? (typeof value === 'string' ? '' : typeof value)),
    ],
  ]);
  return [
    isFailure(message.reason) && notice('bad', explain(message.reason)),
    message.held && notice('calm', 'A consumer holds it, so it cannot be moved or deleted now.'),
    message.retryMillis > 0 && notice('warn', `Its delivery failed. It is tried again at ${briefTime(message.due)}.`),
    message.delayMillisLeft > 0 && notice('calm', `Its sender delayed it until ${briefTime(message.due)}.`),
    bodyView(queue, message, signal),
    properties.length > 0 && h('section', h('h3', 'Properties'), facts(properties)),
    h('section', h('h3', 'Headers'), facts(headers(message))),
  ];
}

function headers(message) {
  const code = (text) => text != null && h('code', visible(text));
  const link = (name) => name && (/^[^.].*\\/.test(name) ? name : h('a', { href: hrefOf(name) }, name));
  const flag = (value) => value != null && (value ? 'Yes' : 'No');
  const hex = (number) => `0x${number.toString(16).toUpperCase().padStart(4, '0')}`;
  const ends = [message.firstInTransaction && 'first', message.lastInTransaction && 'last']
    .filter(Boolean)
    .join(' and ');
  return [
    ['Sent to', link(message.destination)],
    ['Sent', dateTime(message.sent)],
    ['Arrived', dateTime(message.arrived)],
    ['Sender', `${message.sender ?? 'No login'}, ${message.encrypted ? 'encrypted' : 'not encrypted'}`],
    ['Reason', message.reason && `${words(message.reason)} (class ${hex(message.class)})`],
    ['Failures here', message.abortCount],
    ['Delivery count', message.deliveryCount],
    ['Moves', message.moveCount],
    ['Priority', message.priority],
    ['Delivery', message.persistent ? 'Persistent' : 'Express'],
    ['Delay', message.delayMillis && duration(message.delayMillis)],
    ['Time left', message.millisLeft && duration(message.millisLeft)],
    ['Label', message.label && visible(message.label)],
    ['Id', code(message.id)],
    ['Lookup id', code(message.lookupId)],
    ['Correlation id', code(message.correlationId)],
    ['Type', code(message.type)],
    ['Reply to', link(message.replyTo)],
    ['App specific', message.appSpecific],
    ['Receipt flags', message.acknowledge],
    ['Receipts go to', link(message.adminQueue)],
    ['Journal', flag(message.journal)],
    ['Dead letter', flag(message.deadLetter)],
    ['Dead-letter queue', link(message.deadLetterQueue)],
    ['Transaction', message.transactionId != null && `${message.transactionId}${ends && `, ${ends}`}`],
  ];
}
