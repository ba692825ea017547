package dev.tidemark.connectors.jdbc;

import java.math.BigDecimal;
import java.math.MathContext;
import java.sql.SQLException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.temporal.Temporal;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** What differs between the databases. */
enum Dialect {
  POSTGRESQL(
      "jdbc:postgresql:",
      Map.of("loginTimeout", "20", "tcpKeepAlive", "true", "stringtype", "unspecified")) {
    @Override
    String typeName(ColumnType type) {
      return type.postgresql;
    }

    @Override
    Object toDatabase(Object value) {
      return value instanceof Instant instant ? instant.atOffset(ZoneOffset.UTC) : value;
    }

    /** A lost connection, a shutdown or start-up, too many clients, or a lost race for a lock. */
    @Override
    boolean mayPass(SQLException e) {
      String state = String.valueOf(e.getSQLState());
      return Stream.of("08", "57P", "53300", "40").anyMatch(state::startsWith);
    }
  },

  SQLITE("jdbc:sqlite:", Map.of("busy_timeout", "5000")) {
    @Override
    String typeName(ColumnType type) {
      return type.sqlite;
    }

    @Override
    Object toDatabase(Object value) {
      if (value instanceof BigDecimal decimal) {
        return sqliteNumber(decimal);
      }
      return value instanceof Temporal ? value.toString() : value;
    }

    /** SQLITE_BUSY and SQLITE_LOCKED: another connection has the file. */
    @Override
    boolean mayPass(SQLException e) {
      return Set.of(5, 6).contains(e.getErrorCode() & 0xFF);
    }
  };

  private final String prefix;

  @SuppressWarnings("ImmutableEnumChecker") // Made by Map.of.
  final Map<String, String> defaults;

  Dialect(String prefix, Map<String, String> defaults) {
    this.prefix = prefix;
    this.defaults = defaults;
  }

  static Dialect of(String url) {
    return Stream.of(values())
        .filter(dialect -> url.startsWith(dialect.prefix))
        .findFirst()
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "a database is written jdbc:postgresql://host:port/name or jdbc:sqlite:FILE"));
  }

  abstract String typeName(ColumnType type);

  /** The object to give the driver for a value. */
  abstract Object toDatabase(Object value);

  /** Whether the same work may succeed if it is tried again. */
  abstract boolean mayPass(SQLException e);

  /** SQLite has no decimals. What has too many digits for its numbers is kept as text. */
  private static Object sqliteNumber(BigDecimal decimal) {
    if (BigDecimal.valueOf(decimal.longValue()).compareTo(decimal) == 0) {
      return decimal.longValue();
    }
    BigDecimal digits = decimal.stripTrailingZeros();
    double nearest = decimal.doubleValue();
    boolean fraction = digits.scale() > 0 && Math.abs(nearest) >= Double.MIN_NORMAL;
    return fraction && digits.precision() <= MathContext.DECIMAL64.getPrecision()
        ? nearest
        : decimal.toString();
  }
}
