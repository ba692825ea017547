// Event time against arrival. Rows are dots and the watermark is a rising tide: a window fires as
// the tide covers it, and a row that lands in a window long under water is dropped.

import {byId, empty, svg} from './dom.js';
import {STEPS, millis, moment, tick, windowText} from './format.js';
import {arrivalAxis, operatorOf} from './measures.js';

const BATCHES = 60;
const MAX_BANDS = 60;
const MAX_FIRINGS = 30;
const MAX_DROPS = 5;
const MARGIN = {left: 74, right: 14, top: 8, bottom: 24};

export function drawTimeline({batches, step}) {
  const host = byId('timeline');
  const recent = batches.slice(-BATCHES).filter(batch => operatorOf(batch, step));
  const axis = recent.length > 0 && arrivalAxis(recent);
  const points = recent.map(batch => ({at: axis.of(batch), ...operatorOf(batch, step)}));
  const times = eventTimes(points);
  if (times.length === 0) {
    host.replaceChildren(empty('No row has reached this step yet.'));
    return;
  }
  const {clientWidth: width, clientHeight: height} = host;
  if (width <= MARGIN.left + MARGIN.right) return;
  const box = {
    left: MARGIN.left, right: width - MARGIN.right, top: MARGIN.top, bottom: height - MARGIN.bottom,
  };
  const x = scale(points.map(point => point.at), box.left, box.right, axis.timed ? 1000 : 0.5);
  const y = scale(times, box.bottom, box.top, 1000);
  host.replaceChildren(svg('svg', {width, height, 'role': 'img', 'aria-label': 'Event times'},
    axes(x, y, box, axis.timed), bands(points, x, y, box), tide(points, x, y, box),
    rows(points, x, y), points.flatMap(point => [...firings(point, x, y), ...drops(point, x, y)])));
}

/** The times that the plot must reach. */
const eventTimes = points => points.flatMap(point => [
  point.watermark, ...point.arrivals, ...point.drops.map(row => row.time),
  ...point.panes.map(firedAt), point.state[0]?.window_end,
]).map(millis).filter(Number.isFinite);

/** At most `most` of the items, evenly spread. */
const some = (items, most) => items.filter((_, i) => i % Math.ceil(items.length / most) === 0);

const firedAt = pane => pane.window_end ?? pane.time;

/** Maps the range of `values`, with some room around it, to pixels. */
function scale(values, from, to, leastRoom) {
  const least = values.reduce((a, b) => Math.min(a, b));
  const most = values.reduce((a, b) => Math.max(a, b));
  const room = Math.max((most - least) * 0.03, leastRoom);
  const [min, max] = [least - room, most + room];
  const pixel = value => from + (to - from) * Math.min(1, Math.max(0, (value - min) / (max - min)));
  return Object.assign(pixel, {min, max});
}

function ticks({min, max}, steps, most) {
  const step = steps.find(size => (max - min) / size <= most) ?? (max - min) / most;
  const first = Math.ceil(min / step);
  return Array.from({length: Math.floor(max / step) - first + 1}, (_, i) => [(first + i) * step, step]);
}

function axes(x, y, box, timed) {
  const counts = [...Array(12).keys()].flatMap(power => [1, 2, 5].map(n => n * 10 ** power));
  return [
    ...ticks(y, STEPS, 7).flatMap(([time, step]) => [
      svg('line', {class: 'grid', x1: box.left, x2: box.right, y1: y(time), y2: y(time)}),
      svg('text', {'x': box.left - 8, 'y': y(time) + 4, 'text-anchor': 'end'}, tick(time, step))]),
    ...ticks(x, timed ? STEPS : counts, (box.right - box.left) / 90)
      .filter(([at]) => x(at) < box.right - 14)
      .map(([at, step]) => svg('text', {'x': x(at), 'y': box.bottom + 17, 'text-anchor': 'middle'},
        timed ? tick(at, step) : `batch ${at}`)),
  ];
}

/** Each window, from the batch that opened it to the one that closed it. */
function bands(points, x, y, box) {
  const windows = new Map();
  points.forEach((point, i) => {
    const seen = (row, until) => {
      if (row.window_start == null) return;
      const id = row.window_start + row.window_end;
      windows.set(id, {row, from: windows.get(id)?.from ?? x(point.at) - 6, until});
    };
    point.panes.forEach(pane => seen(pane, x(point.at)));
    point.state.forEach(row => seen(row, i + 1 < points.length ? x(points[i + 1].at) : box.right));
  });
  return [...windows.values()].slice(-MAX_BANDS).map(({row, from, until}) => {
    const top = y(millis(row.window_end));
    return svg('rect', {
      class: 'band', rx: 3, x: from, y: top, width: until - from,
      height: y(millis(row.window_start)) - top,
    }, svg('title', {}, `Window ${windowText(row)}`));
  });
}

function tide(points, x, y, box) {
  const level = point => y(millis(point.watermark));
  const line = `M${x(points[0].at)},${level(points[0])}${
    points.map(point => `H${x(point.at)}V${level(point)}`).join('')}H${box.right}`;
  return [
    svg('path', {class: 'water', d: `${line}V${box.bottom}H${x(points[0].at)}Z`}),
    svg('path', {class: 'tide', d: line})];
}

/** Rows arrive at some time in their batch, so they are spread out before the watermark's step. */
function rows(points, x, y) {
  const spread = Math.min(14, (x(points.at(-1).at) - x(points[0].at)) / points.length);
  const dots = points.flatMap(point => point.arrivals.map(millis).filter(Number.isFinite)
    .map((time, i) => `M${x(point.at) - spread * ((i + 1) * 0.618 % 1)},${y(time)}h0`));
  return svg('path', {'class': 'row', 'stroke-width': dots.length > 150 ? 2.5 : 6, 'd': dots.join('')});
}

function firings(point, x, y) {
  const distinct = new Map(point.panes.map(pane => [firedAt(pane) + pane.timing, pane]));
  return some([...distinct.values()], MAX_FIRINGS).map(pane => svg('path', {
    class: `firing ${(pane.timing ?? '').replace(' ', '-')}`,
    d: `M${x(point.at)},${y(millis(firedAt(pane))) - 6}l6,6l-6,6l-6,-6z`,
  }, svg('title', {}, `${windowText(pane)} fired ${pane.timing ?? ''}: ${pane.cause}`)));
}

const drops = (point, x, y) => some(point.drops, MAX_DROPS).map(row => svg('path', {
  class: 'dropped', d: `M${x(point.at) - 6},${y(millis(row.time)) - 3}l6,6m0,-6l-6,6`,
}, svg('title', {}, `Dropped ${row.key ?? row.value} at ${moment(millis(row.time))}`)));
