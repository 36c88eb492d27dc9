// Depth, rate and age over the last minutes. The server keeps no history, so these are the readings of this tab.

import { h } from '../lib/dom.js';
import { briefCount, count, duration, rate } from '../lib/format.js';
import { chart } from '../ui/chart.js';

const KEPT_SECONDS = 600;
const HISTORIES_MAX = 20;
const GAP_SECONDS = 10;
/** A rate is the mean over this long, so that one slow reading does not make a spike. */
const RATE_SECONDS = 3;

const COUNT_STEPS = Array.from({ length: 10 }, (_, power) => [2, 4, 6, 10].map((digit) => digit * 10 ** power)).flat();
const AGE_STEPS = [2, 10, 30, 120, 240, 600, 1800, 7200, 14_400, 43_200, 172_800, 864_000, 5_184_000].map(
  (seconds) => seconds * 1000,
);

const histories = new Map();

function historyOf(key) {
  const history = histories.get(key) ?? [];
  histories.delete(key);
  histories.set(key, history);
  if (histories.size > HISTORIES_MAX) histories.delete(histories.keys().next().value);
  return history;
}

function record(history, { messages, arrivals, departures, oldestAgeMillis }) {
  const time = Date.now() / 1000;
  const last = history.at(-1);
  // After a rest or a restart the line breaks, since nothing is known of the time between.
  if (last && (time - last.time > GAP_SECONDS || arrivals < last.arrivals)) history.push({ time: last.time + 0.001 });
  const run = history.slice(history.findLastIndex((reading) => reading.arrivals === undefined) + 1);
  const base = run.findLast((reading) => time - reading.time >= RATE_SECONDS) ?? run[0];
  const perSecond = (now, then) => (now - then) / (time - base.time);
  const rates = base &&
    time - base.time > 0.5 && { in: perSecond(arrivals, base.arrivals), out: perSecond(departures, base.departures) };
  history.push({ time, messages, arrivals, departures, age: messages === 0 ? 0 : oldestAgeMillis, ...rates });
  while (time - history[0].time > KEPT_SECONDS) history.shift();
}

/** `add` takes a reading of the queue or machine that `key` stands for. */
export function trafficCharts(key, signal) {
  const history = historyOf(key);
  const column = (field) => history.map((reading) => reading[field] ?? null);
  const counts = { formatAxis: briefCount, steps: COUNT_STEPS };
  const depth = chart({ title: 'Depth', series: [{ colour: 'blue' }], format: count, ...counts }, signal);
  const flow = chart(
    {
      title: 'Messages a second',
      series: [
        { label: 'in', colour: 'blue' },
        { label: 'out', colour: 'green' },
      ],
      format: rate,
      ...counts,
    },
    signal,
  );
  const age = chart(
    {
      title: 'Oldest message',
      series: [{ colour: 'amber' }],
      format: duration,
      formatAxis: duration,
      steps: AGE_STEPS,
    },
    signal,
  );
  return {
    element: h('div.charts', depth.element, flow.element, age.element),
    add(reading) {
      record(history, reading);
      const times = column('time');
      depth.show(times, column('messages'));
      flow.show(times, column('in'), column('out'));
      age.show(times, column('age'));
    },
  };
}
