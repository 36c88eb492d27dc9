// The settings of a queue or a topic. Only those that the user changed are sent, so another's changes are not undone.

import { call, path } from '../server/http.js';
import { fill, h } from '../lib/dom.js';
import { dateTime, words } from '../lib/format.js';
import { hrefOf, parseName } from '../lib/names.js';
import { pollNow } from '../lib/poll.js';
import {
  checkField,
  fieldGrid,
  form,
  numberField,
  selectField,
  sizeField,
  textField,
  timeField,
  valuesOf,
} from '../ui/form.js';
import { button, card, facts } from '../ui/parts.js';
import { toast } from '../ui/toast.js';
import { resourceOf } from './actions.js';

const NO_LIMIT = { placeholder: 'No limit' };
const DEAD_LETTERS = { default: 'Keep if persistent', always: 'Always keep', never: 'Never keep' };

function sectionsOf(queue) {
  const { role, system, parent } = parseName(queue.name);
  const setting = (make, name, label, options) => make(name, label, { value: queue[name], ...options });
  const quota = setting(sizeField, 'quotaBytes', 'Quota', {
    ...NO_LIMIT,
    hint: 'Sends are refused above it, as in 500MB.',
  });
  if (system || role === 'journal') {
    return {
      Retention: [
        setting(timeField, 'keepMillis', 'Keep for', { ...NO_LIMIT, hint: 'Older messages are dropped, as in 30d.' }),
        setting(sizeField, 'keepBytes', 'Keep at most', {
          ...NO_LIMIT,
          hint: 'The oldest are dropped above it, as in 1GB.',
        }),
      ],
    };
  }
  if (parent) return null;
  if (role === 'outgoing') return { Room: [quota] };
  return {
    General: [
      setting(textField, 'label', 'Label', { maxlength: 124 }),
      setting(textField, 'owner', 'Owner', { placeholder: 'Nobody', required: Boolean(queue.owner) }),
      ...(role === 'public'
        ? [
            setting(textField, 'category', 'Category', { hint: 'A GUID.' }),
            setting(numberField, 'basePriority', 'Base priority', { required: true }),
          ]
        : []),
    ],
    Retries: [
      setting(numberField, 'immediateRetries', 'Immediate retries', {
        min: 0,
        required: true,
        hint: 'Made with no delay.',
      }),
      setting(numberField, 'maxAttempts', 'Attempts', {
        min: 0,
        required: true,
        hint: 'Then it moves to poison. 0 is never.',
      }),
      setting(timeField, 'retryDelayMillis', 'Retry delay', { required: true, hint: 'It doubles each time.' }),
      setting(timeField, 'maxRetryDelayMillis', 'Longest retry delay', {
        required: true,
        hint: 'Where the doubling stops.',
      }),
      setting(checkField, 'ordered', 'Ordered', { hint: 'Later messages wait behind one that waits for a retry.' }),
    ],
    Room: [
      quota,
      selectField('deadLetters', 'Dead letters', DEAD_LETTERS, {
        value: queue.deadLetters,
        hint: 'For senders that do not say.',
      }),
    ],
    Journal: [
      setting(checkField, 'journal', 'Keep a journal', { hint: 'A copy of each message that is received.' }),
      setting(sizeField, 'journalQuotaBytes', 'Journal quota', NO_LIMIT),
    ],
    Senders: [
      setting(checkField, 'requireLogin', 'Require a login'),
      setting(checkField, 'requireEncryption', 'Require encryption'),
    ],
  };
}

function settingsForm(queue, sections, saved) {
  const fields = Object.values(sections).flat();
  const before = valuesOf(fields);
  async function save() {
    const { owner, ...changes } = Object.fromEntries(
      Object.entries(valuesOf(fields)).filter(([name, value]) => value !== before[name]),
    );
    let now = await call('PATCH', resourceOf(queue.name), { body: changes });
    if (owner) {
      await call('PUT', path`queues/${queue.name}/owner`, { body: { owner } });
      now = { ...now, owner };
    }
    toast(`Saved the settings of ${queue.name}.`);
    pollNow();
    saved(now);
  }
  const content = Object.entries(sections).map(([title, each]) =>
    h('section.setting-group', h('h2', title), fieldGrid(each)),
  );
  return form(content, button('Save', { type: 'submit', look: 'primary' }), save);
}

export function settingsView(queue) {
  const { parent } = parseName(queue.name);
  const editor = h('div.card');
  function edit(now) {
    const sections = sectionsOf(now);
    const hadFocus = editor.contains(document.activeElement);
    if (sections) fill(editor, settingsForm(now, sections, edit));
    else
      fill(
        editor,
        h(
          'p.form-body',
          h(
            'span',
            'A subqueue has the settings of ',
            h('a', { href: hrefOf(parent, { tab: 'settings' }) }, parent),
            '.',
          ),
        ),
      );
    if (hadFocus) editor.querySelector('[type=submit]').focus();
  }
  edit(queue);
  const about = facts([
    ['Kind', words(queue.kind)],
    ['Format name', h('code', queue.formatName)],
    ['Id', h('code', queue.id)],
    ['Created', dateTime(queue.created)],
  ]);
  return { element: h('div.beside', editor, card('About', null, about)) };
}
