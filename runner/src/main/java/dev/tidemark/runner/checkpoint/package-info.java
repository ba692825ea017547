/** Checkpoints: their files, cutting them between batches, and resuming from them. */
@NullMarked
package dev.tidemark.runner.checkpoint;

import org.jspecify.annotations.NullMarked;
