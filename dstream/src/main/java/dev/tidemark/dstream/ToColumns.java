package dev.tidemark.dstream;

import java.lang.reflect.RecordComponent;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.values.Row;
import org.joda.time.Instant;
import org.jspecify.annotations.Nullable;

/** Spreads a row over the columns of a schema, the first of which is the batch time. */
final class ToColumns extends DoFn<Object, Row> {
  private static final long serialVersionUID = 1;

  private final Schema schema;

  ToColumns(Schema schema) {
    this.schema = schema;
  }

  @ProcessElement
  public void process(@Element Object row, @Timestamp Instant timestamp, OutputReceiver<Row> out)
      throws ReflectiveOperationException {
    List<@Nullable Object> cells = new ArrayList<>();
    cells.add(new Time(timestamp.getMillis() + 1));
    spread(row, cells);
    if (cells.size() != schema.getFieldCount()) {
      throw new IllegalArgumentException(
          "the row %s has %d parts, for the columns %s"
              .formatted(
                  row,
                  cells.size() - 1,
                  schema.getFieldNames().subList(1, schema.getFieldCount())));
    }
    for (int i = 0; i < cells.size(); i++) {
      Object cell = cells.get(i);
      cells.set(i, cell == null ? null : convert(cell, schema.getField(i)));
    }
    out.output(Row.withSchema(schema).addValues(cells).build());
  }

  private static void spread(@Nullable Object part, List<@Nullable Object> cells)
      throws ReflectiveOperationException {
    if (part instanceof Tuple2<?, ?> pair) {
      spread(pair._1, cells);
      spread(pair._2, cells);
    } else if (part instanceof Optional<?> optional) {
      spread(optional.orNull(), cells);
    } else if (part instanceof List<?> list) {
      for (Object item : list) {
        spread(item, cells);
      }
    } else if (part instanceof Record && !(part instanceof Time)) {
      for (RecordComponent component : part.getClass().getRecordComponents()) {
        var accessor = component.getAccessor();
        accessor.setAccessible(true);
        spread(accessor.invoke(part), cells);
      }
    } else {
      cells.add(part);
    }
  }

  private static Object convert(Object cell, Schema.Field column) {
    try {
      return switch (column.getType().getTypeName()) {
        case STRING -> cell.toString();
        case INT32 -> new BigDecimal(cell.toString()).intValueExact();
        case INT64 -> new BigDecimal(cell.toString()).longValueExact();
        case DECIMAL -> new BigDecimal(cell.toString());
        case DOUBLE -> ((Number) cell).doubleValue();
        case DATETIME -> instant(cell);
        default -> (Boolean) cell;
      };
    } catch (ArithmeticException | ClassCastException | NumberFormatException e) {
      throw new IllegalArgumentException(
          "the value %s does not fit the column %s, of type %s"
              .formatted(cell, column.getName(), column.getType().getTypeName()),
          e);
    }
  }

  private static Instant instant(Object cell) {
    if (cell instanceof Time time) {
      return Instant.ofEpochMilli(time.milliseconds());
    }
    return cell instanceof java.time.Instant time
        ? Instant.ofEpochMilli(time.toEpochMilli())
        : (Instant) cell;
  }
}
