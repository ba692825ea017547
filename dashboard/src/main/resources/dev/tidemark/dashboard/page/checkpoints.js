// The checkpoint history.

import {byId, empty, table} from './dom.js';
import {bytes, count, duration, millis, moment} from './format.js';

export function drawCheckpoints({checkpoints}) {
  byId('checkpoints').replaceChildren(checkpoints.length === 0
    ? empty('No checkpoint has been taken.')
    : table([
      {name: 'id', cell: row => count(row.id)},
      {name: 'time', cell: row => moment(millis(row.time))},
      {name: 'size', numeric: true, cell: row => bytes(row.bytes)},
      {name: 'pause', numeric: true, cell: row => duration(row.pauseMillis)},
      {name: 'write', numeric: true, cell: row => duration(row.writeMillis)},
    ], checkpoints.toReversed()));
}
