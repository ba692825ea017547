/** Calls DoFns: their lifecycle, their arguments and their outputs. */
@NullMarked
package dev.tidemark.runner.pardo;

import org.jspecify.annotations.NullMarked;
