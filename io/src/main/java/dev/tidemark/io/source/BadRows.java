package dev.tidemark.io.source;

import dev.tidemark.io.parse.BadRow;
import dev.tidemark.io.parse.BadRowException;

/** What a source does with a record that it cannot read. */
enum BadRows {
  /** Fails the job. */
  STOP,
  /** Warns and goes on. */
  REPORT,
  /** Passes it on among the rows, to be sent to a rejects file. */
  KEEP;

  /** Deals with the row, and tells whether the source should emit it. */
  boolean handle(BadRow row, BadRowLog log) {
    switch (this) {
      case STOP -> throw new BadRowException(row, ". To set bad rows aside, give --rejects FILE");
      case REPORT -> log.report(row);
      case KEEP -> log.count();
    }
    return this == KEEP;
  }
}
