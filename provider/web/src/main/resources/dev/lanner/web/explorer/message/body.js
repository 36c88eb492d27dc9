// A body as text, JSON, XML, hex or an image. Only its start is fetched, unless it is an image or is downloaded.

import { readBody } from '../server/messages.js';
import { fill, h, patch } from '../lib/dom.js';
import { size } from '../lib/format.js';
import { button, iconButton } from '../ui/parts.js';
import { failure, loading } from '../ui/states.js';
import { toast } from '../ui/toast.js';
import { decode, hexDump, imageType, looksBinary, visible } from './bytes.js';
import { jsonPieces, xmlPieces } from './syntax.js';

const SHOWN_BYTES = 64 * 1024;
const IMAGE_BYTES_MAX = 32 * 1024 * 1024;
const EXTENSIONS = { Text: 'txt', JSON: 'json', XML: 'xml', Hex: 'bin' };

export function bodyView(queue, { lookupId, bodyType, bodyBytes }, signal) {
  const element = h('section.body');
  const read = (options) => readBody(queue, lookupId, options);
  async function load() {
    fill(element, loading());
    try {
      const { blob, total } = await read({ maxBodyBytes: SHOWN_BYTES, signal });
      const bytes = new Uint8Array(await blob.arrayBuffer());
      fill(element, viewer({ lookupId, bodyType, bytes, total, read }, signal));
    } catch (error) {
      fill(element, failure(error, load));
    }
  }
  if (bodyBytes > 0) load();
  else
    fill(
      element,
      h('h3', 'Body'),
      h('p.muted', bodyType === 'none' ? 'This message has no body.' : 'The body is empty.'),
    );
  return element;
}

/** The ways to show these bytes, with the likeliest first. */
function modesOf(bytes, text) {
  if (imageType(bytes)) return ['Image', 'Hex'];
  if (looksBinary(text)) return ['Hex', 'Text'];
  if (/^\s*(\{\s*["}]|\[\s*([-\d"{[\]]|true|false|null))/.test(text)) return ['JSON', 'Text', 'Hex'];
  return /^\s*<[\p{L}_?!]/u.test(text) ? ['XML', 'Text', 'Hex'] : ['Text', 'Hex'];
}

function viewer({ lookupId, bodyType, bytes, total, read }, signal) {
  const cut = total > bytes.length;
  const text = decode(bytes, cut);
  const modes = modesOf(bytes, text);
  const [choices, pane] = [h('div.segments', { role: 'group', 'aria-label': 'Show the body as' }), h('div')];
  const code = (pieces, look) => [
    h(
      'pre',
      { class: look, tabindex: 0, 'aria-label': 'Body' },
      pieces.map(([kind, piece]) => (kind ? h('span', { class: kind }, piece) : piece)),
    ),
    cut && h('p.muted', `This is the first ${size(bytes.length)} of ${size(total)}. Download it for the rest.`),
  ];
  const views = {
    Text: () => code([['', visible(text)]]),
    JSON: () => code(jsonPieces(visible(text))),
    XML: () => code(xmlPieces(visible(text))),
    Hex: () => code([['', hexDump(bytes)]], 'hex'),
    Image: () => image(imageType(bytes), total, cut ? () => read({ signal }) : async () => ({ blob: bytes })),
  };
  function show(mode) {
    patch(
      choices,
      modes.map((each) => button(each, { look: 'small', 'aria-pressed': each === mode, onclick: () => show(each) })),
    );
    fill(pane, views[mode]());
  }
  show(modes[0]);
  const file = `message-${lookupId}.${EXTENSIONS[modes[0]] ?? imageType(bytes).split('/')[1]}`;
  const download = iconButton('Download the body', 'download', { onclick: () => save(read(), file) });
  return [h('header', h('h3', 'Body'), h('span.muted', `${bodyType}, ${size(total)}`), choices, download), pane];
}

function image(type, total, readAll) {
  const frame = h('div.picture');
  const say = (text) => fill(frame, h('p.muted', text));
  const show = ({ blob }) => {
    const src = URL.createObjectURL(new Blob([blob], { type }));
    const ended = (event) => {
      URL.revokeObjectURL(src);
      if (event.type === 'error') say('It starts like an image, but cannot be drawn.');
    };
    fill(frame, h('img', { src, alt: 'The body as an image', onload: ended, onerror: ended }));
  };
  if (total > IMAGE_BYTES_MAX) say(`An image above ${size(IMAGE_BYTES_MAX)} is not shown. Download it instead.`);
  else readAll().then(show, (error) => say(error.message));
  return frame;
}

async function save(reading, file) {
  try {
    const url = URL.createObjectURL((await reading).blob);
    h('a', { href: url, download: file }).click();
    setTimeout(() => URL.revokeObjectURL(url), 10_000);
  } catch (error) {
    toast(error.message, 'bad');
  }
}
