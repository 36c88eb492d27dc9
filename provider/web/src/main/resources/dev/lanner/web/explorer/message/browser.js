// Pages through a queue. A page stays as it was read, so that no row moves under the pointer, until it is refreshed.

import { browse } from '../server/messages.js';
import { fill, h, patch } from '../lib/dom.js';
import { count, plural } from '../lib/format.js';
import { lifetimes } from '../lib/lifetime.js';
import { holdsFailures, isOrdinary } from '../lib/names.js';
import { go, hrefWith } from '../lib/route.js';
import { icon } from '../ui/icons.js';
import { button, iconButton, notice } from '../ui/parts.js';
import { empty, failure, loading } from '../ui/states.js';
import { bulkButtons } from './bulk.js';
import { messageDetail } from './detail.js';
import { bulkWork } from './job.js';
import { MessageList } from './list.js';
import { sendDialog } from './send.js';

const PAGE_MESSAGES = 50;

const trafficOf = (queue) => `${queue.arrivals} ${queue.departures} ${queue.messages}`;

export class MessageBrowser {
  #queue;
  #query = {};
  /** The selector and cursor of the last read, and the queue's traffic at that time. */
  #read;
  #page;
  #error;
  /** A cursor leads only forward, so this has the cursor of the page before each that was visited. */
  #before = new Map();
  #nextRead;
  #nextDetail;

  #selector = h('input', {
    type: 'search',
    placeholder: "Selector, such as region = 'north'",
    'aria-label': 'Selector',
    'aria-keyshortcuts': 'f',
    spellcheck: 'false',
    autocomplete: 'off',
  });
  #list = new MessageList(() => this.#draw());
  #tools = h('div.actions');
  #state = h('div');
  #footer = h('footer.pager');
  #detail = h('div.detail-frame');
  #search = h('form.search.selector', { role: 'search' }, icon('search'), this.#selector);

  element = h(
    'div.browser',
    h('div.card.listing', h('div.toolbar', this.#search, this.#tools), this.#state, this.#list.element, this.#footer),
    this.#detail,
  );

  constructor(queue, signal) {
    this.#queue = queue;
    this.#nextRead = lifetimes(signal);
    this.#nextDetail = lifetimes(signal);
    this.#search.onsubmit = (event) => {
      event.preventDefault();
      this.#filter();
    };
    this.#selector.oninput = () => this.#selector.value === '' && this.#query.selector && this.#filter();
    bulkWork.addEventListener('ended', ({ detail }) => detail === queue.name && this.#afterWork(), { signal });
  }

  /** Takes the queue's latest status and the address's query. */
  update(queue, query) {
    const old = this.#query;
    this.#query = query;
    this.#queue = queue;
    if (query.selector !== old.selector) {
      this.#selector.value = query.selector ?? '';
      this.#before.clear();
      this.#page = this.#error = null; // A search can take a while, and the old rows might pass for its result.
    }
    const moved = !this.#read || query.selector !== old.selector || query.cursor !== old.cursor;
    // Where the whole queue fits on the page and nothing is chosen, there is nothing to disturb.
    const idle =
      !query.selector && !query.message && !query.cursor && this.#page && !this.#page.next && this.#list.idle;
    if (moved) this.#startAtTop();
    if (moved || (!this.#read.running && (this.#error?.unreachable || (idle && this.#stale)))) this.#load();
    if (query.message !== old.message) this.#showDetail();
    if (query === old) this.#drawAroundList();
    else this.#draw();
  }

  get #stale() {
    return this.#read.traffic !== trafficOf(this.#queue);
  }

  #startAtTop() {
    this.#list.clearSelection();
    if (this.element.getBoundingClientRect().top < 0) this.element.scrollIntoView();
  }

  #filter() {
    const selector = this.#selector.value.trim();
    if (selector === (this.#query.selector ?? '') && !this.#query.cursor) this.#load();
    else go(hrefWith({ selector, cursor: null, message: null }));
  }

  #afterWork() {
    this.#list.clearSelection();
    this.#load();
    if (this.#query.message) go(hrefWith({ message: null }), { replace: true });
  }

  async #load() {
    const signal = this.#nextRead();
    const { selector, cursor } = this.#query;
    const read = { traffic: trafficOf(this.#queue), running: true };
    this.#read = read;
    this.#draw();
    try {
      this.#page = await browse(this.#queue.name, { selector, cursor, limit: PAGE_MESSAGES }, signal);
      this.#error = null;
      if (this.#page.next) this.#before.set(this.#page.next, cursor ?? '');
    } catch (error) {
      if (signal.aborted) return;
      this.#page = null;
      this.#error = error;
    }
    read.running = false;
    this.#draw();
  }

  #showDetail() {
    const signal = this.#nextDetail();
    const { message } = this.#query;
    const hadFocus = this.#detail.contains(document.activeElement);
    this.element.classList.toggle('with-detail', Boolean(message));
    fill(this.#detail, message && messageDetail(this.#queue.name, message, signal));
    // Where the message goes above the list, it may be out of sight.
    if (message && this.#detail.offsetLeft === this.element.offsetLeft) this.#detail.scrollIntoView();
    if (hadFocus && !message) this.#list.element.focus();
  }

  #draw() {
    this.#list.show(this.#page?.messages ?? [], this.#query.message, holdsFailures(this.#queue.name));
    this.#drawAroundList();
  }

  #drawAroundList() {
    const messages = this.#page?.messages ?? [];
    this.#list.element.ariaBusy = String(this.#read.running);
    this.#selector.ariaInvalid = String(this.#error?.code === 'INVALID_SELECTOR');
    patch(this.#tools, messages.length > 0 && this.#actions());
    patch(this.#state, messages.length === 0 && this.#placeholder());
    patch(this.#footer, (messages.length > 0 || this.#query.cursor) && this.#pager(messages));
  }

  /** They work on what is ticked, or else on all that the selector selects.  */
  #actions() {
    const { name, messages } = this.#queue;
    const { selector } = this.#query;
    const lookupIds = this.#list.selected;

    if (lookupIds.length > 0) {
      return [
        h('strong.scope', `${count(lookupIds.length)} selected`),
        bulkButtons(name, { lookupIds }, lookupIds.length),
      ];
    }
    return selector ? bulkButtons(name, { selector }, null) : bulkButtons(name, { all: true }, messages);
  }

  #placeholder() {
    const { name } = this.#queue;
    if (this.#read.running && !this.#error?.unreachable)
      return loading(this.#query.selector && `Searching ${plural(this.#queue.messages, 'message')}…`);
    if (this.#error?.code === 'INVALID_SELECTOR')
      return h('div.problem', { role: 'alert' }, notice('bad', this.#error.message));
    if (this.#error) return failure(this.#error, () => this.#load());
    if (this.#query.cursor) return empty('private', 'There are no more messages');
    if (this.#query.selector)
      return empty(
        'search',
        'No message matches',
        'A selector tests headers and properties, not the body. Its names and strings keep their case.',
      );
    return empty(
      'private',
      'No messages',
      'They appear here as they arrive.',
      isOrdinary(name) && button('Send a message', { onclick: () => sendDialog(name) }),
    );
  }

  #pager(messages) {
    const { cursor } = this.#query;
    const step = (label, symbol, key, to) =>
      iconButton(label, symbol, {
        key,
        'aria-disabled': to == null,
        onclick: () => to != null && go(hrefWith({ cursor: to, message: null })),
      });
    const changed = this.#stale && !this.#read.running;
    return [
      h('span.muted', `${plural(messages.length, 'message')} on this page`),
      button(changed ? 'Changed since. Refresh' : 'Refresh', {
        symbol: 'refresh',
        look: `small quiet${changed ? ' accent' : ''}`,
        onclick: () => this.#load(),
      }),
      h(
        'nav.actions',
        { 'aria-label': 'Pages of messages' },
        step('First page', 'first', null, cursor ? '' : null),
        step('Previous page', 'previous', '[', this.#before.get(cursor)),
        step('Next page', 'next', ']', this.#page?.next),
      ),
    ];
  }
}
