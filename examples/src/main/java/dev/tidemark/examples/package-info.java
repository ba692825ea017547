/** Programs of one file each, which {@code ./tidemark java FILE} runs. */
@NullMarked
package dev.tidemark.examples;

import org.jspecify.annotations.NullMarked;
