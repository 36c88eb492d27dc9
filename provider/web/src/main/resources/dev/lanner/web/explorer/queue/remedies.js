// The button that goes with each remedy of a diagnosis.

import { browse } from '../server/messages.js';
import { hrefOf } from '../lib/names.js';
import { go, href } from '../lib/route.js';
import { bulkDialog } from '../message/bulk.js';
import { button } from '../ui/parts.js';
import { toast } from '../ui/toast.js';
import { setPaused } from './actions.js';

const REMEDIES = {
  resume: ({ name }) => ['Resume', { symbol: 'resume', onclick: () => setPaused(name, false) }],
  retry: ({ name, messages }) => [
    'Retry all…',
    { symbol: 'retry', onclick: () => bulkDialog('retry', name, { all: true }, messages) },
  ],
  first: ({ name }) => ['Show that message', { onclick: () => showFirst(name) }],
  consumers: ({ name }) => ['Show consumers', { href: hrefOf(name, { tab: 'consumers' }) }],
  transactions: () => ['Show transactions', { href: href('transactions') }],
  peers: () => ['Show peers', { href: href('peers') }],
};

export function remedyButton(remedy, queue) {
  if (!remedy) return null;
  const [label, attributes] = REMEDIES[remedy](queue);
  return button(label, { look: 'small', ...attributes });
}

function showFirst(name) {
  browse(name, { limit: 1 }).then(
    ({ messages }) => go(hrefOf(name, { message: messages[0]?.lookupId })),
    (error) => toast(error.message, 'bad'),
  );
}
