// Shows the login or the explorer, and changes from one to the other.

import { connection, keepToken } from './server/http.js';
import { resumeSession } from './server/session.js';
import { fill } from './lib/dom.js';
import { lifetimes } from './lib/lifetime.js';
import { loginPage, tokenIn } from './shell/login.js';
import { shell } from './shell/shell.js';
import { applyTheme } from './shell/theme.js';
import { closeDialogs } from './ui/dialog.js';
import { failure } from './ui/states.js';

const app = document.getElementById('app');
const nextLifetime = lifetimes(new AbortController().signal);

function showLogin(method, reason) {
  nextLifetime();
  keepToken(null);
  closeDialogs();
  document.title = 'Log in · Lanner';
  fill(app, loginPage(method, reason, start));
  app.querySelector('input').focus();
}

/** Takes the token of the server's link out of the address, so that it stays out of bookmarks and shared links. */
function takeLinkToken() {
  const token = tokenIn(location.hash);
  if (token) {
    keepToken(token);
    history.replaceState(null, '', '#/');
  }
  return Boolean(token);
}

async function start() {
  const byLink = takeLinkToken();
  const signal = nextLifetime();
  try {
    await resumeSession();
  } catch (error) {
    if (error.status === 401) showLogin(error.login, byLink && 'The token in that link is not valid here.');
    else fill(app, failure(error, start));
    return;
  }
  connection.addEventListener(
    'refused',
    ({ detail }) => showLogin(detail, 'Your session has ended. Log in to go on.'),
    { signal },
  );
  fill(app, shell(start, signal));
}

applyTheme();
addEventListener('hashchange', () => tokenIn(location.hash) && start());
start();
