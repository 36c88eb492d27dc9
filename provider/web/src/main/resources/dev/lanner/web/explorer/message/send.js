import { suggestQueues } from '../server/catalog.js';
import { send } from '../server/messages.js';
import { h } from '../lib/dom.js';
import { size } from '../lib/format.js';
import { ask } from '../ui/dialog.js';
import { checkField, field, fieldGrid, numberField, selectField, textField, timeField, valuesOf } from '../ui/form.js';

/** A file travels as Base64 in JSON, all of it in the tab's memory. */
const FILE_BYTES_MAX = 16 * 1024 * 1024;

const RECEIPTS = {
  0: 'None',
  1: 'On arrival',
  2: 'On receipt',
  12: 'On failure',
  14: 'On receipt or failure',
  15: 'All',
};

export function sendDialog(queue) {
  const text = h('textarea.code', { rows: 7, spellcheck: 'false', autofocus: true });
  const file = h('input', { type: 'file', onchange: () => (text.disabled = file.files.length > 0) });
  const properties = h('textarea.code', { rows: 2, spellcheck: 'false', placeholder: 'region=north' });
  const usual = [
    field('body', 'Text', text, () => text.value, { wide: true }),
    field('file', 'Or a file, sent as bytes', file, () => checked(file.files[0]), { wide: true }),
    textField('label', 'Label', { maxlength: 249 }),
    numberField('priority', 'Priority', { min: 0, max: 9, value: 4 }),
    field('properties', 'Properties', properties, () => parseProperties(properties.value), {
      wide: true,
      hint: "One NAME=VALUE a line. Numbers, true and false keep their type, unless they are in 'quotes'.",
    }),
  ];
  const rare = [
    textField('correlationId', 'Correlation id'),
    textField('replyTo', 'Reply to', { suggest: suggestQueues }),
    timeField('timeToLiveMillis', 'Time to live', { placeholder: 'For ever' }),
    timeField('delayMillis', 'Delay', { placeholder: 'None' }),
    selectField('acknowledge', 'Receipts', RECEIPTS),
    textField('adminQueue', 'Receipts go to', { suggest: suggestQueues }),
    textField('type', 'Type'),
    numberField('appSpecific', 'App specific'),
    checkField('express', 'Express', { hint: 'Dropped at a restart.' }),
    checkField('journal', 'Journal', { hint: 'Keep a copy in system$;journal.' }),
  ];
  let last;
  ask({
    title: `Send to ${queue}`,
    look: 'wide',
    content: [fieldGrid(usual), h('details', h('summary', 'More fields'), fieldGrid(rare))],
    verb: 'Send',
    async submit() {
      const draft = await draftOf(valuesOf([...usual, ...rare]));
      // If the answer is lost and Send is pressed again, the same key keeps it from making a second message.
      const json = JSON.stringify(draft);
      if (last?.json !== json) last = { json, key: crypto.getRandomValues(new Uint32Array(4)).join('-') };
      await send(queue, draft, last.key);
      return `Sent a message to ${queue}.`;
    },
  });
}

function checked(file) {
  if (file?.size > FILE_BYTES_MAX)
    throw new RangeError(`It has ${size(file.size)}. Above ${size(FILE_BYTES_MAX)}, use lanner send --file.`);
  return file;
}

async function draftOf({ body, file, express, acknowledge, ...fields }) {
  const given = Object.entries({ ...fields, acknowledge: Number(acknowledge) || null }).filter(
    ([, value]) => ![null, '', false].includes(value),
  );
  const content = file ? { bodyType: 'bytes', bodyBase64: await base64Of(file) } : { bodyType: 'text', body };
  return { ...Object.fromEntries(given), persistent: !express, ...content };
}

function base64Of(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.slice(reader.result.lastIndexOf(',') + 1));
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

function parseProperties(text) {
  const properties = new Map();
  text.split('\n').forEach((line, at) => {
    if (!line.trim()) return;
    const [, name, value] = /^\s*([^=\s]+)\s*=(.*)$/.exec(line) ?? [];
    if (!name) throw new RangeError(`Line ${at + 1} is not NAME=VALUE.`);
    if (properties.has(name)) throw new RangeError(`Line ${at + 1} gives ${name} a second time.`);
    properties.set(name, typed(value.trim()));
  });
  return Object.fromEntries(properties);
}

/** Only what reads back exactly as it was written is a number, so 007 and a 20-digit id stay text. */
function typed(value) {
  if (value === 'true' || value === 'false') return value === 'true';
  if (/^-?\d+(\.\d+)?$/.test(value) && Math.abs(value) <= Number.MAX_SAFE_INTEGER && String(Number(value)) === value)
    return Number(value);
  return /^'(.*)'$/.exec(value)?.[1] ?? value;
}
