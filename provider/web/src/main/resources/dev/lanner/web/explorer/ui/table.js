import { h } from '../lib/dom.js';
import { count } from '../lib/format.js';

const ROWS_MAX = 500;

/**
 * A column is `[heading, cell, classes]`, where `cell` makes a row's content, and the classes are `number`, `wide`
 * (takes the spare room), `end` (for buttons) or `minor` (left out where it is narrow).
 */
export function table(columns, rows, keyOf, attributesOf = () => ({})) {
  const heading = ([title, , classes = '']) =>
    h('th', { scope: 'col', class: classes }, classes.includes('end') ? h('span.unseen', title) : title);
  const line = (row) =>
    h(
      'tr',
      { 'data-key': keyOf(row), ...attributesOf(row) },
      columns.map(([, cell, classes]) => h('td', { class: classes }, cell(row))),
    );
  return h(
    'div.table-frame',
    h('table', h('thead', h('tr', columns.map(heading))), h('tbody', rows.slice(0, ROWS_MAX).map(line))),
    rows.length > ROWS_MAX && h('p.card-note', `These are the first ${ROWS_MAX} of ${count(rows.length)}.`),
  );
}
