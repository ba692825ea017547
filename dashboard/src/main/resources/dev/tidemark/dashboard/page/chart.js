// A line chart in the page's colours. It is built again only when its shape changes.

import {byId, empty} from './dom.js';
import {STEPS, compact, duration, moment, tick} from './format.js';

const HEIGHT = 172;
const charts = new Map();
const colour = name => getComputedStyle(document.documentElement).getPropertyValue(name).trim();

/** Draws `series`, each {name, values}, over `xs`: times if `timed`, else batch numbers. */
export function drawChart(id, {xs, series, timed, format = compact, otherwise}) {
  const host = byId(id);
  const drawable = series.some(({values}) => values.some(value => value != null));
  const shape = JSON.stringify(
    [drawable, series.map(({name}) => name), timed, host.clientWidth, colour('--tide')]);
  const data = [xs, ...series.map(({values}) => values)];
  const old = charts.get(id);
  if (old?.shape === shape) {
    old.plot?.setData(data);
    return;
  }
  old?.plot?.destroy();
  host.replaceChildren(drawable ? '' : empty(otherwise));
  const plot = drawable ? new uPlot(options(host.clientWidth, series, timed, format), data, host) : null;
  charts.set(id, {shape, plot});
}

function options(width, series, timed, format) {
  const axis = {stroke: colour('--muted'), font: '11px Inter, system-ui, sans-serif', ticks: {show: false}};
  return {
    width,
    height: HEIGHT,
    padding: [10, 26, 0, 0],
    cursor: {y: false, drag: {x: false}},
    legend: {markers: {width: 0, fill: (_, i) => i > 0 ? colour(`--series-${i - 1}`) : null}},
    scales: {
      x: {time: false, range: (_, min, max) => min < max ? [min, max] : [min - 1, max + 1]},
      y: {range: (_, min, max) => [Math.min(0, min), max > 0 ? max * 1.1 : 1]},
    },
    axes: [{
      ...axis, size: 26, space: 84, grid: {show: false},
      incrs: timed ? [1, ...STEPS] : [1, 2, 5, 10, 20, 50, 100, 500, 1e3, 1e4, 1e5, 1e6, 1e9],
      values: (_, ticks, __, ___, step) => ticks.map(at => timed ? tick(at, step) : `batch ${at}`),
    }, {
      ...axis, size: 54, grid: {stroke: colour('--line'), width: 1, dash: [2, 4]},
      ...format === duration && {incrs: [1, 10, 50, ...STEPS]},
      values: (_, ticks) => ticks.map(format),
    }],
    series: [
      {label: 'at', value: (plot, at) => latest(plot, 0, at, timed ? moment : String)},
      ...series.map(({name}, i) => ({
        label: name, stroke: colour(`--series-${i}`), width: 2, spanGaps: true,
        fill: series.length < 3 ? `${colour(`--series-${i}`)}1c` : undefined,
        points: {size: 5, fill: colour(`--series-${i}`)},
        value: (plot, value) => latest(plot, i + 1, value, format),
      }))],
  };
}

/** The value under the pointer or, with the pointer away, the last one. */
function latest(plot, index, value, format) {
  const shown = plot.cursor.idx == null ? plot.data?.[index]?.findLast(each => each != null) : value;
  return shown == null ? '–' : format(shown);
}
