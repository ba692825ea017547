/** The loop of batches: it runs the stages of a plan in order on a pool of workers. */
@NullMarked
package dev.tidemark.runner.engine;

import org.jspecify.annotations.NullMarked;
