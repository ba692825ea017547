// Throughput and watermark lag over the recent batches.

import {drawChart} from './chart.js';
import {duration} from './format.js';
import {arrivalAxis, lag, operatorOf, rate, rowsRead} from './measures.js';

const BATCHES = 240;
const MAX_SERIES = 6;

export function drawTrends({job, batches, batch, now}) {
  const recent = batches.slice(-BATCHES);
  const {timed, of} = arrivalAxis(recent);
  const xs = recent.map(of);
  const rates = total => [
    ...recent.map((each, i) => i > 0 ? rate(recent.slice(0, i + 1), each.at, total) : null),
    ...timed && now > batch.at ? [rate(recent, now, total)] : []];
  drawChart('rate-chart', {
    xs: timed && now > batch.at ? [...xs, now] : xs,
    timed,
    otherwise: 'Rates need two batches.',
    series: [
      {name: 'read', values: rates(each => rowsRead(job, each))},
      {name: 'written', values: rates(each => each.totals.written)}],
  });
  drawChart('lag-chart', {
    xs,
    timed,
    format: duration,
    otherwise: 'The watermark has no lag to show.',
    series: batch.operators.slice(-MAX_SERIES).map(({name, step}) =>
      ({name, values: recent.map(each => lag(each, operatorOf(each, step)?.watermark))})),
  });
}
