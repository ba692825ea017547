// Numbers and times as text. Times are milliseconds, shown in UTC; the ends of time are infinite.

const DAY = 86_400_000;
const short = new Intl.NumberFormat('en', {notation: 'compact', maximumSignificantDigits: 3});
const whole = new Intl.NumberFormat('en');

export const compact = number => short.format(number);
export const count = number => whole.format(number);
export const plural = (number, noun) => `${count(number)} ${noun}${number === 1 ? '' : 's'}`;

/** Reads a trace's time: null is the start of time, and the end is past what Date can hold. */
export function millis(iso) {
  if (iso == null) return -Infinity;
  const time = Date.parse(iso);
  return Number.isNaN(time) ? (iso.startsWith('-') ? -Infinity : Infinity) : time;
}

const inFirstYear = time => time >= 0 && time < 365 * DAY;

/** The date, or nothing where `clock` says it all. */
export const date = time =>
  Number.isFinite(time) && !inFirstYear(time) ? new Date(time).toISOString().split('T')[0] : '';

export function clock(time) {
  if (!Number.isFinite(time)) return time < 0 ? 'start of time' : 'end of time';
  return inFirstYear(time) ? `${time / 1000} s` : new Date(time).toISOString().slice(-13, -5);
}

/** A time, with its date unless that is the date of `near`. */
export const moment = (time, near = Date.now()) =>
  date(time) === date(near) ? clock(time) : `${date(time)} ${clock(time)}`.trim();

/** The label of an axis whose ticks are `step` apart. */
export function tick(time, step) {
  if (Math.abs(time) < 365 * DAY) return `${time / 1000} s`;
  const iso = new Date(time).toISOString();
  if (step >= DAY) return date(time);
  if (step >= DAY / 8) return iso.slice(-19, -8).replace('T', ' ');
  return iso.slice(-13, step >= 60_000 ? -8 : step >= 1000 ? -5 : -3);
}

/** Round distances between ticks. */
export const STEPS = [
  100, 200, 500,
  ...[1000, 60_000].flatMap(unit => [1, 2, 5, 10, 15, 30].map(n => n * unit)),
  ...[1, 2, 3, 6, 12].map(n => n * 3_600_000),
  ...[1, 2, 7, 14, 30, 90, 365, 1826, 7305, 36_525].map(n => n * DAY),
];

export function windowText(row) {
  if (row.window_start == null) return row.window ?? 'global';
  const [start, end] = [row.window_start, row.window_end].map(millis);
  return date(start) && start % DAY === 0 && end % DAY === 0
    ? `${date(start)} – ${date(end)}` : `${moment(start)} – ${moment(end, start)}`;
}

/** What a row waits for, without the dates that its window already shows. */
export function waitText(row) {
  const near = row.window_start == null ? Date.now() : millis(row.window_start);
  return row.waitsFor.replace(/\d{4}-\d\d-\d\dT[\d:.]+Z/g, iso => moment(millis(iso), near));
}

export function duration(time) {
  const [unit, name] = [[DAY, 'd'], [3_600_000, 'h'], [60_000, 'min'], [1000, 's']]
    .find(([size]) => time >= size * (size === 1000 ? 1 : 2)) ?? [1, 'ms'];
  return `${count(Number((time / unit).toPrecision(3)))} ${name}`;
}

export function bytes(size) {
  const power = Math.min(3, Math.floor(Math.log10(size || 1) / 3));
  return `${Number((size / 1000 ** power).toPrecision(3))} ${['B', 'kB', 'MB', 'GB'][power]}`;
}
