/** Rows as text on standard output, in a file or in part files. */
@NullMarked
package dev.tidemark.io.sink;

import org.jspecify.annotations.NullMarked;
