// Calls the HTTP API, which openapi.json describes. Every failure is an ApiError with a sentence for the user.

const TOKEN = 'lanner.token';
const READ_MILLIS_MAX = 60_000;
const CHANGE_MILLIS_MAX = 300_000;

/** Fires `lost` and `found` as the server goes and comes, and `refused` when the token no longer counts. */
export const connection = new EventTarget();

class ApiError extends Error {
  constructor(status, { message, code, login }) {
    super(message);
    Object.assign(this, { status, code, login, unreachable: [0, 502, 503, 504].includes(status) });
  }
}

/** The token lasts as long as the tab, and is sent by this module alone, never by the browser as a cookie is. */
export function keepToken(token) {
  if (token) sessionStorage.setItem(TOKEN, token);
  else sessionStorage.removeItem(TOKEN);
}

/** A template tag that escapes each value as one segment of a path. */
export function path(parts, ...values) {
  // A browser takes a segment of one or two dots for a step through folders, so such a queue goes by its long name.
  const segment = (value) => encodeURIComponent(/^\.\.?$/.test(value) ? `.\\private$\\${value}` : value);
  return String.raw(parts, ...values.map(segment));
}

/** Gives the answer's `headers` and `blob`. `body` is sent as JSON, and empty values in `query` are left out. */
export async function request(method, resource, { query = {}, body, signal, headers } = {}) {
  const search = new URLSearchParams(
    Object.entries(query).filter(([, value]) => value != null && value !== ''),
  ).toString();
  const token = sessionStorage.getItem(TOKEN);
  const deadline = AbortSignal.timeout(method === 'GET' ? READ_MILLIS_MAX : CHANGE_MILLIS_MAX);
  let response, blob;
  try {
    response = await fetch(`api/${resource}${search && `?${search}`}`, {
      method,
      headers: {
        ...(token && { Authorization: `Bearer ${token}` }),
        ...(body && { 'Content-Type': 'application/json' }),
        ...headers,
      },
      body: body && JSON.stringify(body),
      signal: signal ? AbortSignal.any([signal, deadline]) : deadline,
      cache: 'no-store',
    });
    blob = await response.blob();
  } catch (cause) {
    if (signal?.aborted) throw cause;
    connection.dispatchEvent(new Event('lost'));
    const outcome = method === 'GET' ? '' : ' Whether this took effect is not known, so look before you try again.';
    throw new ApiError(0, { message: `The server does not answer.${outcome}` });
  }
  const error = response.ok ? null : await errorOf(response.status, blob);
  connection.dispatchEvent(new Event(error?.unreachable ? 'lost' : 'found'));
  if (error?.status === 401) connection.dispatchEvent(new CustomEvent('refused', { detail: error.login }));
  if (error) throw error;
  return { headers: response.headers, blob };
}

async function errorOf(status, blob) {
  const said = await blob
    .text()
    .then(JSON.parse)
    .catch(() => null);
  return new ApiError(status, { message: `The server answered with status ${status}.`, ...said });
}

/** Gives the answer's JSON, if it has any.  */
export async function call(method, resource, options) {
  const text = await (await request(method, resource, options)).blob.text();
  return text ? JSON.parse(text) : undefined;
}

/** Every page of a listing, whose items are in the field with its name. */
export async function listAll(name, query, signal) {
  const items = [];
  for (;;) {
    const page = await call('GET', name, { query: { ...query, offset: items.length, limit: 10_000 }, signal });
    items.push(...page[name]);
    if (items.length >= page.total || page[name].length === 0) return items;
  }
}

/** For a listing that is only part of a page, and that this user may not be allowed. */
export function noneIfDenied(error) {
  if (error.status === 403) return [];
  throw error;
}
