// One listing of everything, polled for the tree and the overview together.

import { isOrdinary } from '../lib/names.js';
import { poll } from '../lib/poll.js';
import { call, listAll, noneIfDenied } from './http.js';

const EVERY_MILLIS = 3000;
const SUGGESTIONS_MAX = 30;
const FIELDS = 'name,label,messages,poisoned,subqueues,journal,journalMessages,consumers,paused,holdUp,oldestAgeMillis';

const changes = new EventTarget();
let latest = {};

export function pollCatalog(signal) {
  latest = {};
  async function refresh() {
    try {
      const [machine, queues, topics, outgoing] = await Promise.all([
        call('GET', 'machine', { signal }),
        listAll('queues', { fields: FIELDS }, signal),
        listAll('topics', {}, signal),
        listAll('outgoing', {}, signal).catch(noneIfDenied),
      ]);
      latest = { catalog: { machine, queues, topics, outgoing } };
    } catch (error) {
      if (signal.aborted) return;
      latest = { catalog: latest.catalog, error };
    }
    changes.dispatchEvent(new Event('change'));
  }
  poll(refresh, EVERY_MILLIS, signal);
}

/** Calls `listener` now and after each poll, with the last `catalog` that came and the last poll's `error`. */
export function watchCatalog(listener, signal) {
  changes.addEventListener('change', () => listener(latest), { signal });
  listener(latest);
}

export function suggestQueues(typed) {
  const wanted = typed.toLowerCase();
  const names = (latest.catalog?.queues ?? []).map((queue) => queue.name);
  return names.filter((name) => name.toLowerCase().includes(wanted) && isOrdinary(name)).slice(0, SUGGESTIONS_MAX);
}
