// The small pieces that every page is made of. A tone is good, calm, warn or bad.

import { h } from '../lib/dom.js';
import { count } from '../lib/format.js';
import { hrefOf, parseName } from '../lib/names.js';
import { icon } from './icons.js';

/** `look` is primary, danger, quiet or small. `key` is the shortcut that presses it. An `href` makes it a link. */
export function button(label, { symbol, look, key, ...attributes } = {}) {
  return h(
    attributes.href ? 'a.button' : 'button.button',
    { type: attributes.href ? null : 'button', class: look, 'aria-keyshortcuts': key, ...attributes },
    symbol && icon(symbol),
    label,
  );
}

export function iconButton(label, symbol, attributes) {
  return button(null, { symbol, look: 'quiet square', 'aria-label': label, title: label, ...attributes });
}

export const badge = (text, tone) => h('span.badge', { class: tone }, text);

export const muted = (text) => h('span.muted', text);

/** A count in a table, where zeros should not catch the eye. */
export const figure = (number) => (number === 0 ? muted('0') : count(number));

export function queueLink(name) {
  return h('a.queue-link', { href: hrefOf(name) }, icon(parseName(name).role), h('span', name));
}

export function pageHeader({ above, title, badges, about, actions }) {
  return h(
    'header.page-header',
    h(
      'div.page-title',
      above && h('div.above', above),
      h('div.title-line', h('h1', title), badges),
      about && h('p.about', about),
    ),
    actions && h('div.actions', actions),
  );
}

export function card(title, actions, ...content) {
  return h('section.card', h('header.card-header', h('h2', title), actions && h('div.actions', actions)), content);
}

export function notice(tone, text, ...actions) {
  return h('div.notice', { class: tone }, icon(tone), h('p', text), h('div.actions', actions));
}

/** Pairs of name and value. A pair without a value is left out. */
export function facts(pairs) {
  const given = pairs.filter(([, value]) => value != null && value !== false && value !== '');
  return h(
    'dl.facts',
    given.map(([name, value]) => h('div', { 'data-key': name }, h('dt', name), h('dd', value))),
  );
}

/** Links to the parts of a page, each `{label, href, current, count}`. */
export function tabs(items) {
  return h(
    'nav.tabs',
    { 'aria-label': 'Sections' },
    items.map((tab) =>
      h(
        'a',
        { href: tab.href, 'aria-current': tab.current ? 'page' : null },
        tab.label,
        tab.count > 0 && h('span.tally', count(tab.count)),
      ),
    ),
  );
}
