// The row of headline figures.

import {byId, html} from './dom.js';
import {clock, compact, count, date, duration, millis, plural} from './format.js';
import {lag, operatorOf, rate, rowsRead} from './measures.js';

const tile = (name, figure, note, tone = '') =>
  html('div', {class: `tile ${tone}`},
    html('span', {}, name), html('b', {}, figure), html('small', {title: note}, note));

export function drawSummary({job, batches, batch, step, now}) {
  const sum = field => batch.operators.reduce((total, operator) => total + operator[field], 0);
  const perSecond = total => `${compact(rate(batches, now, total))} a second`;
  const {written, dropped} = batch.totals;
  byId('summary').replaceChildren(
    tile('Rows read', count(rowsRead(job, batch)), perSecond(each => rowsRead(job, each))),
    tile('Results written', count(written), perSecond(each => each.totals.written)),
    watermarkTile(batch, (operatorOf(batch, step) ?? batch.steps.at(-1))?.watermark),
    tile('State rows', count(sum('stateRows')),
      `in ${plural(batch.operators.length, 'step')}${
        sum('timerCount') > 0 ? `, with ${plural(sum('timerCount'), 'timer')}` : ''}`),
    tile('Late rows dropped', count(dropped), perSecond(each => each.totals.dropped),
      dropped > 0 ? 'dropped' : ''));
}

function watermarkTile(batch, watermark) {
  const time = millis(watermark);
  const behind = lag(batch, watermark);
  const note = behind == null
    ? (time < 0 ? 'it has not moved yet' : 'all input has ended')
    : [date(time) && `${date(time)} UTC`, `${duration(behind)} behind`].filter(Boolean).join(', ');
  return tile('Watermark', clock(time), note, 'tide');
}
