// Figures that are worked out from the run of batches.

import {millis} from './format.js';

const DAY = 86_400_000;
const RATE_SPAN = 3000;

export const operatorOf = (batch, step) => batch.operators.find(operator => operator.step === step);

export const statsOf = (batch, step) => batch.steps.find(stats => stats.step === step);

/** Adds `at`, the processing time, and `newest`, the greatest event time so far. */
export function prepare(batch, previous) {
  batch.at = millis(batch.time);
  batch.newest = batch.operators.flatMap(operator => operator.arrivals.slice(-1).map(millis))
    .filter(Number.isFinite)
    .reduce((a, b) => Math.max(a, b), previous?.newest ?? -Infinity);
}

/** How far a watermark is behind the clock or, when old data is replayed, behind the newest row. */
export function lag(batch, watermark) {
  const live = Math.abs(batch.at - batch.newest) < DAY || batch.newest === -Infinity;
  const behind = (live ? batch.at : batch.newest) - millis(watermark);
  return Number.isFinite(behind) ? Math.max(0, behind) : null;
}

/** The growth a second of a running total, over the last few seconds up to `now`. */
export function rate(batches, now, total) {
  const last = batches.at(-1);
  const first = batches.findLast(batch => batch.at <= now - RATE_SPAN) ?? batches[0];
  const span = (now - last.at > RATE_SPAN / 2 ? now : last.at) - first.at;
  return span > 0 ? Math.max(0, total(last) - total(first)) * 1000 / span : 0;
}

/** The rows that the job's sources have given. */
export const rowsRead = (job, batch) => job.steps
  .filter(step => step.inputs.length === 0)
  .reduce((sum, step) => sum + (statsOf(batch, step.step)?.rowsOut ?? 0), 0);

/** Where batches stand on an axis of arrival: by the clock, or by number if they came at once. */
export function arrivalAxis(batches) {
  const timed = batches.at(-1).at - batches[0].at >= 5000;
  return {timed, of: batch => timed ? batch.at : batch.batch};
}
