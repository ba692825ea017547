/** Files, standard input and sockets as Beam sources. */
@NullMarked
package dev.tidemark.io.source;

import org.jspecify.annotations.NullMarked;
