/** What every operator builds on: how rows travel, the operator's interface, keys and alarms. */
@NullMarked
package dev.tidemark.runner.flow;

import org.jspecify.annotations.NullMarked;
