// Follows a job of bulk work to its end. The job runs on the server, and goes on if the dialog or the tab is closed.

import { call, path } from '../server/http.js';
import { h, patch } from '../lib/dom.js';
import { count, plural } from '../lib/format.js';
import { pollNow } from '../lib/poll.js';
import { closeButton } from '../ui/dialog.js';
import { button, notice } from '../ui/parts.js';
import { toast } from '../ui/toast.js';

const WAIT_MILLIS = 400;
const WAIT_MILLIS_UNSEEN = 5000;

const WORDS = { retry: ['Retrying', 'Retried'], move: ['Moving', 'Moved'], delete: ['Deleting', 'Deleted'] };

/** Fires `ended`, with the name of the queue, after each job that this tab started. */
export const bulkWork = new EventTarget();

export const jobTitle = ({ action, queue, to }) => `${WORDS[action][0]} messages from ${queue}${to ? ` to ${to}` : ''}`;

export function jobProgress(job, total = job.total) {
  const handled = job.done + job.skipped;
  return h(
    'div.progress',
    h('progress', {
      'aria-label': 'Progress',

      ...(total > 0 && { max: Math.max(total, handled), value: handled }),
    }),
    h('span', total > 0 ? `${count(handled)} of ${count(Math.max(total, handled))}` : `${count(handled)} so far`),
  );
}

export function stopButton(job, look) {
  const stop = () => call('POST', path`jobs/${job.id}/cancel`).then(pollNow, (error) => toast(error.message, 'bad'));
  return button('Stop', { look, onclick: stop });
}

function outcomeOf({ action, state, done, skipped, reasons = [], error }) {
  const sentences = [
    `${WORDS[action][1]} ${plural(done, 'message')}.`,
    ...reasons.map(({ reason, messages }) => `Skipped ${count(messages)}: ${reason}`),
    state === 'cancelled' && 'It was stopped, and the rest are where they were.',
    state === 'failed' && `Then it failed: ${error.message}`,
  ];
  return [
    sentences.filter(Boolean).join('\n'),
    state === 'failed' ? 'bad' : state === 'done' && skipped === 0 ? 'good' : 'warn',
  ];
}

async function runToEnd(job, total, dialog) {
  if (job.state !== 'running') return job;
  const progress = h('div.form-body');
  const stop = stopButton(job);
  dialog.show(
    jobTitle(job),
    progress,
    h('footer.actions', closeButton('Go on in the background', { look: 'quiet' }), stop),
  );
  stop.focus();
  let now = job;
  while (now.state === 'running') {
    patch(progress, jobProgress(now, now.total ?? total));
    const waitMillis = dialog.element.open && !document.hidden ? WAIT_MILLIS : WAIT_MILLIS_UNSEEN;
    now = await call('GET', path`jobs/${job.id}`, { query: { waitMillis } });
  }
  return now;
}

export async function followJob(job, total, dialog) {
  const [text, tone] = await runToEnd(job, total, dialog).then(outcomeOf, (error) => [
    `${error.message} The work may still be going on. Each message is either done or where it was.`,
    'bad',
  ]);
  if (tone === 'good' || !dialog.element.open) {
    dialog.close();
    toast(text, tone);
  } else {
    const close = closeButton('Close');
    dialog.show(jobTitle(job), h('div.form-body', { role: 'alert' }, notice(tone, text)), h('footer.actions', close));
    close.focus();
  }
  bulkWork.dispatchEvent(new CustomEvent('ended', { detail: job.queue }));
  pollNow();
}
