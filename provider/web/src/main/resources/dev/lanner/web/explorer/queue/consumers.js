import { call, path } from '../server/http.js';
import { h } from '../lib/dom.js';
import { duration } from '../lib/format.js';
import { hrefOf } from '../lib/names.js';
import { figure, muted } from '../ui/parts.js';
import { empty, live } from '../ui/states.js';
import { table } from '../ui/table.js';

export function consumersCard(name, signal) {
  const columns = [
    ['User', ({ user }) => user || muted('No login')],
    ['Address', ({ address }) => address],
    ['Selector', ({ selector }) => (selector ? h('code', selector) : muted('All messages')), 'wide'],
    ['Holds', ({ held }) => figure(held), 'number'],
    [
      'Oldest held',
      ({ held, oldestLookupId, oldestHeldMillis }) =>
        held > 0 && h('a', { href: hrefOf(name, { message: oldestLookupId }) }, duration(oldestHeldMillis)),
      'number',
    ],
  ];
  const render = ({ consumers }) =>
    h(
      'div.card',
      consumers.length > 0
        ? table(columns, consumers, (consumer) => consumer.address)
        : empty(
            'user',
            'No consumer is attached',
            'Messages wait here until a program, a trigger or a call over HTTP receives them.',
          ),
    );
  return live(() => call('GET', path`queues/${name}/consumers`, { signal }), render, signal);
}
