/** Stateful DoFns: their state and timers by key and window. */
@NullMarked
package dev.tidemark.runner.state;

import org.jspecify.annotations.NullMarked;
