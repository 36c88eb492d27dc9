// Who may do what: on one queue or topic, as a tab, or on everything, as a page.

import { suggestQueues } from '../server/catalog.js';
import { call, listAll } from '../server/http.js';
import { h } from '../lib/dom.js';
import { words } from '../lib/format.js';
import { MACHINE } from '../lib/names.js';
import { href } from '../lib/route.js';
import { ask } from '../ui/dialog.js';
import { checkField, fieldGrid, selectField, textField, valuesOf } from '../ui/form.js';
import { badge, button, card, pageHeader, tabs } from '../ui/parts.js';
import { empty, live } from '../ui/states.js';
import { table } from '../ui/table.js';
import { groupsCard, usersCard } from './accounts.js';

const RIGHTS = {
  send: 'Send or publish',
  peek: 'Browse messages',
  receive: 'Receive, move and purge',
  journal: 'Read and purge the journal',
  properties: 'Change settings and pause',
  permissions: 'Change rights and the owner',
  delete: 'Delete it',
  create: 'Create queues; for a pattern or system$',
  recover: "Finish others' branches; for system$",
};
const ACTIONS = { grant: ['Allow', 'Allowed'], deny: ['Deny', 'Denied'], revoke: ['Revoke', 'Revoked'] };

export function rightsPage(name, signal) {
  const views = {
    rights: () => rightsCard('', signal),
    users: () => usersCard(signal),
    groups: () => groupsCard(signal),
  };
  const tab = Object.hasOwn(views, name) ? name : 'rights';
  const header = pageHeader({
    title: 'Rights',
    about: 'Administrators may do everything, and an owner everything with their queue. A denial beats any grant.',
  });
  const links = Object.keys(views).map((each) => ({
    label: words(each),
    href: href('rights', each === 'rights' ? '' : each),
    current: each === tab,
  }));
  return { element: h('div.page', header, tabs(links), views[tab]()) };
}

/** An empty `target` means all. */
export function rightsCard(target, signal) {
  const chips = (rights, tone) =>
    h(
      'div.chips',
      rights.map((right) => badge(right, tone)),
    );
  const columns = [
    ['User or group', ({ account }) => h('strong', account)],
    ['On', (grant) => h('code', grant.target)],
    ['Allowed', ({ allowed }) => chips(allowed, 'good'), 'wide'],
    ['Denied', ({ denied }) => chips(denied, 'bad')],
    ['Revoke', (grant) => button('Revoke…', { look: 'small', onclick: () => rightsDialog('revoke', grant) }), 'end'],
  ];
  const render = (grants) =>
    card(
      target ? `Rights on ${target === MACHINE ? 'the queue manager' : target}` : 'All entries',
      button('Allow or deny…', { symbol: 'add', look: 'small', onclick: () => rightsDialog('grant', { target }) }),
      grants.length > 0
        ? table(columns, grants, (grant) => `${grant.target} ${grant.account}`)
        : empty('rights', 'Nothing is granted or denied', 'Only administrators and owners have rights here.'),
    );
  return live(() => listAll('rights', { target }, signal), render, signal, 5000);
}

function rightsDialog(action, { target, account, allowed = [], denied = [] }) {
  const choices = Object.fromEntries(Object.entries(ACTIONS).map(([each, [label]]) => [each, label]));
  const fields = [
    textField('account', 'User or group', {
      value: account,
      required: true,
      hint: 'The group everyone has every user.',
    }),
    selectField('action', 'Change', choices, { value: action }),
    textField('target', 'On', {
      value: target,
      required: true,
      wide: true,
      suggest: suggestQueues,
      hint: 'A queue, topic:NAME, a pattern such as orders.*, or system$ for the queue manager.',
    }),
  ];
  const boxes = Object.entries(RIGHTS).map(([right, hint]) =>
    checkField(right, right, { hint, value: [...allowed, ...denied].includes(right) }),
  );
  ask({
    title: 'Change rights',
    look: 'wide',
    content: [fieldGrid(fields), fieldGrid(boxes)],
    verb: 'Apply',
    async submit() {
      const body = { ...valuesOf(fields), rights: boxes.filter((box) => box.read()).map((box) => box.name) };
      if (body.rights.length === 0) throw new RangeError('Tick at least one right.');
      await call('POST', 'rights', { body });
      return `${ACTIONS[body.action][1]} ${body.rights.join(', ')} for ${body.account} on ${body.target}.`;
    },
  });
}
