// What stands in for content that is not there: not yet, not at all, or not for this user.

import { h, patch } from '../lib/dom.js';
import { poll, pollNow } from '../lib/poll.js';
import { icon } from './icons.js';
import { button } from './parts.js';

export const loading = (text) =>
  h('div.state.loading', { role: 'status', 'data-key': 'loading' }, h('span.spinner'), text || 'Loading…');

export function empty(symbol, title, text, action) {
  return h(
    'div.state',
    { 'data-key': 'state' },
    h('span.emblem', icon(symbol)),
    h('h2', title),
    text && h('p', text),
    action,
  );
}

export function failure(error, retry = pollNow) {
  if (error.status === 403) return empty('lock', 'You do not have the right to see this', error.message);
  if (error.status === 404) return empty('search', 'Not found', error.message);
  return empty('bad', 'This could not be loaded', error.message, button('Try again', { onclick: retry }));
}

/** An element that keeps showing `render(await load(signal))`. While the server is out of reach, it keeps what it has. */
export function live(load, render, signal, everyMillis = 2000) {
  const element = h('div.stack', loading());
  let shown = false;
  poll(
    () =>
      load(signal).then(
        (value) => {
          shown = true;
          patch(element, render(value));
        },
        (error) => {
          if (!(shown && error.unreachable)) patch(element, h('div.card', failure(error)));
        },
      ),
    everyMillis,
    signal,
  );
  return element;
}
