/** Splittable DoFns: restrictions that are worked on a batch at a time, by any worker. */
@NullMarked
package dev.tidemark.runner.splittable;

import org.jspecify.annotations.NullMarked;
