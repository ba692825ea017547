/** A pipeline as the engine sees it: steps, the edges between them, and where stages begin. */
@NullMarked
package dev.tidemark.runner.plan;

import org.jspecify.annotations.NullMarked;
