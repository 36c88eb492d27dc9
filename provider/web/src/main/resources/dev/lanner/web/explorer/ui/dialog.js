// The browser's own modal dialog traps focus, closes on Escape and gives focus back.

import { fill, h, uniqueId } from '../lib/dom.js';
import { pollNow } from '../lib/poll.js';
import { form } from './form.js';
import { button } from './parts.js';
import { toast } from './toast.js';

/** Gives `{element, show, close}`. `show` replaces the title and the content. */
export function openDialog(title, content, look) {
  const id = uniqueId();
  const element = h('dialog', { class: look, 'aria-labelledby': id });
  const show = (heading, ...parts) => fill(element, h('h2', { id }, heading), parts);
  element.onclose = () => {
    element.remove();
    // What had the focus may have been deleted meanwhile.
    if (document.activeElement === document.body) document.querySelector('main')?.focus({ preventScroll: true });
  };
  show(title, content);
  document.body.append(element);
  element.showModal();
  return { element, show, close: () => element.close() };
}

export function closeDialogs() {
  document.querySelectorAll('dialog').forEach((dialog) => dialog.close());
}

export function closeButton(label, attributes) {
  return button(label, { onclick: (event) => event.currentTarget.closest('dialog').close(), ...attributes });
}

/** Cancel and a button that submits. If that one destroys something, the focus starts on Cancel. */
export function decision(verb, danger) {
  return [
    closeButton('Cancel', { autofocus: danger }),
    button(verb, { type: 'submit', look: danger ? 'danger' : 'primary' }),
  ];
}

/** Asks before `submit` makes a change. What that returns is said afterwards. */
export function ask({ title, content, verb, danger = false, look, submit }) {
  const body = form(content, decision(verb, danger), async () => {
    try {
      toast(await submit());
      dialog.close();
    } catch (error) {
      if (dialog.element.open) throw error;
      toast(error.message, 'bad');
    } finally {
      pollNow();
    }
  });
  const dialog = openDialog(title, body, look);
}
