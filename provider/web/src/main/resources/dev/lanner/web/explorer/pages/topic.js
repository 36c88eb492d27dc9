import { suggestQueues } from '../server/catalog.js';
import { call, path } from '../server/http.js';
import { h, patch } from '../lib/dom.js';
import { plural, words } from '../lib/format.js';
import { parseName } from '../lib/names.js';
import { sendDialog } from '../message/send.js';
import { deleteDialog, resourceOf } from '../queue/actions.js';
import { diagnose, isAlarm } from '../queue/diagnosis.js';
import { settingsView } from '../queue/settings.js';
import { tabbedPage } from '../queue/tabbed-page.js';
import { ask } from '../ui/dialog.js';
import { fieldGrid, textField } from '../ui/form.js';
import { badge, button, card, figure, iconButton, muted, pageHeader, queueLink } from '../ui/parts.js';
import { empty } from '../ui/states.js';
import { table } from '../ui/table.js';
import { rightsCard } from './rights.js';

const VIEWS = {
  subscriptions() {
    const element = h('div.stack');
    return { element, update: (topic) => patch(element, subscriptionsCard(topic), membersCard(topic)) };
  },
  settings: settingsView,
  rights: ({ name }, signal) => ({ element: rightsCard(name, signal) }),
};

export function topicPage(name, signal) {
  return tabbedPage({ name, heading: header, views: VIEWS }, signal);
}

function header({ name, label, kind, subscriptions }) {
  const messages = subscriptions.reduce((sum, each) => sum + each.messages, 0);
  const losses = `This deletes it with ${plural(subscriptions.length, 'subscription')}, holding ${plural(messages, 'message')}. Member queues stay.`;
  return pageHeader({
    above: 'Topic',
    title: parseName(name).title,
    badges: kind !== 'any' && badge(words(kind)),
    about: label,
    actions: [
      button('Publish', { symbol: 'send', look: 'primary', key: 's', onclick: () => sendDialog(name) }),
      iconButton('Delete this topic', 'delete', { look: 'square', onclick: () => deleteDialog(name, losses) }),
    ],
  });
}

function subscriptionsCard({ subscriptions }) {
  const holdUp = (subscription) => {
    const { tone, text } = diagnose(subscription);
    return isAlarm(tone) ? h('span.toned', { class: tone }, text) : muted('Nothing');
  };
  const columns = [
    ['Subscription', ({ name }) => queueLink(name)],
    ['Kind', ({ kind }) => words(kind), 'spare'],
    ['Selector', ({ selector }) => (selector ? h('code', selector) : muted('All messages')), 'minor text'],
    ['Held up by', holdUp, 'wide'],
    ['Messages', ({ messages }) => figure(messages), 'number'],
    ['Poisoned', ({ poisoned }) => figure(poisoned), 'number minor'],
    ['Consumers', ({ consumers }) => figure(consumers), 'number minor'],
  ];
  return h(
    'div.card',
    subscriptions.length > 0
      ? table(columns, subscriptions, (each) => each.name)
      : empty(
          'subscription',
          'No subscriptions',
          'A message goes only to the subscriptions and member queues that exist when it is sent.',
        ),
  );
}

function membersCard({ name, queues }) {
  const member = (queue) => `${resourceOf(name)}/${path`queues/${queue}`}`;
  function add() {
    const queue = textField('queue', 'Queue', { required: true, wide: true, suggest: suggestQueues });
    const submit = () =>
      call('PUT', member(queue.read())).then(() => `${queue.read()} now gets a copy of each message.`);
    ask({ title: 'Add a member queue', content: fieldGrid([queue]), verb: 'Add', submit });
  }
  function remove(queue) {
    const submit = () => call('DELETE', member(queue)).then(() => `${queue} is no longer a member.`);
    ask({
      title: `Remove ${queue} from the topic?`,
      content: h('p', 'It keeps its messages, and gets no more from this topic.'),
      verb: 'Remove',
      danger: true,
      submit,
    });
  }
  const columns = [
    ['Queue', queueLink, 'wide'],
    ['Remove', (queue) => button('Remove…', { look: 'small', onclick: () => remove(queue) }), 'end'],
  ];
  return card(
    'Member queues',
    button('Add a queue', { symbol: 'add', look: 'small', onclick: add }),
    queues.length > 0
      ? table(columns, queues, (queue) => queue)
      : h('p.card-note', 'None. A member queue gets a copy of each message, as in a distribution list.'),
  );
}
