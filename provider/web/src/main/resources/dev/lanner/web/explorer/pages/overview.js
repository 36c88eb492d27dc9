// The first page. It leads to whatever is stuck.

import { watchCatalog } from '../server/catalog.js';
import { call, listAll, noneIfDenied } from '../server/http.js';
import { session } from '../server/session.js';
import { h, patch } from '../lib/dom.js';
import { count, duration, plural, size } from '../lib/format.js';
import { isOrdinary } from '../lib/names.js';
import { poll } from '../lib/poll.js';
import { jobProgress, jobTitle, stopButton } from '../message/job.js';
import { createDialog } from '../queue/actions.js';
import { trafficCharts } from '../queue/charts.js';
import { icon } from '../ui/icons.js';
import { badge, button, card, figure, muted, pageHeader, queueLink } from '../ui/parts.js';
import { empty, failure, loading } from '../ui/states.js';
import { table } from '../ui/table.js';
import { troublesOf } from './troubles.js';

const TROUBLES_SHOWN = 50;
const DEEPEST_SHOWN = 10;
const MEMBER_TONES = { leader: 'good', follower: 'calm', joining: 'warn', unreachable: 'bad' };

export function overviewPage(name, signal) {
  const [top, cards] = [h('div'), h('div.stack')];
  const charts = trafficCharts('', signal);
  let listed = {};
  let others = { transactions: [], peers: [], triggers: [], jobs: [] };

  function draw() {
    const { catalog, error } = listed;
    patch(top, header(catalog?.machine));
    if (!catalog) return patch(cards, h('div.card', error ? failure(error) : loading()));
    patch(
      cards,
      jobsCard(others.jobs),
      troublesCard(troublesOf({ ...catalog, ...others })),
      clusterCard(catalog.machine.cluster),
      deepestCard(catalog.queues),
    );
  }

  async function readLoad() {
    const machine = await call('GET', 'machine', { signal });
    charts.element.hidden = machine.messages === undefined;
    const ages = listed.catalog?.queues
      .filter((queue) => isOrdinary(queue.name))
      .map((queue) => queue.oldestAgeMillis ?? 0);
    if (!charts.element.hidden) charts.add({ ...machine, oldestAgeMillis: ages?.reduce((a, b) => Math.max(a, b), 0) });
  }

  async function readOthers() {
    const [transactions, peers, { triggers }, { jobs }] = await Promise.all([
      listAll('transactions', {}, signal).catch(noneIfDenied),
      session.administrator ? listAll('peers', {}, signal) : [],
      session.administrator ? call('GET', 'triggers', { signal }) : { triggers: [] },
      call('GET', 'jobs', { signal }),
    ]);
    others = { transactions, peers, triggers, jobs };
  }

  function noteFailure(error) {
    others.error = error.unreachable ? null : error;
  }

  watchCatalog((latest) => {
    listed = latest;
    draw();
  }, signal);
  poll(() => readLoad().catch(() => {}), 1000, signal); // The charts show a gap.
  poll(() => readOthers().catch(noteFailure).then(draw), 2000, signal);
  return { element: h('div.page', top, charts.element, cards) };
}

function header(machine) {
  const figures = machine?.messages !== undefined && [
    `Up ${duration(machine.uptimeMillis)}`,
    plural(machine.connections, 'connection'),
    plural(machine.consumers, 'consumer'),
    size(machine.bytes) + (machine.quotaBytes == null ? ' stored' : ` of ${size(machine.quotaBytes)}`),
  ];
  return pageHeader({
    above: machine ? `Queue manager ${machine.name}` : 'Queue manager',
    title: 'Overview',
    about: (figures || []).map((part) => h('span', part)),
    actions: button('New queue', { symbol: 'add', onclick: createDialog }),
  });
}

function jobsCard(jobs) {
  const running = jobs.filter((job) => job.state === 'running');
  const columns = [
    ['Work', jobTitle],
    ['Progress', (job) => jobProgress(job), 'wide'],
    ['Stop', (job) => stopButton(job, 'small'), 'end'],
  ];
  return h(
    'div',
    { hidden: running.length === 0 },
    card(
      'Running now',
      null,
      table(columns, running, (job) => job.id),
    ),
  );
}

function troublesCard(troubles) {
  const line = ({ key, tone, subject, text, action }) =>
    h(
      'li',
      { class: tone, 'data-key': key },
      h('span.emblem', icon(tone)),
      h('div', subject(), h('p', text)),
      action?.(),
    );
  const more = troubles.length - TROUBLES_SHOWN;
  return card(
    ['Needs attention', troubles.length > 0 && badge(count(troubles.length), troubles[0].tone)],
    null,
    troubles.length > 0
      ? h('ul.troubles', troubles.slice(0, TROUBLES_SHOWN).map(line))
      : empty(
          'good',
          'Nothing is stuck',
          'No queue that you can see is held up, or has poison messages or dead letters.',
        ),
    more > 0 && h('p.card-note', `And ${count(more)} more with fewer messages. The tree marks each of those queues.`),
  );
}

function clusterCard(members = []) {
  const columns = [
    ['Member', (member) => member.name],
    ['State', (member) => badge(member.state, MEMBER_TONES[member.state])],
    ['Address', (member) => muted(member.address), 'wide clipped'],
    ['Batches behind', (member) => figure(member.lag), 'number'],
  ];
  return (
    members.length > 0 &&
    card(
      'Cluster',
      null,
      table(columns, members, (member) => member.name),
    )
  );
}

function deepestCard(queues) {
  const deepest = queues
    .filter((queue) => isOrdinary(queue.name))
    .sort((a, b) => b.messages - a.messages)
    .slice(0, DEEPEST_SHOWN);
  const columns = [
    ['Queue', (queue) => queueLink(queue.name)],
    ['Label', (queue) => muted(queue.label), 'wide clipped'],
    ['Messages', (queue) => figure(queue.messages), 'number'],
    ['Oldest', (queue) => queue.oldestAgeMillis != null && duration(queue.oldestAgeMillis), 'number'],
    ['Poisoned', (queue) => figure(queue.poisoned), 'number minor'],
    ['Consumers', (queue) => figure(queue.consumers), 'number minor'],
  ];
  const none = session.administrator
    ? empty(
        'private',
        'There are no queues yet',
        'Create one, and send it a message.',
        button('Create a queue', { look: 'primary', onclick: createDialog }),
      )
    : empty('lock', 'You have no right on any queue', 'An administrator can grant you rights.');
  return card('Deepest queues', null, deepest.length > 0 ? table(columns, deepest, (queue) => queue.name) : none);
}
