// Sends notes to a queue, and steps through it with a cursor. Serve it with: lanner server --http-pages samples/web
const QUEUE = 'notes';
const queuePath = `queues/${encodeURIComponent(QUEUE)}`;
const element = (id) => document.getElementById(id);

// While there are no users, the token comes after the # of the link. It should not stay in the address bar.
let token = new URLSearchParams(location.hash.slice(1)).get('token');
history.replaceState(null, '', location.pathname);
let shown;

async function api(method, path, json) {
  const response = await fetch(`/api/${path}`, {
    method,
    headers: { 'Content-Type': 'application/json', ...(token && { Authorization: `Bearer ${token}` }) },
    body: json && JSON.stringify(json),
  });
  const answer = response.status === 204 ? {} : await response.json();
  if (!response.ok) {
    throw Object.assign(new Error(answer.message), answer);
  }
  return answer;
}

// A message is shown as text, never as HTML: anyone who may send decides what is in it.
async function showAfter(cursor) {
  const page = await api('GET', `${queuePath}/messages?limit=1${cursor ? `&cursor=${cursor}` : ''}`);
  shown = page.messages[0];
  element('shown').textContent = shown
    ? `${shown.sent}\n${shown.body ?? shown.textStart ?? `(${shown.bodyBytes} bytes)`}`
    : 'There are no more notes.';
  element('next').disabled = element('take').disabled = !shown;
}

async function start() {
  try {
    await api('GET', queuePath);
  } catch (error) {
    if (error.code !== 'QUEUE_NOT_FOUND') throw error;
    await api('POST', 'queues', { name: QUEUE });
  }
  element('login').hidden = true;
  document.querySelector('main').hidden = false;
  await showAfter();
}

async function logIn() {
  ({ token } = await api('POST', 'session', { user: element('user').value, password: element('password').value }));
  element('login').reset();
  await start();
}

async function send() {
  await api('POST', `${queuePath}/messages`, { body: element('text').value });
  element('send').reset();
  if (!shown) await showAfter();
  return 'Sent.';
}

// A receive only leases the note. If this page died before the confirmation, the note would go back to the queue.
async function take() {
  const { messages: [note] } = await api('POST', `${queuePath}/receive?waitMillis=0&id=${encodeURIComponent(shown.id)}`);
  if (note) await api('POST', `leases/${note.lease}/confirm`);
  await showAfter(shown.lookupId);
  return note ? 'Received.' : 'Someone else has that note.';
}

async function report(work) {
  try {
    element('status').textContent = await work() ?? '';
  } catch (error) {
    element('status').textContent = error.login === 'token'
      ? 'Add #token=... from the link that the server printed to this address, and load it again.'
      : error.message;
    if (error.login === 'password') element('login').hidden = false;
  }
}

function on(id, type, work) {
  element(id).addEventListener(type, (event) => {
    event.preventDefault();
    report(work);
  });
}

on('login', 'submit', logIn);
on('send', 'submit', send);
on('first', 'click', () => showAfter());
on('next', 'click', () => showAfter(shown.lookupId));
on('take', 'click', take);
report(start);
