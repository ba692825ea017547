/** Reads and writes the tables of PostgreSQL and SQLite. */
@NullMarked
package dev.tidemark.connectors.jdbc;

import org.jspecify.annotations.NullMarked;
