// Changes to a queue or a topic as a whole.

import { call, path } from '../server/http.js';
import { h } from '../lib/dom.js';
import { plural } from '../lib/format.js';
import { hrefOf, parseName } from '../lib/names.js';
import { go, href } from '../lib/route.js';
import { ask } from '../ui/dialog.js';
import { checkField, fieldGrid, selectField, textField, valuesOf } from '../ui/form.js';
import { attempt } from '../ui/toast.js';

/** Where the API keeps a queue or a topic. */
export function resourceOf(name) {
  const { role, title } = parseName(name);
  return role === 'topic' ? path`topics/${title}` : path`queues/${name}`;
}

export function setPaused(name, paused) {
  attempt(
    call('POST', path`queues/${name}/${paused ? 'pause' : 'resume'}`),
    `${paused ? 'Paused' : 'Resumed'} ${name}.`,
  );
}

export function createDialog() {
  const fields = [
    textField('name', 'Name', { required: true, wide: true, maxlength: 124, autofocus: true }),
    selectField('prefix', 'Type', { '': 'Private queue', '.\\': 'Public queue', 'topic:': 'Topic' }),
    selectField(
      'kind',
      'Kind',
      { any: 'Any', transactional: 'Transactional', 'non-transactional': 'Non-transactional' },
      { hint: 'It cannot be changed later.' },
    ),
    textField('label', 'Label', { wide: true, maxlength: 124 }),
    checkField('journal', 'Keep a journal', { hint: 'A copy of each message that is received.' }),
  ];
  ask({
    title: 'New queue or topic',
    content: fieldGrid(fields),
    verb: 'Create',
    async submit() {
      const { prefix, name, ...settings } = valuesOf(fields);
      const created = await call('POST', prefix === 'topic:' ? 'topics' : 'queues', {
        body: { name: prefix + name, ...settings },
      });
      go(hrefOf(created.name));
      return `Created ${created.name}.`;
    },
  });
}

export function purgeDialog({ name, messages }) {
  const after =
    parseName(name).role === 'outgoing'
      ? 'One that has been transmitted may arrive all the same.'
      : 'Subqueues and the journal keep theirs.';
  ask({
    title: `Purge ${name}?`,
    content: h(
      'p',
      `This removes all its messages for good, whatever the selector. It holds ${plural(messages, 'message')} now. ${after}`,
    ),
    verb: 'Purge',
    danger: true,
    submit: async () => `Purged ${plural((await call('POST', path`queues/${name}/purge`)).removed, 'message')}.`,
  });
}

/** `losses` says what goes with it. */
export function deleteDialog(name, losses) {
  ask({
    title: `Delete ${name}?`,
    content: h('p', `${losses} This cannot be undone.`),
    verb: 'Delete',
    danger: true,
    async submit() {
      const { removed } = await call('DELETE', resourceOf(name));
      go(href(''), { replace: true });
      return `Deleted ${name} and ${plural(removed, 'message')}.`;
    },
  });
}
