// What the pages of a queue and of a topic share: the status is polled, and the address names a tab.

import { call } from '../server/http.js';
import { fill, h, patch } from '../lib/dom.js';
import { words } from '../lib/format.js';
import { lifetimes } from '../lib/lifetime.js';
import { hrefOf } from '../lib/names.js';
import { poll } from '../lib/poll.js';
import { notice, pageHeader, tabs } from '../ui/parts.js';
import { failure, loading } from '../ui/states.js';
import { resourceOf } from './actions.js';

const EVERY_MILLIS = 1000;

/**
 * `heading` renders a status. Each of `views` takes a status and a signal, and gives `{element, update}`, where `update`
 * takes the latest status and the address's query. The first is the default. `charts` may be left out.
 */
export function tabbedPage({ name, heading, charts, views }, signal) {
  const [top, tabBar, panel] = [h('div.stack', loading()), h('div'), h('div')];
  const body = h('div.stack', { hidden: true }, charts?.element, tabBar, panel);
  const names = Object.keys(views);
  const nextLifetime = lifetimes(signal);
  let status;
  let query = {};
  let shown;

  function showTab() {
    if (!status) return;
    const tab = names.includes(query.tab) ? query.tab : names[0];
    if (shown?.tab !== tab) {
      shown = { tab, view: views[tab](status, nextLifetime()) };
      fill(panel, shown.view.element);
    }
    const link = (each) => ({
      label: words(each),
      href: hrefOf(name, { tab: each }),
      current: each === tab,
      count: status[each],
    });
    patch(tabBar, tabs(names.map(link)));
    shown.view.update?.(status, query);
  }

  async function refresh() {
    try {
      status = await call('GET', resourceOf(name), { signal });
    } catch (error) {
      if (signal.aborted || (status && error.unreachable)) return;
      if (status && error.status !== 403 && error.status !== 404) {
        patch(top, heading(status), notice('warn', `These figures are out of date. ${error.message}`));
        return;
      }
      body.hidden = true;
      patch(top, pageHeader({ title: name }), h('div.card', failure(error)));
      return;
    }
    body.hidden = false;
    patch(top, heading(status));
    charts?.add(status);
    showTab();
  }

  poll(refresh, EVERY_MILLIS, signal);
  return {
    element: h('div.page', top, body),
    update(next) {
      query = next;
      showTab();
    },
  };
}
