import { call, path, request } from './http.js';

/** A long property has more digits than a number holds, so such a one is read from its text. */
function exactly(key, value, context) {
  const inexact = Number.isInteger(value) && !Number.isSafeInteger(value) && /^-?\d+$/.test(context?.source);
  return inexact ? BigInt(context.source) : value;
}

/** `query` has a selector, a cursor and a limit. The messages come without their bodies. */
export function browse(queue, query, signal) {
  return call('GET', path`queues/${queue}/messages`, { query: { ...query, maxBodyBytes: 0 }, revive: exactly, signal });
}

export function describeMessage(queue, lookupId, signal) {
  return call('GET', path`queues/${queue}/messages/${lookupId}`, {
    query: { maxBodyBytes: 0 },
    revive: exactly,
    signal,
  });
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
