import { call, path, request } from './http.js';

/** A body up to this size comes with its message, for a preview. Of a longer text only the start comes. */
const PREVIEW_BYTES = 512;

/** A wait is given as time left, which would go out of date on the page. */
function withDueTime(message) {
  const millis = (message.retryMillis ?? 0) + (message.delayMillisLeft ?? 0);
  return { ...message, due: millis > 0 ? Date.now() + millis : null };
}

/** `query` has a selector, a cursor and a limit. */
export async function browse(queue, query, signal) {
  const page = await call('GET', path`queues/${queue}/messages`, {
    query: { ...query, maxBodyBytes: PREVIEW_BYTES },
    signal,
  });
  return { ...page, messages: page.messages.map(withDueTime) };
}

export function describeMessage(queue, lookupId, signal) {
  return call('GET', path`queues/${queue}/messages/${lookupId}`, { query: { maxBodyBytes: 0 }, signal }).then(
    withDueTime,
  );
}

/** Gives a Blob of the first `maxBodyBytes`, or of all, and the size of the whole body. */
export async function readBody(queue, lookupId, { maxBodyBytes, signal } = {}) {
  const { headers, blob } = await request('GET', path`queues/${queue}/messages/${lookupId}/body`, {
    query: { maxBodyBytes },
    signal,
  });

  return { blob, total: Number(headers.get('Lanner-Body-Bytes') ?? blob.size) };
}

/** The same draft with the same `key` is sent only once. */
export function send(queue, draft, key) {
  return call('POST', path`queues/${queue}/messages`, { body: draft, headers: { 'Idempotency-Key': key } });
}
