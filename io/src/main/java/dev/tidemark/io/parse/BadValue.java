package dev.tidemark.io.parse;

import org.jspecify.annotations.Nullable;

/** Why a cell or record cannot be read. It has no stack trace, as a file may hold millions. */
final class BadValue extends RuntimeException {
  private static final long serialVersionUID = 1;

  final String reason;
  final @Nullable String column;
  final @Nullable String value;

  BadValue(String reason) {
    this(reason, null, null);
  }

  BadValue(String reason, @Nullable String column, @Nullable String value) {
    super(reason, null, false, false);
    this.reason = reason;
    this.column = column;
    this.value = value;
  }
}
