// Reads a body's bytes as text, as an image or as hex.

const IMAGES = [
  ['image/png', /^\x89PNG\r\n/],
  ['image/jpeg', /^\xff\xd8\xff/],
  ['image/gif', /^GIF8[79]a/],
  ['image/webp', /^RIFF.{4}WEBP/s],
  ['image/bmp', /^BM.{4}\0{4}/s],
];
const SAMPLE_BYTES = 512;

/** SVG is left out on purpose: it is a document that may hold scripts, so it is shown as XML. */
export function imageType(bytes) {
  const start = String.fromCharCode(...bytes.subarray(0, 12));
  return IMAGES.find(([, signature]) => signature.test(start))?.[0];
}

/** If `cut`, a character that the cut split is left out. */
export function decode(bytes, cut) {
  return new TextDecoder(encodingOf(bytes)).decode(bytes, { stream: cut });
}

/** Windows programs often send UTF-16, and not always with a byte order mark. */
function encodingOf(bytes) {
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf-16be';
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  const sample = bytes.subarray(0, SAMPLE_BYTES);
  const wide = sample.length >= 4 && sample.every((byte, at) => (at % 2 === 0 ? byte >= 9 : byte === 0));
  return wide ? 'utf-16le' : 'utf-8';
}

export function looksBinary(text) {
  return /\ufffd|[^\P{Cc}\t\n\r]/u.test(text.slice(0, SAMPLE_BYTES));
}

/** Puts a sign in place of each character that would be unseen, or would reorder its neighbours. */
export function visible(text) {
  return text
    .replace(/[^\P{Cc}\t\n\r]/gu, (control) =>
      control < ' ' ? String.fromCharCode(0x2400 + control.charCodeAt(0)) : '\ufffd',
    )
    .replace(/[\u202a-\u202e\u2066-\u2069]/g, (mark) => `‹U+${mark.charCodeAt(0).toString(16).toUpperCase()}›`);
}

export function hexDump(bytes) {
  const lines = [];
  for (let at = 0; at < bytes.length; at += 16) {
    const row = [...bytes.subarray(at, at + 16)];
    const digits = row
      .map((byte) => byte.toString(16).padStart(2, '0'))
      .join('')
      .replace(/.{4}(?=.)/g, '$& ');
    const letters = row.map((byte) => (byte >= 32 && byte < 127 ? String.fromCharCode(byte) : '.')).join('');
    lines.push(`${at.toString(16).padStart(4, '0')}  ${digits.padEnd(39)}  ${letters}`);
  }
  return lines.join('\n');
}
