/**
 * Encodes, copies and checks values whose types are known only at run time. Not part of the API.
 */
@NullMarked
package dev.tidemark.dstream.internal.coder;

import org.jspecify.annotations.NullMarked;
