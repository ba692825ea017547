// The pipeline as layers of cards, one for each transform that the user named.

import {byId, html, svg} from './dom.js';
import {compact, duration} from './format.js';
import {lag, operatorOf, rate, statsOf} from './measures.js';

const KINDS = {
  combine: 'combine', group: 'group', stateful_par_do: 'stateful DoFn', source: 'source',
  window: 'window', flatten: 'flatten', side_input: 'side input', par_do: 'DoFn',
  reshuffle: 'reshuffle',
};

/** Folds steps of one name into one node, and gives each node a layer after those that feed it. */
function nodesOf(job, batch) {
  const nodes = new Map();
  const nodeOfStep = new Map();
  for (const step of job.steps) {
    const id = JSON.stringify([step.name, step.step.split('/')[0]]);
    if (!nodes.has(id)) nodes.set(id, {name: step.name, steps: [], inputs: new Set(), layer: 0});
    const node = nodes.get(id);
    node.steps.push(step);
    nodeOfStep.set(step.step, node);
    for (const input of step.inputs.map(name => nodeOfStep.get(name))) {
      if (input && input !== node) {
        node.inputs.add(input);
        node.layer = Math.max(node.layer, input.layer + 1);
      }
    }
    if (operatorOf(batch, step.step)) node.operator = step.step;
  }
  return [...nodes.values()];
}

const busyMillis = (steps, batch) =>
  steps.reduce((sum, {step}) => sum + (statsOf(batch, step)?.busyMillis ?? 0), 0);

function card(node, {job, batches, batch, step, now}) {
  const first = node.steps[0];
  const last = node.steps.at(-1);
  const sink = node.inputs.size > 0 && !job.steps.some(each => each.inputs.includes(last.step))
    && !node.operator;
  const kind = sink ? 'sink'
    : Object.keys(KINDS).find(name => node.steps.some(each => each.kind === name));
  const flow = ({step: name}, field) =>
    compact(rate(batches, now, each => statsOf(each, name)?.[field] ?? 0));
  const rates = [
    node.inputs.size > 0 ? flow(first, 'rowsIn') : null, sink ? null : flow(last, 'rowsOut')];
  const busy = busyMillis(node.steps, batch);
  const behind = lag(batch, statsOf(batch, last.step)?.watermark);
  const figure = (name, value) =>
    html('span', {class: 'figure'}, html('span', {}, name), html('span', {}, value));
  const meter = html('span', {class: 'meter', title: 'Its share of all time spent'});
  meter.style.setProperty('--share', `${100 * busy / (busyMillis(job.steps, batch) || 1)}%`);
  return html('button', {
    'class': 'node', 'title': node.name, 'data-step': node.operator,
    'disabled': node.operator ? null : '',
    'aria-pressed': node.operator && node.steps.some(each => each.step === step),
  },
  html('small', {}, KINDS[kind] ?? kind), html('b', {}, node.name),
  figure('rows/s', [...new Set(rates)].filter(Boolean).join(' → ')),
  figure('lag', behind == null ? '–' : duration(behind)),
  figure('time spent', duration(busy)), meter);
}

function edge(from, to, origin, downwards) {
  const [a, b] = [from, to].map(element => element.getBoundingClientRect());
  const [x1, y1, x2, y2] = (downwards
    ? [a.x + a.width / 2, a.bottom, b.x + b.width / 2, b.y]
    : [a.right, a.y + a.height / 2, b.x, b.y + b.height / 2])
    .map((value, i) => value - (i % 2 ? origin.y : origin.x));
  return svg('path', {d: downwards
    ? `M${x1},${y1}C${x1},${y2 - 10} ${x2},${y1 + 4} ${x2},${y2 - 2}m-4,-5l4,5l4,-5`
    : `M${x1},${y1}C${x2 - 16},${y1} ${x1 + 10},${y2} ${x2 - 2},${y2}m-5,-4l5,4l-5,4`});
}

export function drawGraph(view) {
  const nodes = nodesOf(view.job, view.batch);
  const cards = new Map(nodes.map(node => [node, card(node, view)]));
  const layers = [...new Set(nodes.map(node => node.layer))].sort((a, b) => a - b);
  const edges = svg('svg', {'aria-hidden': true});
  const flow = html('div', {class: 'flow'}, edges, layers.map(layer =>
    html('div', {class: 'layer'}, nodes.filter(n => n.layer === layer).map(n => cards.get(n)))));
  const focused = document.activeElement?.dataset.step;
  byId('graph').replaceChildren(flow);
  cards.get(nodes.find(node => focused && node.operator === focused))?.focus({preventScroll: true});

  const origin = flow.getBoundingClientRect();
  const downwards = getComputedStyle(flow).flexDirection === 'column';
  edges.append(...nodes.flatMap(node =>
    [...node.inputs].map(input => edge(cards.get(input), cards.get(node), origin, downwards))));
  byId('graph-hint').textContent =
    view.batch.operators.length > 1 ? 'Pick a stateful step to look inside it' : '';
}
