package dev.tidemark.connectors.jdbc;

import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.schemas.Schema.FieldType;
import org.apache.beam.sdk.values.Row;
import org.joda.time.Instant;
import org.jspecify.annotations.Nullable;

/** Turns a query's result into rows of plain types. A type that Beam lacks is read as text. */
final class ResultRows {
  /** SQLite's types, each of which can hold the values of those before it. */
  private static final List<FieldType> WIDENING =
      List.of(FieldType.INT64, FieldType.DOUBLE, FieldType.STRING, FieldType.BYTES);

  /** PostgreSQL's driver calls these a boolean and a double, and cannot read them as such. */
  private static final Set<String> ONLY_AS_TEXT = Set.of("bit", "money");

  private static final long EXACT_IN_A_DOUBLE = 1L << 53;

  private ResultRows() {}

  static Schema schemaOf(PreparedStatement query, Dialect dialect) throws SQLException {
    ResultSetMetaData columns = query.getMetaData();
    if (columns == null) {
      throw new SQLException("the statement is not a query");
    }
    List<String> names = new ArrayList<>();
    List<FieldType> types = new ArrayList<>();
    for (int i = 1; i <= columns.getColumnCount(); i++) {
      String name = columns.getColumnLabel(i);
      if (names.contains(name)) {
        throw new SQLException("two columns are named '" + name + "': rename one with AS");
      }
      names.add(name);
      types.add(
          dialect == Dialect.POSTGRESQL && ONLY_AS_TEXT.contains(columns.getColumnTypeName(i))
              ? FieldType.STRING
              : declared(columns.getColumnType(i)));
    }
    if (dialect == Dialect.SQLITE) {
      types = observed(query, types);
    }
    Schema.Builder schema = Schema.builder();
    for (int i = 0; i < names.size(); i++) {
      schema.addNullableField(names.get(i), types.get(i));
    }
    return schema.build();
  }

  static Row current(ResultSet result, Schema schema) throws SQLException {
    List<@Nullable Object> values = new ArrayList<>(schema.getFieldCount());
    for (int i = 1; i <= schema.getFieldCount(); i++) {
      Object value = read(result, i, schema.getField(i - 1).getType());
      values.add(result.wasNull() ? null : value);
    }
    return Row.withSchema(schema).attachValues(values);
  }

  private static FieldType declared(int sqlType) {
    return switch (sqlType) {
      case Types.TINYINT, Types.SMALLINT, Types.INTEGER -> FieldType.INT32;
      case Types.BIGINT -> FieldType.INT64;
      case Types.REAL, Types.FLOAT, Types.DOUBLE -> FieldType.DOUBLE;
      case Types.NUMERIC, Types.DECIMAL -> FieldType.DECIMAL;
      case Types.BIT, Types.BOOLEAN -> FieldType.BOOLEAN;
      case Types.BINARY, Types.BLOB -> FieldType.BYTES;
      case Types.TIMESTAMP, Types.TIMESTAMP_WITH_TIMEZONE -> FieldType.DATETIME;
      default -> FieldType.STRING;
    };
  }

  /** In SQLite any column may hold any value, so only the values tell which type fits them all. */
  private static List<FieldType> observed(PreparedStatement query, List<FieldType> declared)
      throws SQLException {
    int[] widest = new int[declared.size()];
    boolean[] large = new boolean[declared.size()];
    Arrays.fill(widest, -1);
    try (ResultSet result = query.executeQuery()) {
      while (result.next()) {
        for (int i = 0; i < widest.length; i++) {
          Object value = result.getObject(i + 1);
          widest[i] = Math.max(widest[i], value == null ? -1 : WIDENING.indexOf(typeOf(value)));
          large[i] |=
              value instanceof Long whole
                  && (whole > EXACT_IN_A_DOUBLE || whole < -EXACT_IN_A_DOUBLE);
        }
      }
    }
    List<FieldType> types = new ArrayList<>();
    for (int i = 0; i < widest.length; i++) {
      FieldType type = widest[i] < 0 ? declared.get(i) : WIDENING.get(widest[i]);
      if (type.equals(FieldType.DOUBLE) && large[i]) {
        type = FieldType.DECIMAL;
      } else if (type.equals(FieldType.INT64) && declared.get(i).equals(FieldType.BOOLEAN)) {
        type = FieldType.BOOLEAN;
      }
      types.add(type);
    }
    return types;
  }

  private static FieldType typeOf(Object value) {
    if (value instanceof Number) {
      return value instanceof Double ? FieldType.DOUBLE : FieldType.INT64;
    }
    return value instanceof String ? FieldType.STRING : FieldType.BYTES;
  }

  private static @Nullable Object read(ResultSet result, int column, FieldType type)
      throws SQLException {
    return switch (type.getTypeName()) {
      case INT32 -> result.getInt(column);
      case INT64 -> result.getLong(column);
      case DOUBLE -> result.getDouble(column);
      case DECIMAL -> result.getBigDecimal(column);
      case BOOLEAN -> result.getBoolean(column);
      case BYTES -> result.getBytes(column);
      case DATETIME -> {
        OffsetDateTime time =
            result.getString(column) == null
                ? null
                : result.getObject(column, OffsetDateTime.class);
        yield time == null ? null : Instant.ofEpochMilli(time.toInstant().toEpochMilli());
      }
      default -> result.getString(column);
    };
  }
}
