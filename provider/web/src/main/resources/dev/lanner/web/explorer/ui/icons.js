// Line drawings on a grid of 16. Each role of a queue has one under its own name.

const RING = 'M8 1.75a6.25 6.25 0 1 0 0 12.5a6.25 6.25 0 0 0 0-12.5';
const TRAY = 'M2 9l1.8-5.5h8.4L14 9v3.5H2zM2 9h3.5l.8 1.5h3.4l.8-1.5H14';
const WARNING = 'M8 2.2l6.3 11H1.7zM8 6.5v3M8 11.4v.1';

const PATHS = {
  private: TRAY,
  public: `${RING}M2 8h12M8 1.75c-3.3 3.5-3.3 9 0 12.5c3.3-3.5 3.3-9 0-12.5`,
  outgoing: 'M7 3H2.5v10.5H13V9M9.5 2.5h4v4M13.5 2.5L7.5 8.5',
  topic:
    'M8 7.2a.8.8 0 1 0 0 1.6a.8.8 0 0 0 0-1.6M5.2 5.2a4 4 0 0 0 0 5.6M10.8 5.2a4 4 0 0 1 0 5.6M3 3.2a7 7 0 0 0 0 9.6M13 3.2a7 7 0 0 1 0 9.6',
  subscription: 'M3 12.9v.1M3 8a5 5 0 0 1 5 5M3 3.5a9.5 9.5 0 0 1 9.5 9.5',
  poison: WARNING,
  subqueue: 'M3.5 3v6.5H13M10 6.5l3 3l-3 3',
  journal: 'M3.5 2h9v12h-9zM6 5.5h4M6 8h4M6 10.5h2',
  dead: 'M14 7.5v-4H2v9h6.5M2 4l6 4.5L14 4M11 10.5l3 3M14 10.5l-3 3',
  trace: 'M1.5 8.5h3l2-5l3 9l2-4h3',
  overview: 'M2.5 2.5h4.5v6H2.5zM9.5 2.5h4v3.2h-4zM9.5 8.2h4v5.3h-4zM2.5 11h4.5v2.5H2.5z',
  transactions: 'M2.5 5.2h11L11 2.7M13.5 10.8h-11L5 13.3',
  peers: 'M6 2h4v3.5H6zM1.5 10.5h4V14h-4zM10.5 10.5h4V14h-4zM8 5.5V8M3.5 10.5V8h9v2.5',
  triggers: 'M9 1.5L3 9h4.5L7 14.5L13 7H8.5z',
  rights: 'M8 1.8l5 1.9V8c0 3-2 5-5 6.2C5 13 3 11 3 8V3.7zM6 8l1.5 1.5l2.7-3',
  settings:
    'M2 4.5h7M12 4.5h2M2 11.5h2M7 11.5h7M10.5 3a1.5 1.5 0 1 0 0 3a1.5 1.5 0 0 0 0-3M5.5 10a1.5 1.5 0 1 0 0 3a1.5 1.5 0 0 0 0-3',
  good: `${RING}M5.4 8.2l1.8 1.8l3.4-3.8`,
  calm: `${RING}M8 7.5V11M8 5.1v.1`,
  warn: WARNING,
  bad: `${RING}M8 4.8v3.7M8 10.9v.1`,
  send: 'M14 2L2 6.5l5 2.5l2.5 5zM14 2L7 9',
  retry: 'M2.7 6.5A5.5 5.5 0 1 1 3 10.3M2.5 2.8v3.9h3.9',
  refresh: 'M13.3 6.5A5.5 5.5 0 1 0 13 10.3M13.5 2.8v3.9H9.6',
  move: 'M2 8h8.5M7.5 5l3 3l-3 3M13.5 3v10',
  delete: 'M2.5 4.2h11M6 4V2.2h4V4M4 4.5l.6 9.3h6.8l.6-9.3M6.8 7v4.2M9.2 7v4.2',
  purge: 'M6 13.5h8M6 13.5L2.2 9.7l7.3-7.2l4.3 4.3l-6.7 6.7M5.5 6.5l4.2 4.2',
  pause: 'M5.5 3v10M10.5 3v10',
  resume: 'M4.5 2.8v10.4L13 8z',
  add: 'M8 3v10M3 8h10',
  close: 'M4 4l8 8M12 4l-8 8',
  search: 'M7 2.5a4.5 4.5 0 1 0 0 9a4.5 4.5 0 0 0 0-9M10.4 10.4l3.3 3.3',
  next: 'M6 3.5L10.5 8L6 12.5',
  previous: 'M10 3.5L5.5 8l4.5 4.5',
  first: 'M12 3.5L7.5 8l4.5 4.5M4 3.5v9',
  download: 'M8 2v8M5 7.2l3 3l3-3M2.5 11v2.5h11V11',
  menu: 'M2.5 4h11M2.5 8h11M2.5 12h11',
  theme: `${RING}M8 2v12M8 5l3.5-2M8 8.2l5.4-3.1M8 11.4l6-3.5`,
  keyboard: 'M1.5 4h13v8.5h-13zM4.3 6.7h.1M6.7 6.7h.1M9.2 6.7h.1M11.6 6.7h.1M5.5 9.9h5',
  leave: 'M6.5 2.5H3v11h3.5M6.5 8H14M11.2 5.2L14 8l-2.8 2.8',
  lock: 'M3.5 7h9v6.5h-9zM5.5 7V4.8a2.5 2.5 0 0 1 5 0V7',
  user: 'M8 2.2a2.7 2.7 0 1 0 0 5.4a2.7 2.7 0 0 0 0-5.4M2.8 13.7c.6-5 9.8-5 10.4 0',
};

export function icon(name) {
  const [svg, path] = ['svg', 'path'].map((tag) => document.createElementNS('http://www.w3.org/2000/svg', tag));
  svg.setAttribute('class', 'icon');
  svg.setAttribute('viewBox', '0 0 16 16');
  svg.setAttribute('aria-hidden', 'true');
  path.setAttribute('d', PATHS[name]);
  svg.append(path);
  return svg;
}
