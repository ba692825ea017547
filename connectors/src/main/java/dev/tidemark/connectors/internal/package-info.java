/** What the connectors share. Not for users. */
@NullMarked
package dev.tidemark.connectors.internal;

import org.jspecify.annotations.NullMarked;
