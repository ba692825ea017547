/** The runner, its options and the handle on a running job. */
@NullMarked
package dev.tidemark.runner;

import org.jspecify.annotations.NullMarked;
