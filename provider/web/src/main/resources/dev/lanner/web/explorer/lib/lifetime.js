/** Gives a function that ends the lifetime that it last began, and begins another. All of them end with `parent`. */
export function lifetimes(parent) {
  let current;
  parent.addEventListener('abort', () => current?.abort());
  return () => {
    current?.abort();
    current = new AbortController();
    if (parent.aborted) current.abort();
    return current.signal;
  };
}
