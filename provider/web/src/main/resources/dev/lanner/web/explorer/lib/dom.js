// Builds and updates the page. Strings only ever become text nodes, so nothing that a user wrote can become markup.

const PROPERTIES = ['value', 'checked', 'indeterminate'];
const HANDLERS = Symbol('names of the handlers');

/** `h('a.button.quiet', {href, onclick}, 'Text')`. Null and false, as attributes or children, are left out. */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split('.');
  const element = document.createElement(tag);
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  element.append(...nodesOf(rest));
  element[HANDLERS] = [];
  for (const [name, value] of Object.entries(attributes)) {
    if (value == null) continue;
    if (name === 'class') {
      if (value) classes.push(value);
    } else if (name.startsWith('on')) {
      element[name] = value;
      element[HANDLERS].push(name);
    } else if (PROPERTIES.includes(name)) {
      element[name] = value;
    } else if (name.startsWith('aria-')) {
      element.setAttribute(name, value);
    } else if (value !== false) {
      element.setAttribute(name, value === true ? '' : value);
    }
  }
  if (classes.length > 0) element.className = classes.join(' ');
  return element;
}

/** Replaces the children, for parts that hold state of their own, such as forms and charts. */
export function fill(parent, ...children) {
  parent.replaceChildren(...nodesOf(children));
}

/**
 * Makes the children look like these new nodes, and touches only what differs, so that focus, selected text and
 * scrolling survive a refresh. Nodes are paired by `data-key`, or else by position. A handler may end up on the old
 * node, so it must reach its element through the event.
 */
export function patch(parent, ...children) {
  const focused = document.activeElement;
  patchChildren(parent, nodesOf(children));
  if (focused !== document.activeElement && focused?.isConnected) focused.focus({ preventScroll: true });
}

let lastId = 0;

export function uniqueId() {
  return `id-${++lastId}`;
}

function nodesOf(children) {
  return children
    .flat(Infinity)
    .filter((child) => child != null && child !== false && child !== '')
    .map((child) => (child instanceof Node ? child : document.createTextNode(String(child))));
}

function patchChildren(parent, wanted) {
  const old = byKey(parent.childNodes);
  const result = [...byKey(wanted)].map(([key, node]) => {
    const kept = old.get(key);
    old.delete(key);
    return kept ? patchNode(kept, node) : node;
  });
  old.forEach((node) => node.remove());
  let next = parent.firstChild;
  for (const node of result) {
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
  }
}

function byKey(nodes) {
  const seen = new Map();
  return new Map(
    Array.from(nodes, (node) => {
      const kind = `${node.nodeName} ${node.dataset?.key ?? ''}`;
      seen.set(kind, (seen.get(kind) ?? 0) + 1);
      return [`${seen.get(kind)} ${kind}`, node];
    }),
  );
}

function patchNode(node, wanted) {
  if (node.nodeType === Node.TEXT_NODE) {
    if (node.data !== wanted.data) node.data = wanted.data;
    return node;
  }
  for (const name of node.getAttributeNames()) {
    if (!wanted.hasAttribute(name)) node.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  }
  for (const name of [...(node[HANDLERS] ?? []), ...(wanted[HANDLERS] ?? [])]) node[name] = wanted[name];
  node[HANDLERS] = wanted[HANDLERS];
  if (node.type === 'checkbox') Object.assign(node, { checked: wanted.checked, indeterminate: wanted.indeterminate });
  patchChildren(node, [...wanted.childNodes]);
  return node;
}
