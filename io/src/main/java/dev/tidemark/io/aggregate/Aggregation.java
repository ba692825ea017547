package dev.tidemark.io.aggregate;

import dev.tidemark.io.InputException;
import dev.tidemark.io.parse.Column;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.RowCoder;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.schemas.Schema.FieldType;
import org.apache.beam.sdk.schemas.Schema.TypeName;
import org.apache.beam.sdk.transforms.Combine;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.windowing.BoundedWindow;
import org.apache.beam.sdk.transforms.windowing.GlobalWindow;
import org.apache.beam.sdk.transforms.windowing.GlobalWindows;
import org.apache.beam.sdk.transforms.windowing.IntervalWindow;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.Row;
import org.jspecify.annotations.Nullable;

/**
 * Aggregates rows by window and key. A result has {@code window_start} and {@code window_end},
 * unless its window is the global one, then the keys, then the aggregates.
 */
public final class Aggregation extends PTransform<PCollection<Row>, PCollection<Row>> {
  private static final long serialVersionUID = 1;
  private static final List<String> WINDOW_COLUMNS = List.of("window_start", "window_end");

  private final List<String> keys;
  private final List<Aggregate> aggregates;
  private final @Nullable Windows windows;
  private final Emission emission;

  private Aggregation(
      List<String> keys, List<Aggregate> aggregates, @Nullable Windows windows, Emission emission) {
    this.keys = List.copyOf(keys);
    this.aggregates = List.copyOf(aggregates);
    this.windows = windows;
    this.emission = emission;
  }

  /** Aggregates in the input's own windows, by its own trigger. */
  public static Aggregation of(List<String> keys, List<Aggregate> aggregates) {
    Set<String> names = new HashSet<>(WINDOW_COLUMNS);
    for (String name :
        Stream.concat(keys.stream(), aggregates.stream().map(Aggregate::name)).toList()) {
      if (!names.add(name)) {
        throw new IllegalArgumentException(
            "the result would have two columns named '" + name + "'");
      }
    }
    return new Aggregation(keys, aggregates, null, Emission.append());
  }

  public Aggregation withWindows(Windows windows) {
    return new Aggregation(keys, aggregates, windows, emission);
  }

  /** Goes with {@link #withWindows}. Bounded input gives one result per window and key anyway. */
  public Aggregation withEmission(Emission emission) {
    return new Aggregation(keys, aggregates, windows, emission);
  }

  /** The columns that this reads, for {@link dev.tidemark.io.parse.RowFormat#withColumns}. */
  public List<Column> columns() {
    List<Column> columns = new ArrayList<>();
    keys.forEach(key -> columns.add(new Column(key, Column.Need.TEXT)));
    for (Aggregate aggregate : aggregates) {
      if (aggregate.column() != null) {
        columns.add(new Column(aggregate.column(), aggregate.need()));
      }
    }
    return columns;
  }

  /** The columns that tell one result from another: the window, if one was set, and the keys. */
  public List<String> identity() {
    boolean windowed = windows != null && !(windows.windowFn() instanceof GlobalWindows);
    return windowed ? Stream.concat(WINDOW_COLUMNS.stream(), keys.stream()).toList() : keys;
  }

  @Override
  public PCollection<Row> expand(PCollection<Row> input) {
    Schema schema = input.getSchema();
    List<Schema.Field> keyFields = keys.stream().map(key -> keyField(schema, key)).toList();
    GroupKey.KeyCoder keyCoder = new GroupKey.KeyCoder(keyFields);
    AggregateFn fn = new AggregateFn(aggregates, schema);

    PCollection<Row> windowed = input;
    if (windows != null) {
      boolean stream = input.isBounded() == PCollection.IsBounded.UNBOUNDED;
      boolean endless = stream && windows.windowFn() instanceof GlobalWindows;
      Emission when = stream ? emission : Emission.append();
      windowed =
          input.apply("Window", windows.<Row>assign(window -> when.configure(window, endless)));
    }
    Schema.Builder results = Schema.builder();
    boolean global = windowed.getWindowingStrategy().getWindowFn() instanceof GlobalWindows;
    if (!global) {
      WINDOW_COLUMNS.forEach(results::addDateTimeField);
    }
    Schema resultSchema = results.addFields(keyFields).addFields(fn.results().getFields()).build();
    return windowed
        .apply("Key", ParDo.of(new KeyFn(keys, schema)))
        .setCoder(KvCoder.of(keyCoder, input.getCoder()))
        .apply("Combine", Combine.<GroupKey, Row, Row>perKey(fn))
        .setCoder(KvCoder.of(keyCoder, RowCoder.of(fn.results())))
        .apply("Results", ParDo.of(new ResultFn(resultSchema, keys.size())))
        .setCoder(RowCoder.of(resultSchema));
  }

  private static Schema.Field keyField(Schema schema, String key) {
    FieldType type = schema.getField(indexOf(schema, key)).getType();
    if (!type.getTypeName().isPrimitiveType() || type.getTypeName() == TypeName.BYTES) {
      throw new InputException(
          "cannot group by " + key + ", which holds " + type.getTypeName() + " values");
    }
    return Schema.Field.of(key, type.withNullable(type.getTypeName() != TypeName.STRING));
  }

  static int indexOf(Schema schema, String column) {
    if (!schema.hasField(column)) {
      throw new InputException(
          "the rows have no column '"
              + column
              + "'. Their columns are: "
              + String.join(", ", schema.getFieldNames()));
    }
    return schema.indexOf(column);
  }

  /** Keys each row. Absent text and empty text are one key, since a file cannot tell them apart. */
  static final class KeyFn extends DoFn<Row, KV<GroupKey, Row>> {
    private static final long serialVersionUID = 1;

    private final List<String> names;
    private final int[] columns;
    private final boolean[] isText;

    /** Windows share the object of a key that comes often, which saves heap and cache misses. */
    private final @Nullable GroupKey[] recent = new GroupKey[1 << 10];

    KeyFn(List<String> names, Schema schema) {
      this.names = names;
      this.columns = names.stream().mapToInt(schema::indexOf).toArray();
      this.isText = new boolean[columns.length];
      for (int i = 0; i < columns.length; i++) {
        isText[i] = schema.getField(columns[i]).getType().getTypeName() == TypeName.STRING;
      }
    }

    @ProcessElement
    public void process(ProcessContext context) {
      Row row = context.element();
      context.output(KV.of(columns.length == 0 ? null : key(row), row));
    }

    private GroupKey key(Row row) {
      @Nullable Object[] values = new Object[columns.length];
      for (int i = 0; i < values.length; i++) {
        Object value = row.getValue(columns[i]);
        if (isText[i]) {
          values[i] = value == null ? "" : value;
        } else {
          values[i] = value == null ? null : Accumulator.canonical(value);
        }
      }
      GroupKey key = new GroupKey(names, values);
      int slot = key.hashCode() & (recent.length - 1);
      GroupKey known = recent[slot];
      if (known != null && known.equals(key)) {
        return known;
      }
      recent[slot] = key;
      return key;
    }
  }

  static final class ResultFn extends DoFn<KV<GroupKey, Row>, Row> {
    private static final long serialVersionUID = 1;

    private final Schema schema;
    private final int keyCount;

    ResultFn(Schema schema, int keyCount) {
      this.schema = schema;
      this.keyCount = keyCount;
    }

    @ProcessElement
    public void process(ProcessContext context, BoundedWindow window) {
      List<@Nullable Object> values = new ArrayList<>(schema.getFieldCount());
      if (!(window instanceof GlobalWindow)) {
        values.add(((IntervalWindow) window).start());
        values.add(((IntervalWindow) window).end());
      }
      for (int i = 0; i < keyCount; i++) {
        values.add(context.element().getKey().value(i));
      }
      values.addAll(context.element().getValue().getValues());
      context.output(Row.withSchema(schema).attachValues(values));
    }
  }
}
