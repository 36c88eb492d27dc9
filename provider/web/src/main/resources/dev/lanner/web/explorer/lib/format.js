// Numbers, sizes and times for people. Sizes and times are written as the command line takes them.

const SIZES = { TB: 1024 ** 4, GB: 1024 ** 3, MB: 1024 ** 2, KB: 1024, B: 1 };
const TIMES = { d: 86_400_000, h: 3_600_000, m: 60_000, s: 1000, ms: 1 };

const whole = new Intl.NumberFormat('en');
const brief = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 });
const two = (number) => String(number).padStart(2, '0');

export const count = (number) => whole.format(number);

export const briefCount = (number) => brief.format(number);

export const plural = (number, noun) => `${count(number)} ${noun}${number === 1 ? '' : 's'}`;

export const rate = (perSecond) => count(perSecond < 10 ? Math.round(perSecond * 10) / 10 : Math.round(perSecond));

/** `TOO_MANY_ATTEMPTS` and `forced-commit` as words. */
export function words(name) {
  const text = name.toLowerCase().replace(/[_-]/g, ' ');
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function size(bytes) {
  const [unit, each] = Object.entries(SIZES).find(([, least]) => bytes >= least) ?? ['B', 1];
  const number = bytes / each;
  return `${number < 100 ? Math.round(number * 10) / 10 : count(Math.round(number))} ${unit}`;
}

/** The two largest units, such as `2h 14m`. */
export function duration(millis) {
  if (millis < 1000) return millis > 0 ? `${Math.round(millis)}ms` : '0s';
  const units = Object.entries(TIMES).slice(0, -1);
  const at = units.findIndex(([, least]) => millis >= least);
  const [[unit, each], [nextUnit, nextEach] = ['', Infinity]] = units.slice(at);
  const rest = Math.floor((millis % each) / nextEach);
  return `${Math.floor(millis / each)}${unit}${rest > 0 ? ` ${rest}${nextUnit}` : ''}`;
}

export function clock(instant) {
  const date = new Date(instant);
  return `${two(date.getHours())}:${two(date.getMinutes())}:${two(date.getSeconds())}`;
}

const day = (date) => `${date.getFullYear()}-${two(date.getMonth() + 1)}-${two(date.getDate())}`;

export const dateTime = (instant) => `${day(new Date(instant))} ${clock(instant)}`;

/** Leaves out today's date. */
export const briefTime = (instant) => (day(new Date(instant)) === day(new Date()) ? clock(instant) : dateTime(instant));

/** Writes and reads an amount without rounding, as a form must. */
function exact(units, example) {
  return {
    write(amount) {
      if (amount === 0) return '0';
      const [unit, each] = Object.entries(units).find(([, step]) => amount % step === 0);
      return `${amount / each}${unit}`;
    },
    read(text) {
      if (text === '0') return 0;
      const [, number, given] = /^(\d+)\s*([a-z]+)$/i.exec(text) ?? [];
      const unit = Object.keys(units).find((name) => name.toLowerCase() === given?.toLowerCase());
      if (!unit) {
        throw new RangeError(
          `Write a whole number and one of ${Object.keys(units).reverse().join(', ')}, as in ${example}.`,
        );
      }
      const amount = Number(number) * units[unit];
      if (!Number.isSafeInteger(amount)) throw new RangeError('That is too large.');
      return amount;
    },
  };
}

export const exactSize = exact(SIZES, '500MB');
export const exactTime = exact(TIMES, '30s');
