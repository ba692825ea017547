/** Sources and sinks for servers, as plain Beam transforms. */
@NullMarked
package dev.tidemark.connectors;

import org.jspecify.annotations.NullMarked;
