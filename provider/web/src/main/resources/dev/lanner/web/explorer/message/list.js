// One page of messages as a table, with ticks for bulk work. It is one stop for the Tab key; the arrows move within.

import { h, patch } from '../lib/dom.js';
import { briefTime, size, words } from '../lib/format.js';
import { go, hrefWith } from '../lib/route.js';
import { badge, figure, muted } from '../ui/parts.js';
import { table } from '../ui/table.js';
import { decode, looksBinary, visible } from './bytes.js';
import { isFailure } from './reasons.js';

export class MessageList {
  #messages = [];
  #ticked = new Set();
  /** The row that the keys act on, and where a range of ticks starts. */
  #current;
  #changed;

  element = h('div.message-list', { tabindex: -1, 'aria-keyshortcuts': 'l' });

  constructor(changed) {
    this.#changed = changed;
    this.element.onkeydown = (event) => this.#press(event);
    this.element.onfocus = () => this.element.querySelector('tr[tabindex="0"]')?.focus();
  }

  /** The lookup ids of the ticked messages. */
  get selected() {
    return this.#messages.map((message) => message.lookupId).filter((id) => this.#ticked.has(id));
  }

  get idle() {
    return this.#ticked.size === 0 && !this.element.matches(':hover, :focus-within') && getSelection().isCollapsed;
  }

  clearSelection() {
    this.#ticked.clear();
  }

  show(messages, opened, failures) {
    this.#messages = messages;
    const has = (id) => messages.some((message) => message.lookupId === id);
    if (!has(this.#current)) this.#current = has(opened) ? opened : messages[0]?.lookupId;
    const attributes = ({ lookupId }) => ({
      tabindex: lookupId === this.#current ? 0 : -1,
      'aria-selected': this.#ticked.has(lookupId),
      'aria-current': lookupId === opened ? 'true' : null,
      onclick: (event) => !event.target.closest('.tick') && getSelection().isCollapsed && this.#open(lookupId),
    });
    const content =
      messages.length > 0 && table(this.#columns(failures), messages, (message) => message.lookupId, attributes);
    if (content)
      Object.assign(content.firstChild, { role: 'grid', ariaLabel: 'Messages', ariaMultiSelectable: 'true' });
    const hadFocus = this.element.contains(document.activeElement);
    patch(this.element, content);
    if (hadFocus && document.activeElement === document.body) this.element.focus({ preventScroll: true });
  }

  #columns(failures) {
    const ticks = this.selected.length;
    const all = ticks === this.#messages.length;
    const tickAll = () =>
      this.#tick(
        this.#messages.map((message) => message.lookupId),
        !all,
      );
    const box = (attributes) => h('label', h('input', { type: 'checkbox', ...attributes }));
    return [
      [
        box({
          'aria-label': 'Select all on this page',
          checked: all,
          indeterminate: ticks > 0 && !all,
          onclick: tickAll,
        }),
        ({ lookupId }) =>
          box({
            'aria-label': 'Select',
            tabindex: -1,
            checked: this.#ticked.has(lookupId),
            onclick: (event) => this.#toggle(lookupId, event.shiftKey),
          }),
        'tick',
      ],
      ['Message', summary, 'wide clipped'],
      this.#messages.some(waitOf) && [
        'Waits',
        (message) => waitOf(message) && badge(waitOf(message), message.retryMillis ? 'warn' : 'calm'),
        'minor',
      ],
      this.#messages.some((message) => message.reason) && [
        'Reason',
        ({ reason }) => reason && badge(words(reason), isFailure(reason) && 'bad'),
        'minor',
      ],
      failures && ['Sent to', ({ destination }) => destination, 'spare'],
      ['Priority', ({ priority }) => priority, 'number spare'],
      !failures && ['Failures', ({ abortCount }) => figure(abortCount), 'number spare'],
      ['Size', ({ bodyBytes = 0 }) => size(bodyBytes), 'number spare'],
      ['Arrived', ({ arrived }) => muted(briefTime(arrived)), 'number'],
    ].filter(Boolean);
  }

  #open(lookupId) {
    this.#current = lookupId;
    go(hrefWith({ message: lookupId }));
  }

  #toggle(lookupId, wholeRange) {
    const ids = this.#messages.map((message) => message.lookupId);
    const ends = [ids.indexOf(lookupId), ids.indexOf(wholeRange ? this.#current : lookupId)];
    this.#current = lookupId;
    this.#tick(ids.slice(Math.min(...ends), Math.max(...ends) + 1), !this.#ticked.has(lookupId));
  }

  #tick(ids, ticked) {
    ids.forEach((id) => (ticked ? this.#ticked.add(id) : this.#ticked.delete(id)));
    this.#changed();
  }

  #press(event) {
    const row = event.target.closest('tbody tr');
    if (!row || event.altKey || event.metaKey) return;
    const moveTo = (other) => {
      if (!other) return;
      this.#current = other.dataset.key;
      if (this.element.querySelector('[aria-current]')) go(hrefWith({ message: this.#current }), { replace: true });
      this.#changed();
      other.focus();
    };
    const action = {
      ArrowDown: () => moveTo(row.nextSibling),
      ArrowUp: () => moveTo(row.previousSibling),
      Home: () => moveTo(row.parentNode.firstChild),
      End: () => moveTo(row.parentNode.lastChild),
      Enter: () => this.#open(row.dataset.key),
      ' ': event.target === row && (() => this.#toggle(row.dataset.key, false)),
    }[event.key];
    if (!action) return;
    event.preventDefault();
    action();
  }
}

function waitOf({ held, retryMillis, due }) {
  if (held) return 'With a consumer';
  return due && `${retryMillis ? 'Retry' : 'Due'} at ${briefTime(due)}`;
}

function summary(message) {
  const { label, bodyType, bodyBytes } = message;
  const text = previewOf(message);
  const body = text ? visible(text) : bodyBytes > 0 ? `(${bodyType}, ${size(bodyBytes)})` : '(no body)';
  return [label && h('bdi.label', visible(label)), h('bdi', { class: (label || !text) && 'muted' }, body)];
}

function previewOf({ textStart, body, bodyBase64 }) {
  if (body != null) return typeof body === 'string' ? body : JSON.stringify(body);
  if (!bodyBase64) return textStart;
  const text = decode(
    Uint8Array.from(atob(bodyBase64), (character) => character.charCodeAt(0)),
    false,
  );
  return looksBinary(text) ? null : text;
}
