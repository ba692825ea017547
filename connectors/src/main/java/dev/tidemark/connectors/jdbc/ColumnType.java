package dev.tidemark.connectors.jdbc;

import java.time.Instant;
import java.util.Map;
import org.apache.beam.sdk.schemas.Schema.Field;
import org.apache.beam.sdk.schemas.Schema.FieldType;
import org.apache.beam.sdk.schemas.Schema.LogicalType;
import org.apache.beam.sdk.schemas.logicaltypes.MicrosInstant;
import org.apache.beam.sdk.schemas.logicaltypes.NanosInstant;
import org.apache.beam.sdk.schemas.logicaltypes.PassThroughLogicalType;
import org.apache.beam.sdk.schemas.logicaltypes.SqlTypes;
import org.joda.time.ReadableInstant;

/** The kinds of field that a column can hold, with each database's name for them. */
enum ColumnType {
  TEXT("text", "TEXT"),
  INTEGER("integer", "INTEGER"),
  LONG("bigint", "INTEGER"),
  FLOAT("real", "REAL"),
  DOUBLE("double precision", "REAL"),
  // SQLite rounds a long number in a NUMERIC column, and keeps what it is given in an untyped one.
  DECIMAL("numeric", ""),
  BOOLEAN("boolean", "BOOLEAN"),
  BYTES("bytea", "BLOB"),
  INSTANT("timestamptz", "TEXT"),
  DATE("date", "TEXT"),
  TIME("time", "TEXT"),
  LOCAL_DATE_TIME("timestamp", "TEXT"),
  UUID("uuid", "TEXT");

  private static final Map<String, ColumnType> LOGICAL =
      Map.of(
          SqlTypes.DATE.getIdentifier(),
          DATE,
          SqlTypes.TIME.getIdentifier(),
          TIME,
          SqlTypes.DATETIME.getIdentifier(),
          LOCAL_DATE_TIME,
          SqlTypes.UUID.getIdentifier(),
          UUID,
          MicrosInstant.IDENTIFIER,
          INSTANT,
          NanosInstant.IDENTIFIER,
          INSTANT);

  final String postgresql;
  final String sqlite;

  ColumnType(String postgresql, String sqlite) {
    this.postgresql = postgresql;
    this.sqlite = sqlite;
  }

  static ColumnType of(Field field) {
    FieldType type = field.getType();
    LogicalType<?, ?> logical = type.getLogicalType();
    if (logical != null) {
      ColumnType known = LOGICAL.get(logical.getIdentifier());
      if (known != null) {
        return known;
      }
      if (logical instanceof PassThroughLogicalType) {
        type = logical.getBaseType();
      }
    }
    return switch (type.getTypeName()) {
      case STRING -> TEXT;
      case BYTE, INT16, INT32 -> INTEGER;
      case INT64 -> LONG;
      case FLOAT -> FLOAT;
      case DOUBLE -> DOUBLE;
      case DECIMAL -> DECIMAL;
      case BOOLEAN -> BOOLEAN;
      case BYTES -> BYTES;
      case DATETIME -> INSTANT;
      case ARRAY, ITERABLE, MAP, ROW, LOGICAL_TYPE ->
          throw new IllegalArgumentException(
              "a database column cannot hold the field '%s', of type %s: flatten it or make it text"
                  .formatted(field.getName(), field.getType()));
    };
  }

  /** A row's value as a class that JDBC knows. */
  static Object plain(Object value) {
    return value instanceof ReadableInstant joda ? Instant.ofEpochMilli(joda.getMillis()) : value;
  }
}
