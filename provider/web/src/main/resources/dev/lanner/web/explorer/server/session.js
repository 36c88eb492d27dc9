import { call, keepToken } from './http.js';

/** Who is logged in. `user` is null while the queue manager has no users. */
export const session = { user: null, administrator: false };

export async function resumeSession() {
  const { user = null, administrator } = await call('GET', 'session');
  Object.assign(session, { user, administrator });
}

export async function logIn(user, password) {
  keepToken((await call('POST', 'session', { body: { user, password } })).token);
}

export async function logOut() {
  try {
    if (session.user) await call('DELETE', 'session');
  } finally {
    keepToken(null);
  }
}
