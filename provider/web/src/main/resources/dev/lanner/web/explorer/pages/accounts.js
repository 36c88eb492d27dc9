// Users and groups.

import { call, listAll, path } from '../server/http.js';
import { session } from '../server/session.js';
import { h } from '../lib/dom.js';
import { ask } from '../ui/dialog.js';
import { checkField, fieldGrid, selectField, textField, valuesOf } from '../ui/form.js';
import { badge, button, card, muted } from '../ui/parts.js';
import { empty, live } from '../ui/states.js';
import { table } from '../ui/table.js';

const BUILT_IN_GROUPS = ['administrators', 'everyone'];

const small = (label, onclick, symbol) => button(label, { look: 'small', onclick, symbol });
const chips = (names) =>
  h(
    'div.chips',
    names.map((name) => badge(name)),
  );
const nameField = (label) => textField('name', label, { required: true, wide: true });

export function usersCard(signal) {
  const columns = [
    ['User', ({ name }) => h('strong', name)],
    ['Logs in with', ({ hasPassword }) => (hasPassword ? 'A password' : muted('A certificate only')), 'minor'],
    ['Groups', ({ groups }) => chips(groups), 'wide'],
    [
      'Change',
      ({ name }) =>
        h(
          'div.actions',
          small('Set password…', () => passwordDialog(name)),
          small('Remove…', () => removeDialog('users', name)),
        ),
      'end',
    ],
  ];
  const none = () =>
    empty('user', 'There are no users', 'Anyone on this machine may do everything. The first user turns logins on.');
  const render = (users) =>
    card(
      'Users',
      small('Add a user', userDialog, 'add'),
      users.length > 0 ? table(columns, users, (user) => user.name) : none(),
    );
  return live(() => listAll('users', {}, signal), render, signal, 5000);
}

export function groupsCard(signal) {
  const actions = ({ name }) => [
    name !== 'everyone' && small('Members…', () => memberDialog(name)),
    !BUILT_IN_GROUPS.includes(name) && small('Remove…', () => removeDialog('groups', name)),
  ];
  const columns = [
    ['Group', ({ name }) => h('strong', name)],
    ['Members', ({ name, members }) => (name === 'everyone' ? muted('Every user') : chips(members)), 'wide'],
    ['Change', (group) => h('div.actions', actions(group)), 'end'],
  ];
  const render = (groups) =>
    card(
      'Groups',
      small('Add a group', groupDialog, 'add'),
      table(columns, groups, (group) => group.name),
    );
  return live(() => listAll('groups', {}, signal), render, signal, 5000);
}

/** Twice, because a slip in the only administrator's password would lock everyone out. */
function passwordFields() {
  const options = { type: 'password', required: true, minlength: 8, autocomplete: 'new-password' };
  const fields = [
    textField('password', 'Password', { ...options, hint: 'At least 8 characters.' }),
    textField('again', 'The same again', options),
  ];
  function read() {
    const { password, again } = valuesOf(fields);
    if (password !== again) throw new RangeError('The two passwords differ.');
    return password;
  }
  return { fields, read };
}

function userDialog() {
  const [name, passwords] = [nameField('Name'), passwordFields()];
  const administrator = checkField('administrator', 'Administrator', {
    value: !session.user,
    hint: 'May do everything.',
  });
  administrator.control.disabled = !session.user;
  const first =
    !session.user &&
    h('p', 'The first user turns logins on: every client then needs one, and the link with the token stops working.');
  ask({
    title: 'Add a user',
    content: [first, fieldGrid([name, ...passwords.fields, administrator])],
    verb: 'Add',
    async submit() {
      await call('POST', 'users', { body: { ...valuesOf([name, administrator]), password: passwords.read() } });
      return `Added the user ${name.read()}.`;
    },
  });
}

function passwordDialog(user) {
  const passwords = passwordFields();
  ask({
    title: `Set the password of ${user}`,
    content: [h('p', 'This ends the sessions and connections that used the old one.'), fieldGrid(passwords.fields)],
    verb: 'Set password',
    submit: () =>
      call('PUT', path`users/${user}/password`, { body: { password: passwords.read() } }).then(
        () => `Set the password of ${user}.`,
      ),
  });
}

function groupDialog() {
  const name = nameField('Name');
  const submit = () => call('POST', 'groups', { body: valuesOf([name]) }).then(() => `Added the group ${name.read()}.`);
  ask({ title: 'Add a group', content: fieldGrid([name]), verb: 'Add', submit });
}

function memberDialog(group) {
  const fields = [
    selectField('method', 'Change', { PUT: 'Add', DELETE: 'Take out' }),
    textField('user', 'User', { required: true }),
  ];
  ask({
    title: `Members of ${group}`,
    content: fieldGrid(fields),
    verb: 'Apply',
    async submit() {
      const { method, user } = valuesOf(fields);
      await call(method, path`groups/${group}/members/${user}`);
      return `${user} is ${method === 'PUT' ? 'now' : 'no longer'} in ${group}.`;
    },
  });
}

function removeDialog(collection, name) {
  ask({
    title: `Remove ${name}?`,
    content: h(
      'p',
      collection === 'users'
        ? "This removes the user's rights, and ends their connections."
        : "This removes the group's rights. Its users stay.",
    ),
    verb: 'Remove',
    danger: true,
    submit: () => call('DELETE', path`${collection}/${name}`).then(() => `Removed ${name}.`),
  });
}
