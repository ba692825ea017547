/** How bytes become typed rows. Start at {@link dev.tidemark.io.parse.RowFormat}. */
@NullMarked
package dev.tidemark.io.parse;

import org.jspecify.annotations.NullMarked;
