// A step's state rows and timers. The search goes through all of a running job's state, and through
// the rows that were listed for a batch in the past.

import {byId, empty, table} from './dom.js';
import {count, plural, waitText, windowText} from './format.js';
import {operatorOf} from './measures.js';

const MAX_ROWS = 200;

/** A search scans all state, so beyond this size it is repeated only when the user asks. */
const SMALL_STATE = 10_000;

let found = null;
let searching = false;

export function forgetSearch() {
  found = null;
}

async function search(query, step, batch, redraw) {
  if (searching) return;
  searching = true;
  const response = await fetch(`api/state?${new URLSearchParams({key: query, step})}`).catch(() => null);
  const answer = response?.ok ? await response.json().catch(() => null) : null;
  found = {query, step, batch, operator: answer && operatorOf(answer, step)};
  searching = false;
  redraw();
}

export function drawState({batch, step, live}, redraw) {
  const operator = operatorOf(batch, step);
  if (!operator) return;
  const query = byId('search').value;
  const scan = live && query !== '';
  const answered = scan && found?.query === query && found.step === step;
  if (scan && (!answered || (found.batch !== batch && operator.stateRows <= SMALL_STATE))) {
    search(query, step, batch, redraw);
  }
  const matches = row => (row.key ?? '').toLowerCase().includes(query.toLowerCase());
  const source = answered && found.operator || operator;
  const state = source.state.filter(matches).slice(0, MAX_ROWS);
  const timers = source.timers.filter(matches).slice(0, MAX_ROWS);
  const rows = [...state, ...timers.map(timer => ({...timer, value: `timer ${timer.id}`}))];

  const total = plural(operator.stateRows, 'row');
  let hint = state.length < operator.stateRows ? `${count(state.length)} of ${total}` : total;
  if (source !== operator) {
    hint = `${count(source.stateRows)} of ${total} match${
      found.batch === batch || operator.stateRows <= SMALL_STATE ? '' : '; Enter searches again'}`;
  } else if (query) {
    hint = scan ? (answered ? 'the search failed; Enter tries again' : 'searching…')
      : `${count(state.length)} of the ${count(operator.state.length)} listed rows match`;
  }
  byId('state-hint').textContent = hint;
  byId('state').replaceChildren(rows.length === 0
    ? empty(query ? 'No key matches.' : 'This step holds no state.')
    : table([
      ...rows.some(row => row.key != null) ? [{name: 'key', cell: row => row.key}] : [],
      {name: 'window', cell: windowText},
      {name: 'value', cell: row => row.value},
      {name: 'waits for', cell: waitText},
    ], rows));
}
