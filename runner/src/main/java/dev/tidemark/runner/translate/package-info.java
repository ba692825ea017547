/** Turns a Beam pipeline into a plan. */
@NullMarked
package dev.tidemark.runner.translate;

import org.jspecify.annotations.NullMarked;
