// Turns the catalog into the rows of the tree. A node is `{key, title, role, count, tone, label, children}`, whose key
// is the queue's name. A group has no role, and a key that no name can be.

import { MACHINE, parseName } from '../lib/names.js';
import { alarmOf } from '../queue/diagnosis.js';

const GROUPS = {
  private: 'Private queues',
  public: 'Public queues',
  outgoing: 'Outgoing queues',
  topic: 'Topics',
  system: 'System queues',
};

/** These are listed only once they have been used, but an operator looks for them before that. */
const SYSTEM_QUEUES = ['deadletter', 'deadxact', 'journal'].map((suffix) => `${MACHINE};${suffix}`);

export function treeOf({ machine, queues, outgoing, topics }) {
  const groups = Object.fromEntries(
    Object.entries(GROUPS).map(([key, title]) => [key, { key: `;${key}`, title, children: [] }]),
  );
  const unused =
    machine.bytes === undefined ? [] : SYSTEM_QUEUES.filter((name) => !queues.some((queue) => queue.name === name));
  for (const queue of [...queues, ...outgoing, ...unused.map((name) => ({ name, messages: 0 }))]) {
    const { system, role } = parseName(queue.name);
    groups[system ? 'system' : role].children.push(queueNode(queue));
  }
  groups.system.children.sort(byKey);
  groups.topic.children = topics.map(({ name, label, subscriptions }) => ({
    ...node(name),
    label,
    children: subscriptions.map(queueNode).sort(byKey),
  }));
  return Object.values(groups).filter((group) => group.children.length > 0);
}

const byKey = (a, b) => a.key.localeCompare(b.key);

function node(name, count, tone) {
  const { title, role } = parseName(name);
  return { key: name, title, role, count, tone, children: [] };
}

function queueNode(queue) {
  const { name, poisoned, journalMessages, subqueues = [] } = queue;
  const children = [
    poisoned > 0 && node(`${name};poison`, poisoned, 'bad'),
    ...subqueues.filter((suffix) => suffix !== 'poison').map((suffix) => node(`${name};${suffix}`)),
    (queue.journal || journalMessages > 0) && node(`${name};journal`, journalMessages),
  ];
  const own = node(name, queue.messages, alarmOf(queue));
  return { ...own, label: queue.label, poisoned, children: own.role === 'journal' ? [] : children.filter(Boolean) };
}

/** The nodes whose name or label has the text, with all above and below them. */
export function filtered(nodes, text) {
  const has = (field) => field?.toLowerCase().includes(text);
  return nodes.flatMap((each) => {
    if (each.role && (has(each.key) || has(each.label) || has(each.title))) return [{ ...each, matches: true }];
    const children = filtered(each.children, text);
    return children.length > 0 ? [{ ...each, children, leadsToMatch: true }] : [];
  });
}

/** The nodes that are not folded away, each with its place. `open` is undefined for one without children. */
export function rowsOf(nodes, isOpen, parent = null, rows = []) {
  nodes.forEach((each, at) => {
    const open = each.children.length > 0 ? isOpen(each) : undefined;
    const row = { node: each, parent, open, level: (parent?.level ?? 0) + 1, position: at + 1, siblings: nodes.length };
    rows.push(row);
    if (open) rowsOf(each.children, isOpen, row, rows);
  });
  return rows;
}

/** The nodes from the top down to the one with this key, or undefined. */
export function pathTo(nodes, key) {
  for (const each of nodes) {
    const below = each.key === key ? [] : pathTo(each.children, key);
    if (below) return [each, ...below];
  }
}
