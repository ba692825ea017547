// The latest results of one step, as a table and as a chart of one column by key.

import {drawChart} from './chart.js';
import {byId, choose, empty, pill, table} from './dom.js';
import {count, millis, plural, windowText} from './format.js';

const MAX_ROWS = 3000;
const TABLE_ROWS = 100;
const MAX_SERIES = 6;
const WINDOW_FIELDS = ['window', 'window_start', 'window_end'];

const text = cell => cell == null ? '' : typeof cell === 'object' ? JSON.stringify(cell) : String(cell);

/** What `step` wrote in these batches, the newest first. */
function resultsOf(batches, step) {
  const results = [];
  for (let i = batches.length - 1; i >= 0 && results.length < MAX_ROWS; i--) {
    const {writers, written, at} = batches[i];
    let offset = 0;
    for (const {step: writer, timings, keyColumns} of writers) {
      if (writer === step) {
        timings.slice(0, MAX_ROWS).forEach((timing, n) =>
          results.push({row: written[offset + n], timing, keyColumns, at, age: -i}));
      }
      offset += timings.length;
    }
  }
  const end = ({row}) => row.window_end ?? '';
  return results.sort((a, b) => a.age - b.age || (end(a) < end(b)) - (end(a) > end(b)));
}

export function drawResults({batches, batch}) {
  const writers = batch.writers.map(({step, name}) => [step, name]);
  const results = resultsOf(batches, choose(byId('writer'), writers, writers.at(-1)?.[0]));
  const shown = results.slice(0, TABLE_ROWS);
  const keys = [...new Set(shown.flatMap(result => result.keyColumns))];
  const names = [...new Set([...keys, ...shown.flatMap(({row}) => Object.keys(row))])]
    .filter(name => !WINDOW_FIELDS.includes(name));
  const numeric = names.filter(name =>
    !keys.includes(name) && shown.some(({row}) => typeof row[name] === 'number'));

  byId('results-hint').textContent = shown.length < batch.totals.written && shown.length > 0
    ? `${count(shown.length)} recent of ${plural(batch.totals.written, 'row')}` : '';
  byId('results').replaceChildren(shown.length === 0 ? empty('Nothing has been written yet.') : table([
    {name: 'window', cell: ({row}) => windowText(row)},
    ...names.map(name => ({name, numeric: numeric.includes(name), cell: ({row}) => text(row[name])})),
    {name: 'pane', cell: ({timing}) => timing && pill(timing)},
  ], shown));

  const column = choose(byId('column'), numeric.map(name => [name, name]), numeric[0]);
  byId('results-chart').hidden = !column;
  if (column) drawChart('results-chart', {timed: true, ...seriesOf(results, keys, column)});
}

/** The newest value of each window, for the keys with the greatest values. */
function seriesOf(results, keys, column) {
  const byKey = new Map();
  for (const {row, at} of results.toReversed()) {
    const name = keys.map(key => text(row[key])).join(', ') || (keys.length > 0 ? '(empty)' : column);
    const [x, y] = [row.window_end == null ? at : millis(row.window_end), Number(row[column] ?? NaN)];
    if (Number.isFinite(x) && Number.isFinite(y)) byKey.set(name, (byKey.get(name) ?? new Map()).set(x, y));
  }
  const top = [...byKey]
    .map(([name, points]) => ({name, points, peak: Math.max(...points.values())}))
    .sort((a, b) => b.peak - a.peak).slice(0, MAX_SERIES)
    .sort((a, b) => a.name.localeCompare(b.name));
  const xs = [...new Set(top.flatMap(({points}) => [...points.keys()]))].sort((a, b) => a - b);
  return {
    xs,
    series: top.map(({name, points}) => ({name, values: xs.map(x => points.get(x) ?? null)})),
    otherwise: 'There are no numbers to chart.',
  };
}
