import { h } from '../lib/dom.js';
import { pollNow } from '../lib/poll.js';
import { icon } from './icons.js';
import { iconButton } from './parts.js';

const SHOWN_MILLIS = 5000;
const SHOWN_MAX = 3;

/** Says what came of an action. Bad news stays until it is dismissed. */
export function toast(text, tone = 'good') {
  const area = document.getElementById('toasts');
  const dismiss = () => element.remove();
  const element = h(
    'div.toast',
    { class: tone },
    icon(tone),
    h('p', text),
    iconButton('Dismiss', 'close', { onclick: dismiss }),
  );
  area.append(element);
  if (area.children.length > SHOWN_MAX) area.firstChild.remove();
  if (tone !== 'bad') setTimeout(dismiss, SHOWN_MILLIS);
}

/** For a change that is easy to undo, and so needs no dialog. */
export async function attempt(change, done) {
  try {
    await change;
    toast(done);
  } catch (error) {
    toast(error.message, 'bad');
  }
  pollNow();
}
