package dev.tidemark.io.parse;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.Serializable;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.beam.sdk.annotations.Internal;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.schemas.Schema.FieldType;
import org.apache.beam.sdk.values.Row;
import org.joda.time.Instant;
import org.jspecify.annotations.Nullable;

/** A {@link RowFormat} with its schema settled: what a source hands to its readers. */
@Internal
public final class RowPlan implements Serializable {
  private static final long serialVersionUID = 1;

  /** An input that can be looked at before the job runs. */
  public interface Input {
    String name();

    long size();

    boolean isCompressed();

    Feed open() throws IOException;
  }

  final RowFormat format;

  /** The fields that are read from columns, which the originals follow in the schema. */
  final List<Schema.Field> fields;

  final int timeIndex;
  private final Schema schema;

  RowPlan(RowFormat format, List<Schema.Field> fields) {
    if (!format.header && format.declared == null) {
      throw new IllegalArgumentException("--no-header needs --schema to name the columns");
    }
    this.format = format;
    this.fields = List.copyOf(fields);
    this.timeIndex = names().indexOf(format.time);
    Schema.Builder builder = Schema.builder().addFields(fields);
    if (format.originals) {
      builder.addStringField(RowFormat.ORIGINAL);
      builder.addNullableField(RowFormat.ORIGINAL_HEADER, FieldType.STRING);
    }
    this.schema = builder.build();
  }

  /** Plans for input that cannot be looked at first. */
  public static RowPlan ofStream(RowFormat format) {
    if (format.columns == null && format.declared == null) {
      throw new IllegalArgumentException(
          "a schema is inferred only from complete files: give this source one, such as"
              + " id:long,name:string,at:timestamp");
    }
    return new RowPlan(format, select(format, name -> FieldType.DECIMAL));
  }

  /** Plans for files, and refuses a column that they do not have. */
  public static RowPlan ofFiles(RowFormat format, List<? extends Input> files) {
    return new Survey(format, files).plan();
  }

  /** The fields that the format selects; {@code ordered} types the columns that are only sorted. */
  static List<Schema.Field> select(RowFormat format, Function<String, FieldType> ordered) {
    Map<String, Schema.Field> fields = new LinkedHashMap<>();
    Schema declared = format.declared == null ? Schema.of() : format.declared;
    if (format.columns == null) {
      declared.getFields().forEach(field -> fields.put(field.getName(), field));
    } else {
      List<Column> columns = new ArrayList<>(format.columns);
      columns.sort(Comparator.comparing(Column::need));
      for (Column column : columns) {
        int[] at = Names.find(column.name(), declared.getFieldNames());
        FieldType type =
            at.length > 0
                ? declared.getField(at[0]).getType()
                : switch (column.need()) {
                  case TEXT -> FieldType.STRING;
                  case ORDERED -> ordered.apply(column.name());
                  case NUMBER -> FieldType.DECIMAL;
                };
        fields.put(column.name(), Schema.Field.nullable(column.name(), type));
      }
    }
    if (format.time != null) {
      fields.put(format.time, Schema.Field.of(format.time, FieldType.DATETIME));
    }
    return List.copyOf(fields.values());
  }

  public Schema schema() {
    return schema;
  }

  public boolean hasTime() {
    return timeIndex >= 0;
  }

  /** The row's event time, or null if there is no time column. */
  public @Nullable Instant timeOf(Row row) {
    return timeIndex < 0 ? null : row.<Instant>getValue(timeIndex);
  }

  /** Starts to decode {@code feed}. Its records come out as {@link Row}s and {@link BadRow}s. */
  public Decoder open(String source, Feed feed, Decoder.Origin origin) {
    Charset charset = Charset.forName(format.encoding);
    ByteWindow in = new ByteWindow(charset.equals(UTF_8) ? feed : new Transcoder(feed, charset));
    return format.formatOf(source).isJson()
        ? new JsonDecoder(this, source, in, origin)
        : new CsvDecoder(this, source, in, origin);
  }

  /** Whether a reader can start in the middle of this file. */
  public boolean canSplit(Input file) throws IOException {
    if (file.isCompressed() || !format.encoding.equals(UTF_8.name())) {
      return false;
    }
    try (Decoder decoder = open(file.name(), file.open(), Decoder.Origin.FILE)) {
      return decoder.canSplit();
    }
  }

  List<String> names() {
    return fields.stream().map(Schema.Field::getName).toList();
  }

  @Override
  public String toString() {
    return format.toString();
  }
}
