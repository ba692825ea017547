/** The class path, which grows by the optional parts and the user's code that a job needs. */
@NullMarked
package dev.tidemark.cli.classpath;

import org.jspecify.annotations.NullMarked;
