// An ARIA tree that makes elements only for the rows in sight, so its cost does not grow with the number of queues.

import { watchCatalog } from '../server/catalog.js';
import { h, patch } from '../lib/dom.js';
import { briefCount, count, plural } from '../lib/format.js';
import { hrefOf } from '../lib/names.js';
import { go } from '../lib/route.js';
import { icon } from '../ui/icons.js';
import { filtered, pathTo, rowsOf, treeOf } from './tree-model.js';

const ROW_PIXELS = 28; // As in shell.css.
const SPARE_ROWS = 8;
const GROUP_OPEN_MAX = 200;

export class Tree {
  #nodes = [];
  #rows = [];
  /** What the user has folded or unfolded, by key. A filter has a map of its own. */
  #open = new Map();
  #openInFilter = new Map();
  #filter = '';
  #active;
  #selected;
  #revealed = true;

  #list = h('div', { role: 'presentation' });
  #note = h('p.tree-note', { role: 'status' });
  #tree = h('div.tree', { role: 'tree', tabindex: 0, 'aria-label': 'Queues and topics' }, this.#list);
  #input = h('input', {
    type: 'search',
    placeholder: 'Find a queue',
    'aria-label': 'Find a queue',
    'aria-keyshortcuts': '/',
    spellcheck: 'false',
  });

  search = h('div.search', icon('search'), this.#input, h('kbd', { 'aria-hidden': true }, '/'));
  element = h('div.tree-frame', this.#note, this.#tree);

  constructor(signal) {
    this.#tree.onscroll = () => this.#draw();
    this.#tree.onkeydown = (event) => this.#press(event);
    this.#input.oninput = () => this.#refilter();
    this.#input.onkeydown = (event) => this.#pressInFilter(event);
    const resizing = new ResizeObserver(() => this.#draw());
    resizing.observe(this.#tree);
    signal.addEventListener('abort', () => resizing.disconnect());
    watchCatalog(({ catalog, error }) => {
      if (!catalog) return patch(this.#note, error?.message ?? 'Loading…');
      this.#nodes = treeOf(catalog);
      this.#layOut();
      this.#reveal();
    }, signal);
  }

  /** Marks the queue that is shown, and brings it into sight as soon as it is listed. */
  select(name) {
    if (name === this.#selected) return;
    this.#selected = name;
    this.#revealed = !name;
    this.#draw();
    this.#reveal();
  }

  #reveal() {
    const path = !this.#revealed && pathTo(this.#nodes, this.#selected);
    if (!path) return;
    this.#revealed = true;
    path.forEach((node) => this.#open.set(node.key, true));
    this.#layOut();
    this.#moveTo(this.#rows.find((row) => row.node.key === this.#selected));
  }

  #refilter() {
    this.#filter = this.#input.value.trim().toLowerCase();
    this.#openInFilter.clear();
    this.#tree.scrollTop = 0;
    this.#layOut();
  }

  #layOut() {
    // A very long group starts folded, so that it does not bury those after it.
    const isOpen = this.#filter
      ? (node) => this.#openInFilter.get(node.key) ?? Boolean(node.leadsToMatch)
      : (node) => this.#open.get(node.key) ?? (!node.role && node.children.length <= GROUP_OPEN_MAX);
    this.#rows = rowsOf(this.#filter ? filtered(this.#nodes, this.#filter) : this.#nodes, isOpen);
    patch(
      this.#note,
      this.#rows.length === 0 && (this.#filter ? 'No name or label has that text.' : 'You have no right on any queue.'),
    );
    this.#draw();
  }

  #activeIndex() {
    return Math.max(
      0,
      this.#rows.findIndex((row) => row.node.key === this.#active),
    );
  }

  #draw() {
    const first = Math.max(0, Math.floor(this.#tree.scrollTop / ROW_PIXELS) - SPARE_ROWS);
    const inSight = this.#rows.slice(first, first + Math.ceil(this.#tree.clientHeight / ROW_PIXELS) + 2 * SPARE_ROWS);
    const active = this.#rows[this.#activeIndex()];
    this.#list.style.height = `${this.#rows.length * ROW_PIXELS}px`;
    this.#list.style.paddingTop = `${Math.min(first, this.#rows.length) * ROW_PIXELS}px`;
    patch(
      this.#list,
      inSight.map((row) => this.#item(row, row === active)),
    );
    if (inSight.includes(active)) this.#tree.setAttribute('aria-activedescendant', idOf(active));
    else this.#tree.removeAttribute('aria-activedescendant');
  }

  #item(row, active) {
    const { node } = row;
    const fold = (event) => {
      event.stopPropagation();
      this.#setOpen(row, !row.open);
    };
    return h(
      'div.tree-row',
      {
        id: idOf(row),
        role: 'treeitem',
        class: [!node.role && 'group', active && 'active'].filter(Boolean).join(' '),
        title: node.role && node.key,
        'data-key': node.key,
        'aria-level': row.level,
        'aria-posinset': row.position,
        'aria-setsize': row.siblings,
        'aria-expanded': row.open,
        'aria-selected': node.key === this.#selected,
        'aria-label': spoken(node),
        onclick: () => this.#choose(row),
      },
      h('span.twist', { onclick: row.open === undefined ? null : fold }, row.open !== undefined && icon('next')),
      node.role && icon(node.role),
      h('span.tree-title', node.title),
      ' ',
      node.poisoned > 0 && !row.open && h('span.dot.bad'),
      node.role
        ? node.count > 0 &&
            h('span.tally', { class: node.tone }, (node.count < 10_000 ? count : briefCount)(node.count))
        : !row.open && h('span.tally', count(node.children.length)),
    );
  }

  #choose(row) {
    this.#moveTo(row);
    if (row.node.role) go(hrefOf(row.node.key));
    else this.#setOpen(row, !row.open);
  }

  #setOpen(row, open) {
    (this.#filter ? this.#openInFilter : this.#open).set(row.node.key, open);
    this.#active = row.node.key;
    this.#layOut();
  }

  #moveTo(row) {
    if (!row) return;
    this.#active = row.node.key;
    const top = this.#activeIndex() * ROW_PIXELS;
    const { scrollTop, clientHeight } = this.#tree;
    if (clientHeight > 0) this.#tree.scrollTop = Math.min(top, Math.max(scrollTop, top + ROW_PIXELS - clientHeight));
    this.#draw();
  }

  #press(event) {
    const at = this.#activeIndex();
    const row = this.#rows[at];
    const page = Math.floor(this.#tree.clientHeight / ROW_PIXELS);
    const step = (rows) => this.#moveTo(this.#rows[Math.max(0, Math.min(at + rows, this.#rows.length - 1))]);
    const action = {
      ArrowDown: () => step(1),
      ArrowUp: () => step(-1),
      PageDown: () => step(page),
      PageUp: () => step(-page),
      End: () => step(Infinity),
      Home: () => step(-Infinity),
      ArrowRight: () => (row.open ? step(1) : this.#setOpen(row, true)),
      ArrowLeft: () => (row.open ? this.#setOpen(row, false) : this.#moveTo(row.parent)),
      Enter: () => this.#choose(row),
      ' ': () => this.#choose(row),
    }[event.key];
    if (!action || !row || event.altKey || event.metaKey) return;
    event.preventDefault();
    action();
  }

  #pressInFilter(event) {
    if (event.key !== 'ArrowDown' && event.key !== 'Enter') return;
    event.preventDefault();
    const matches = this.#rows.filter((row) => row.node.matches);
    const best = matches.find((row) => row.node.key.toLowerCase() === this.#filter) ?? matches[0];
    this.#tree.focus();
    if (best && event.key === 'Enter') this.#choose(best);
    else this.#moveTo(best);
  }
}

const idOf = (row) => `tree-${encodeURIComponent(row.node.key.toWellFormed())}`;

function spoken({ title, count: messages, poisoned, tone }) {
  const parts = [
    title,
    messages > 0 && plural(messages, 'message'),
    poisoned > 0 && `${count(poisoned)} poisoned`,
    tone && 'needs attention',
  ];
  return parts.filter(Boolean).join(', ');
}
