/** Prints batch reports: as tables that explain themselves, or as a trace of JSON lines. */
@NullMarked
package dev.tidemark.runner.console;

import org.jspecify.annotations.NullMarked;
