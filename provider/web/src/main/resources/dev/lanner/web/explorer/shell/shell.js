// The frame around every page: the side bar, the notice of a lost connection, and the change from page to page.

import { pollCatalog, watchCatalog } from '../server/catalog.js';
import { connection } from '../server/http.js';
import { logOut, session } from '../server/session.js';
import { fill, h, patch } from '../lib/dom.js';
import { clock } from '../lib/format.js';
import { lifetimes } from '../lib/lifetime.js';
import { pollNow } from '../lib/poll.js';
import { currentRoute, href } from '../lib/route.js';
import { machinePage } from '../pages/machine.js';
import { overviewPage } from '../pages/overview.js';
import { peersPage } from '../pages/peers.js';
import { rightsPage } from '../pages/rights.js';
import { topicPage } from '../pages/topic.js';
import { transactionsPage } from '../pages/transactions.js';
import { triggersPage } from '../pages/triggers.js';
import { createDialog } from '../queue/actions.js';
import { queuePage } from '../queue/page.js';
import { closeDialogs } from '../ui/dialog.js';
import { icon } from '../ui/icons.js';
import { button, iconButton, notice } from '../ui/parts.js';
import { empty } from '../ui/states.js';
import { listenForShortcuts, showShortcuts } from './shortcuts.js';
import { switchTheme } from './theme.js';
import { Tree } from './tree.js';

/** A page takes the name in the address and a signal for its end. It gives `{element, update}`, and `update` takes the query. */
const PAGES = new Map([
  ['', { open: overviewPage, title: 'Overview', symbol: 'overview' }],
  ['transactions', { open: transactionsPage, title: 'Transactions', symbol: 'transactions' }],
  ['peers', { open: peersPage, title: 'Peers', symbol: 'peers' }],
  ['triggers', { open: triggersPage, title: 'Triggers', symbol: 'triggers' }],
  ['rights', { open: rightsPage, title: 'Rights', symbol: 'rights' }],
  ['machine', { open: machinePage, title: 'Queue manager', symbol: 'settings' }],
  ['queues', { open: queuePage }],
  ['topics', { open: topicPage }],
]);

const NO_PAGE = {
  title: 'Not found',
  open: () => ({
    element: empty('search', 'There is no such page', null, button('Go to the overview', { href: href('') })),
  }),
};

export function shell(loggedOut, signal) {
  pollCatalog(signal);
  listenForShortcuts(signal);
  const tree = new Tree(signal);
  const places = h('nav.places', { 'aria-label': 'Pages' });
  const main = h('main', { tabindex: -1 });
  const side = h(
    'aside.side',
    { id: 'side' },
    brand(signal),
    places,
    h(
      'div.side-tools',
      tree.search,
      iconButton('New queue or topic', 'add', { key: 'n', onclick: () => createDialog() }),
    ),
    tree.element,
    account(loggedOut),
  );
  const menu = iconButton('Menu', 'menu', {
    'aria-controls': 'side',
    onclick: () => showSide(menu.ariaExpanded !== 'true'),
  });
  const element = h(
    'div.shell',
    button('Skip to the page', { look: 'skip', onclick: () => main.focus() }),
    h('div.top-bar', menu, brand(signal)),
    side,
    h('div.stage', { onclick: () => showSide(false) }, connectionNotice(signal), main),
  );

  /** In a narrow window the side bar is a drawer. */
  function showSide(shown) {
    menu.ariaExpanded = String(shown);
    side.classList.toggle('drawn', shown);
  }

  const nextLifetime = lifetimes(signal);
  let shown;
  function route() {
    const { page, name, query } = currentRoute();
    const known = PAGES.get(page);
    const { open, title } = known && (known.title || name) ? known : NO_PAGE;
    if (shown?.page !== page || shown.name !== name) {
      closeDialogs();
      const focusWasOnPage = main.contains(document.activeElement);
      shown = { page, name, view: open(name, nextLifetime()) };
      fill(main, shown.view.element);
      main.scrollTop = 0;
      if (focusWasOnPage) main.focus();
      document.title = `${title ?? name} · Lanner`;
      patch(places, placeLinks(page));
      tree.select(title ? undefined : name);
    }
    showSide(false);
    shown.view.update?.(query);
  }

  addEventListener('hashchange', route, { signal });
  document.addEventListener('shortcut', ({ detail }) => showSide(side.contains(detail)), { signal });
  route();
  return element;
}

function placeLinks(current) {
  return [...PAGES]
    .filter(([, { symbol }]) => symbol)
    .map(([page, { title, symbol }]) =>
      h('a', { href: href(page), 'aria-current': page === current ? 'page' : null }, icon(symbol), title),
    );
}

function brand(signal) {
  const machine = h('span.machine-name');
  watchCatalog(({ catalog }) => patch(machine, catalog?.machine.name), signal);
  return h(
    'a.brand',
    { href: href('') },
    h('img', { src: 'logo.svg', alt: '', width: 24, height: 24 }),
    h('strong', 'Lanner'),
    machine,
  );
}

function account(loggedOut) {
  return h(
    'footer.account',
    icon('user'),
    h('span.user', session.user ?? 'Logged in by link'),
    iconButton('Switch between light and dark', 'theme', { onclick: switchTheme }),
    iconButton('Keyboard shortcuts', 'keyboard', { key: '?', onclick: showShortcuts }),
    iconButton('Log out', 'leave', { onclick: () => logOut().then(loggedOut, loggedOut) }),
  );
}

function connectionNotice(signal) {
  const element = h('div.connection', { role: 'alert' });
  const show = () => {
    if (element.hasChildNodes()) return;
    const text = `The connection was lost at ${clock(Date.now())}, so what you see may be out of date. Trying again…`;
    fill(element, notice('bad', text, button('Try now', { look: 'small', onclick: pollNow })));
  };
  connection.addEventListener('lost', show, { signal });
  connection.addEventListener('found', () => fill(element), { signal });
  return element;
}
