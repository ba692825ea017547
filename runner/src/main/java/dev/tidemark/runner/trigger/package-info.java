/** Beam's triggers, compiled into a tree of clauses over a few numbers for each window. */
@NullMarked
package dev.tidemark.runner.trigger;

import org.jspecify.annotations.NullMarked;
