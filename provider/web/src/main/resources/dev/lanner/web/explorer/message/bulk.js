// Retry, move and delete, of one message or of millions: a question first, and then a job on the server.

import { suggestQueues } from '../server/catalog.js';
import { call } from '../server/http.js';
import { h } from '../lib/dom.js';
import { plural } from '../lib/format.js';
import { holdsFailures, parseName } from '../lib/names.js';
import { decision, openDialog } from '../ui/dialog.js';
import { fieldGrid, form, textField } from '../ui/form.js';
import { button } from '../ui/parts.js';
import { followJob } from './job.js';

/** Small jobs end within this, and need no progress bar. */
const FIRST_WAIT_MILLIS = 300;

const ACTIONS = {
  retry: {
    verb: 'Retry',
    key: 'r',
    effect: 'Each goes to the back of the queue that it was meant for, with its id and no failures counted.',
  },
  move: { verb: 'Move', key: 'm', effect: 'Each goes to the back of the other queue, and keeps its id.' },
  delete: { verb: 'Delete', key: 'd', effect: 'This cannot be undone.' },
};

/** `which` is `{lookupIds}`, `{selector}` or `{all}`, and `total` is how many that is, or null. */
export function bulkButtons(queue, which, total) {
  const { role } = parseName(queue);
  if (role === 'outgoing') return [];
  // Work on a whole queue looks different, and has no key, so that it is not taken for work on what was chosen.
  const chosen = Boolean(which.lookupIds);
  return Object.entries(ACTIONS)
    .filter(([action]) => action !== 'retry' || holdsFailures(queue))
    .map(([action, { verb, key }]) =>
      button(chosen ? verb : `${verb} ${which.all ? 'all' : 'matching'}`, {
        symbol: chosen && action,
        look: chosen ? 'small' : 'small quiet',
        key: chosen ? key : null,
        'data-key': action,
        onclick: () => bulkDialog(action, queue, which, total),
      }),
    );
}

export function bulkDialog(action, queue, which, total) {
  const { verb, effect } = ACTIONS[action];
  const what =
    total == null ? 'every matching message' : `${which.all && total > 1 ? 'all ' : ''}${plural(total, 'message')}`;
  const hint = 'A queue, a subqueue such as orders;later, or a queue on a peer such as orders@hq.';
  const target =
    action === 'move' &&
    textField('to', 'Move to', { required: true, wide: true, autofocus: true, suggest: suggestQueues, hint });
  const content = [
    h('p', 'From ', h('code', queue), which.selector && [', where ', h('code', which.selector)], `. ${effect}`),
    target && fieldGrid([target]),
  ];
  async function start() {
    const body = { action, queue, ...which, ...(target && { to: target.read() }) };
    followJob(await call('POST', 'jobs', { query: { waitMillis: FIRST_WAIT_MILLIS }, body }), total, dialog);
  }
  const dialog = openDialog(`${verb} ${what}?`, form(content, decision(verb, action === 'delete'), start));
}
