// The queue manager's own figures and settings.

import { call } from '../server/http.js';
import { h } from '../lib/dom.js';
import { count, duration, size } from '../lib/format.js';
import { ask } from '../ui/dialog.js';
import { checkField, fieldGrid, sizeField, textField, valuesOf } from '../ui/form.js';
import { badge, button, card, facts, pageHeader } from '../ui/parts.js';
import { live } from '../ui/states.js';

export function machinePage(name, signal) {
  return {
    element: h(
      'div.page',
      pageHeader({ title: 'Queue manager' }),
      live(() => call('GET', 'machine', { signal }), cards, signal),
    ),
  };
}

function cards(machine) {
  const hasFigures = machine.bytes !== undefined;
  const settings = facts([
    ['Name', machine.name],
    ['Id', h('code', machine.id)],
    ['Links to peers', machine.online ? badge('Online', 'good') : badge('Offline', 'warn')],
    ['Quota', hasFigures && (machine.quotaBytes == null ? 'No limit' : size(machine.quotaBytes))],
  ]);
  const load = () =>
    facts([
      ['Up for', duration(machine.uptimeMillis)],
      ['Disk', machine.diskFull ? badge('Full', 'bad') : machine.diskLow ? badge('Nearly full', 'warn') : badge('Has room', 'good')],
      ['Queues', count(machine.queues)],
      ['Messages', count(machine.messages)],
      ['Their size', size(machine.bytes)],
      ['Since the start', `${count(machine.arrivals)} in, ${count(machine.departures)} out`],
      ['Connections', count(machine.connections)],
      ['Consumers', count(machine.consumers)],
    ]);
  return [
    card(
      'Settings',
      hasFigures && button('Edit…', { look: 'small', onclick: () => settingsDialog(machine) }),
      settings,
    ),
    hasFigures && card('Load', null, load()),
  ];
}

function settingsDialog(machine) {
  const fields = [
    textField('name', 'Name', { value: machine.name, required: true, hint: 'Peers know it by this.' }),
    sizeField('quotaBytes', 'Quota', {
      value: machine.quotaBytes,
      placeholder: 'No limit',
      hint: 'For all queues, as in 50GB.',
    }),
    checkField('online', 'Online', {
      value: machine.online,
      hint: 'Offline ends every link to a peer. Sends are still taken.',
    }),
  ];
  ask({
    title: 'Settings of the queue manager',
    content: fieldGrid(fields),
    verb: 'Save',
    async submit() {
      const changes = Object.entries(valuesOf(fields)).filter(([name, value]) => value !== machine[name]);
      await call('PATCH', 'machine', { body: Object.fromEntries(changes) });
      return 'Saved the settings.';
    },
  });
}
