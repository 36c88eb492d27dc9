// A control names its own key in aria-keyshortcuts, so a key works exactly where its control is on the page.

import { h } from '../lib/dom.js';
import { go, href } from '../lib/route.js';
import { closeButton, openDialog } from '../ui/dialog.js';
import { checkField } from '../ui/form.js';

const OFF = 'lanner.shortcutsOff';
const PLACES = { o: '', t: 'transactions', p: 'peers' };

const HELP = {
  Anywhere: [
    ['/', 'Find a queue'],
    ['g o', 'Go to the overview'],
    ['g t', 'Go to transactions'],
    ['g p', 'Go to peers'],
    ['n', 'New queue or topic'],
    ['?', 'Show this sheet'],
  ],
  'In the tree': [
    ['↑ ↓', 'Move'],
    ['← →', 'Fold and unfold'],
    ['Enter', 'Open'],
  ],
  'In a queue': [
    ['s', 'Send a message'],
    ['f', 'Edit the selector'],
    ['l', 'Go to the list of messages'],
    ['[ ]', 'Previous and next page'],
    ['r m d', 'Retry, move or delete'],
  ],
  'In the list of messages': [
    ['↑ ↓', 'Move'],
    ['Space', 'Select'],
    ['Enter', 'Open'],
    ['Esc', 'Close the message'],
  ],
};

export function showShortcuts() {
  const line = ([keys, meaning]) =>
    h(
      'div',
      h('dt', meaning),
      h(
        'dd',
        keys.split(' ').map((key) => h('kbd', key)),
      ),
    );
  const enabled = checkField('enabled', 'Use single-key shortcuts', { value: !localStorage.getItem(OFF) });
  enabled.control.onchange = () => localStorage.setItem(OFF, enabled.read() ? '' : 'off');
  const groups = Object.entries(HELP).map(([title, lines]) => h('section', h('h3', title), h('dl', lines.map(line))));
  openDialog(
    'Keyboard shortcuts',
    [
      h('div.form-body.shortcuts', groups),
      h('footer.actions', enabled.element, closeButton('Close', { autofocus: true })),
    ],
    'wide',
  );
}

export function listenForShortcuts(signal) {
  let previous;
  function press(event) {
    const typing = event.target.matches('input:not([type=checkbox]), textarea, select');
    const letter = event.key.length === 1;
    // AltGr, which many keyboards need for brackets, counts as Control and Alt together.
    if (typing || event.metaKey || event.ctrlKey !== event.altKey || document.querySelector('dialog')) return;
    if (letter && localStorage.getItem(OFF)) return;
    const going = previous === 'g';
    previous = event.key;
    if (going && Object.hasOwn(PLACES, event.key)) return go(href(PLACES[event.key]));
    const controls = [...document.querySelectorAll('[aria-keyshortcuts]')];
    const control = controls.find((each) => each.ariaKeyShortcuts === event.key);
    if (!control) return;
    event.preventDefault();
    document.dispatchEvent(new CustomEvent('shortcut', { detail: control }));
    control.focus();
    if (control.matches('.button')) control.click();
    else control.select?.();
  }
  document.addEventListener('keydown', press, { signal });
}
