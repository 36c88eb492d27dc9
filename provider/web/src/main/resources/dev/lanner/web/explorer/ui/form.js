// Forms are lists of fields. A field is `{name, element, read}`, and `read` throws a RangeError on bad input.

import { fill, h, uniqueId } from '../lib/dom.js';
import { exactSize, exactTime } from '../lib/format.js';
import { notice } from './parts.js';

/** Puts a label and a hint around a control. `read` gives its value. */
export function field(name, label, control, read, { hint, wide, beside } = {}) {
  control.id = uniqueId();
  control.name = name;
  const note = h('small', { id: uniqueId() }, hint);
  control.setAttribute('aria-describedby', note.id);
  control.addEventListener('input', () => {
    control.removeAttribute('aria-invalid');
    fill(note, hint);
  });
  return {
    name,
    control,
    element: h('div.field', { class: wide && 'wide' }, h('label', { for: control.id }, label), control, beside, note),
    read() {
      try {
        return read();
      } catch (error) {
        control.setAttribute('aria-invalid', true);
        fill(note, error.message);
        control.closest('details')?.setAttribute('open', '');
        control.focus();
        throw new RangeError(`${label}: ${error.message}`, { cause: error });
      }
    },
  };
}

const input = (attributes) =>
  h('input', { autocomplete: 'off', autocapitalize: 'off', spellcheck: 'false', ...attributes });

/** `suggest` gives the completions of what has been typed. */
export function textField(name, label, { hint, wide, suggest, ...attributes } = {}) {
  const control = input(attributes);
  const list = suggest && h('datalist', { id: uniqueId() });
  if (list) {
    control.setAttribute('list', list.id);
    control.oninput = control.onfocus = () =>
      fill(
        list,
        suggest(control.value).map((value) => h('option', { value })),
      );
  }
  return field(name, label, control, () => control.value, { hint, wide, beside: list });
}

export function numberField(name, label, { hint, ...attributes } = {}) {
  const control = input({ type: 'number', ...attributes });
  return field(name, label, control, () => (control.value === '' ? null : control.valueAsNumber), { hint });
}

/** An amount with a unit. Blank is null. */
function amountField(unit) {
  return (name, label, { hint, value, ...attributes } = {}) => {
    const control = input({ value: value == null ? '' : unit.write(value), ...attributes });
    return field(name, label, control, () => (control.value.trim() ? unit.read(control.value.trim()) : null), { hint });
  };
}

export const sizeField = amountField(exactSize);
export const timeField = amountField(exactTime);

/** `choices` has the label of each value. */
export function selectField(name, label, choices, { hint, wide, ...attributes } = {}) {
  const options = Object.entries(choices).map(([value, text]) => h('option', { value }, text));
  const control = h('select', attributes, options);
  return field(name, label, control, () => control.value, { hint, wide });
}

export function checkField(name, label, { hint, value = false } = {}) {
  const control = h('input', { type: 'checkbox', name, checked: value });
  const element = h('label.check', control, h('span', label, hint && h('small', hint)));
  return { name, control, element, read: () => control.checked };
}

export const fieldGrid = (fields) =>
  h(
    'div.fields',
    fields.map((each) => each.element),
  );

export const valuesOf = (fields) => Object.fromEntries(fields.map((each) => [each.name, each.read()]));

/** A form that submits once at a time, and shows a failure above its `buttons` with all input kept. */
export function form(content, buttons, submit) {
  const problem = h('div.problem', { role: 'alert' });
  const element = h('form', h('div.form-body', content), problem, h('footer.actions', buttons));
  element.onsubmit = async (event) => {
    event.preventDefault();
    if (element.ariaBusy === 'true') return;
    element.ariaBusy = 'true';
    fill(problem);
    try {
      await submit();
    } catch (error) {
      fill(problem, notice('bad', error.message));
    } finally {
      element.ariaBusy = 'false';
    }
  };
  return element;
}
