// What a step waits for, who holds its watermark, and its latest firings, merges and drops.

import {byId, html, pill} from './dom.js';
import {millis, moment, waitText, windowText} from './format.js';
import {operatorOf} from './measures.js';

const MAX_EVENTS = 60;
const bold = text => html('b', {}, text);

export function drawWhy({batches, batch, step}) {
  const operator = operatorOf(batch, step);
  if (!operator) return;
  byId('why-hint').textContent = operator.name;
  byId('why').replaceChildren(html('p', {}, waiting(operator)), html('p', {}, holder(operator)));

  const events = [];
  for (let i = batches.length - 1; i >= 0 && events.length < MAX_EVENTS; i--) {
    const past = operatorOf(batches[i], step);
    if (past) events.push(...eventsOf(past).slice(0, MAX_EVENTS - events.length));
  }
  byId('events').replaceChildren(...events.length > 0
    ? events.map(item)
    : [html('li', {class: 'empty'}, 'Nothing has fired, merged or been dropped yet.')]);
}

function waiting({state, timers, stateRows}) {
  const open = state.filter(row => row.waitsFor);
  const next = open.find(row => !row.waitsFor.includes('expiry')) ?? open[0];
  if (timers.length > 0) return ['Timer ', bold(timers[0].id), ` waits for ${waitText(timers[0])}.`];
  if (next) return ['Window ', bold(windowText(next)), ` waits for ${waitText(next)}.`];
  return stateRows > 0 ? 'The step holds state, and waits for rows.' : 'No window is open.';
}

const holder = operator => operator.holder
  ? ['The watermark is held by ', bold(operator.holder.text), '.']
  : 'All input has ended.';

const eventsOf = ({panes, drops, merges}) => [
  ...drops.map(row => ({
    kind: 'dropped', row, value: row.value,
    reason: `At ${moment(millis(row.time))}, after watermark ${
      moment(millis(row.watermark), millis(row.time))} had closed ${windowText(row)}`,
  })),
  ...panes.toReversed().map(row => ({
    kind: row.timing ?? 'output', row, value: row.value,
    reason: `${windowText(row)}${row.timing ? `, pane ${row.index}` : ''}${
      row.cause && ` (${row.cause})`}`,
  })),
  ...merges.map(row => ({
    kind: 'merged', row, value: windowText(row),
    reason: `From ${row.from.map(windowText).join(' and ')}`,
  })),
];

const item = ({kind, row, value, reason}) => html('li', {},
  pill(kind),
  html('div', {title: value}, row.key == null ? null : [bold(row.key), ' '], value),
  html('small', {}, reason));
