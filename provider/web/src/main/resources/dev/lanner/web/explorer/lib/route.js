// The address says what is shown, as in `#/queues/orders?tab=messages&selector=…`, so links and Back just work.

export function currentRoute() {
  const [, page, name, query] = /^#?\/?([^/?]*)\/?([^?]*)\??(.*)$/.exec(location.hash);
  return { page, name: decoded(name), query: Object.fromEntries(new URLSearchParams(query)) };
}

/** Empty values in `query` are left out. */
export function href(page, name = '', query = {}) {
  const search = new URLSearchParams(Object.entries(query).filter(([, value]) => value)).toString();
  return `#/${page}${name && `/${encodeURIComponent(name)}`}${search && `?${search}`}`;
}

/** The present address with some of its query changed. */
export function hrefWith(changes) {
  const { page, name, query } = currentRoute();
  return href(page, name, { ...query, ...changes });
}

export function go(address, { replace = false } = {}) {
  if (replace) location.replace(address);
  else location.assign(address);
}

function decoded(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text; // Typed by hand, with a bare percent sign.
  }
}
