/** Drives a pipeline from a test, one batch at a time. It needs no test framework. */
@NullMarked
package dev.tidemark.runner.testing;

import org.jspecify.annotations.NullMarked;
