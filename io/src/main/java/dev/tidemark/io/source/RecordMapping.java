package dev.tidemark.io.source;

import java.io.Serializable;
import java.lang.reflect.Constructor;
import java.lang.reflect.RecordComponent;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.schemas.Schema.FieldType;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.Row;
import org.apache.beam.sdk.values.TypeDescriptor;
import org.joda.time.Instant;
import org.joda.time.ReadableInstant;
import org.jspecify.annotations.Nullable;

/** Maps between a Java record and a Row. A primitive component makes its column required. */
final class RecordMapping<T extends Record> implements Serializable {
  private static final long serialVersionUID = 1;
  private static final Map<Class<?>, FieldType> TYPES =
      Map.ofEntries(
          Map.entry(String.class, FieldType.STRING),
          Map.entry(long.class, FieldType.INT64),
          Map.entry(Long.class, FieldType.INT64),
          Map.entry(int.class, FieldType.INT32),
          Map.entry(Integer.class, FieldType.INT32),
          Map.entry(double.class, FieldType.DOUBLE),
          Map.entry(Double.class, FieldType.DOUBLE),
          Map.entry(boolean.class, FieldType.BOOLEAN),
          Map.entry(Boolean.class, FieldType.BOOLEAN),
          Map.entry(BigDecimal.class, FieldType.DECIMAL),
          Map.entry(Instant.class, FieldType.DATETIME),
          Map.entry(java.time.Instant.class, FieldType.DATETIME));

  private final Class<T> type;
  private final Schema schema;
  private transient @Nullable Access<T> access;

  private record Access<T>(Constructor<T> constructor, List<RecordComponent> components) {}

  RecordMapping(Class<T> type) {
    this.type = type;
    Schema.Builder fields = Schema.builder();
    for (RecordComponent component : type.getRecordComponents()) {
      FieldType field = TYPES.get(component.getType());
      if (field == null) {
        throw new IllegalArgumentException(
            type.getSimpleName()
                + "."
                + component.getName()
                + " is a "
                + component.getType().getSimpleName()
                + ": use String, long, int, double, boolean, BigDecimal or Instant");
      }
      fields.addField(component.getName(), field.withNullable(!component.getType().isPrimitive()));
    }
    this.schema = fields.build();
  }

  Schema schema() {
    return schema;
  }

  PTransform<PBegin, PCollection<T>> reading(RowSource rows) {
    return PTransform.compose(
        "ReadRecords",
        (PBegin input) -> {
          for (Schema.Field field : schema.getFields()) {
            Schema read = rows.schema();
            if (!read.hasField(field.getName())
                || read.getField(field.getName()).getType().getTypeName()
                    != field.getType().getTypeName()) {
              throw new IllegalArgumentException(
                  type.getSimpleName()
                      + "."
                      + field.getName()
                      + " is not among the selected columns, or is the time column and not an Instant");
            }
          }
          TypeDescriptor<T> descriptor = TypeDescriptor.of(type);
          return input
              .apply(rows)
              .apply("ToRecords", MapElements.into(descriptor).via(this::toRecord))
              .setSchema(schema, descriptor, this::toRow, this::toRecord);
        });
  }

  private T toRecord(Row row) {
    List<RecordComponent> components = access().components;
    @Nullable Object[] values = new Object[components.size()];
    for (int i = 0; i < values.length; i++) {
      Object value = row.getValue(components.get(i).getName());
      values[i] =
          value instanceof ReadableInstant time
                  && components.get(i).getType() == java.time.Instant.class
              ? java.time.Instant.ofEpochMilli(time.getMillis())
              : value;
    }
    try {
      return access().constructor.newInstance(values);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("cannot make a " + type.getSimpleName() + " of " + row, e);
    }
  }

  private Row toRow(T record) {
    List<@Nullable Object> values = new ArrayList<>();
    try {
      for (RecordComponent component : access().components) {
        Object value = component.getAccessor().invoke(record);
        values.add(
            value instanceof java.time.Instant time
                ? Instant.ofEpochMilli(time.toEpochMilli())
                : value);
      }
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("cannot read a " + type.getSimpleName(), e);
    }
    return Row.withSchema(schema).attachValues(values);
  }

  private Access<T> access() {
    Access<T> known = access;
    if (known == null) {
      List<RecordComponent> components = List.of(type.getRecordComponents());
      components.forEach(component -> component.getAccessor().setAccessible(true));
      try {
        known =
            new Access<>(
                type.getDeclaredConstructor(
                    components.stream().map(RecordComponent::getType).toArray(Class<?>[]::new)),
                components);
      } catch (NoSuchMethodException e) {
        throw new AssertionError("every record has a canonical constructor", e);
      }
      known.constructor.setAccessible(true);
      access = known;
    }
    return known;
  }
}
