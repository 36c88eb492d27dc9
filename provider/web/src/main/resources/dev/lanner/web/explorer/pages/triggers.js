import { call } from '../server/http.js';
import { h } from '../lib/dom.js';
import { count, words } from '../lib/format.js';
import { badge, card, facts, pageHeader, queueLink } from '../ui/parts.js';
import { empty, live } from '../ui/states.js';
import { isFailing } from './troubles.js';

export function triggersPage(name, signal) {
  const header = pageHeader({
    title: 'Triggers',
    about:
      "A trigger acts on each message that comes to a queue. Only the server's configuration file can add or change one.",
  });
  const none = () =>
    h(
      'div.card',
      empty('triggers', 'No triggers', 'Add a [[trigger]] table to the file that lanner server --config names.'),
    );
  const render = ({ triggers }) => (triggers.length > 0 ? triggers.map(triggerCard) : none());
  return {
    element: h(
      'div.page',
      header,
      live(() => call('GET', 'triggers', { signal }), render, signal),
    ),
  };
}

function triggerCard(trigger) {
  const tone = isFailing(trigger) ? 'warn' : trigger.state === 'running' && 'good';
  return card(
    [trigger.name, badge(words(trigger.state), tone)],
    null,
    facts([
      ['Queue', queueLink(trigger.queue)],
      ['Processing', `${words(trigger.processing)}${trigger.serialized ? ', one message at a time' : ''}`],
      ['Rules', trigger.rules.map((rule) => h('div', rule))],
      ['Fired', count(trigger.fired)],
      ['Failed', count(trigger.failed)],
      ['Last error', trigger.lastError],
    ]),
  );
}
