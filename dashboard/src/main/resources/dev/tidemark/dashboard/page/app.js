// Fetches batches, keeps the one that the user is looking at, and has each panel draw it.

import {drawCheckpoints} from './checkpoints.js';
import {byId, choose} from './dom.js';
import {count} from './format.js';
import {drawGraph} from './graph.js';
import {prepare} from './measures.js';
import {drawResults} from './results.js';
import {drawState, forgetSearch} from './state.js';
import {drawSummary} from './summary.js';
import {drawTimeline} from './timeline.js';
import {drawTrends} from './trends.js';
import {drawWhy} from './why.js';

const MAX_BATCHES = 1000;
const RETRY_MILLIS = 2000;
const TYPING_MILLIS = 250;
const PANELS = [
  drawSummary, drawGraph, drawTimeline, drawWhy, drawResults, drawState, drawTrends, drawCheckpoints];

/** The server's last answer, and the batches of all answers. */
let run = {state: 'CONNECTING'};
let batches = [];

/** While the user steps back: the batches as they were then, and how many of them are in view. */
let paused = null;

const isRunning = () => ['STARTING', 'RUNNING'].includes(run.state);

/** Keeps as text the numbers that a double would round. */
const exact = (_, value, context) =>
  typeof value === 'number' && context?.source.length > 15 && String(value) !== context.source
    ? context.source : value;

async function poll() {
  do {
    try {
      const after = run.id ? `?${new URLSearchParams({id: run.id, after: run.last})}` : '';
      const response = await fetch(`api/batches${after}`);
      if (!response.ok) throw new Error(response.statusText);
      accept(JSON.parse(await response.text(), exact));
    } catch {
      run.state = 'DISCONNECTED';
    }
    if (!document.hidden) requestAnimationFrame(paused ? drawHeader : draw);
    if (run.state === 'DISCONNECTED') await new Promise(done => setTimeout(done, RETRY_MILLIS));
  } while (isRunning() || run.state === 'DISCONNECTED');
}

function accept(answer) {
  if (answer.id !== run.id) [batches, paused] = [[], null];
  for (const batch of answer.batches) {
    prepare(batch, batches.at(-1));
    batches.push(batch);
  }
  batches = batches.slice(-Math.min(MAX_BATCHES, answer.kept));
  run = answer;
}

const inView = () => paused ? paused.batches.slice(0, paused.length) : batches;

function drawHeader() {
  const all = paused?.batches ?? batches;
  const shown = inView();
  const batch = shown.at(-1);
  const state = run.state.toLowerCase();
  document.title = run.job ? `${run.job.name} · Tidemark` : 'Tidemark';
  byId('job').textContent = run.job?.name ?? '';
  Object.assign(byId('status'), {textContent: state, className: `pill ${state}`});
  Object.assign(byId('notice'), {textContent: run.notice ?? '', hidden: !run.notice});
  Object.assign(byId('scrub'), {min: 1, max: all.length, value: shown.length});
  byId('back').disabled = shown.length <= 1;
  byId('forward').disabled = !paused;
  byId('latest').setAttribute('aria-pressed', !paused);
  byId('batch').textContent = !batch ? 'no batch yet' : batch.firstBatch < batch.batch
    ? `Batches ${count(batch.firstBatch)}–${count(batch.batch)}` : `Batch ${count(batch.batch)}`;
}

function draw() {
  drawHeader();
  const shown = inView();
  const batch = shown.at(-1);
  if (!batch) return;
  const steps = batch.operators.map(({step, name}) => [step, name]);
  const live = isRunning() && !paused;
  const view = {
    job: run.job,
    checkpoints: run.checkpoints,
    batches: shown,
    batch,
    live,
    now: live ? Math.max(batch.at, run.now) : batch.at,
    step: choose(byId('step'), steps, steps.at(-1)?.[0]),
  };
  document.body.classList.toggle('stateless', steps.length === 0);
  PANELS.forEach(panel => panel(view, draw));
}

function goTo(length) {
  const all = paused?.batches ?? [...batches];
  paused = length >= all.length ? null : {batches: all, length: Math.max(1, length)};
  draw();
}

let typing;
byId('back').onclick = () => goTo(inView().length - 1);
byId('forward').onclick = () => goTo(inView().length + 1);
byId('latest').onclick = () => goTo(Infinity);
byId('scrub').oninput = event => goTo(event.target.valueAsNumber);
byId('search').oninput = () => {
  clearTimeout(typing);
  typing = setTimeout(draw, TYPING_MILLIS);
};
byId('search').onkeydown = event => {
  if (event.key !== 'Enter') return;
  forgetSearch();
  draw();
};
byId('graph').onclick = event => {
  byId('step').value = event.target.closest('[data-step]')?.dataset.step ?? byId('step').value;
  draw();
};
['step', 'writer', 'column'].forEach(id => byId(id).onchange = draw);
addEventListener('resize', draw);
document.addEventListener('visibilitychange', draw);
matchMedia('(prefers-color-scheme: dark)').addEventListener('change', draw);

// The server has put a token into a cookie by now; it need not stay in the address bar.
history.replaceState(null, '', location.pathname);
poll();
