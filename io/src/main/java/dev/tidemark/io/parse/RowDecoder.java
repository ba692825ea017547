package dev.tidemark.io.parse;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.values.Row;
import org.jspecify.annotations.Nullable;

/** A decoder of records with named cells, which it converts to the fields of a {@link RowPlan}. */
abstract class RowDecoder extends Decoder {
  private static final int SAMPLE_ROWS = 500;

  /** What the format itself says that a cell is. */
  enum Token {
    /** Delimited text says nothing. */
    UNTYPED,
    STRING,
    NUMBER,
    BOOLEAN,
    ARRAY
  }

  /** Receives every cell of a record. An absent value has no bytes. */
  interface CellVisitor {
    void cell(String name, byte[] bytes, int from, int to, Token token);
  }

  final RowPlan plan;
  private final Schema schema;
  private final int width;
  private final int[] required;
  private Converters.Converter[] converters = {};

  RowDecoder(RowPlan plan, String source, ByteWindow in, Origin origin) {
    super(source, in, origin);
    this.plan = plan;
    this.schema = plan.schema();
    this.width = schema.getFieldCount();
    this.required =
        IntStream.range(0, plan.fields.size())
            .filter(i -> !plan.fields.get(i).getType().getNullable())
            .toArray();
  }

  /** Shows the framed record's cells, or throws {@link BadValue}. */
  abstract void visit(CellVisitor visitor);

  /** Sets {@code values} from the framed record, by way of {@link #value}. */
  abstract void read(@Nullable Object[] values);

  /** What to assume of numbers where the first rows do not tell. */
  abstract DecimalMark usualMark();

  /** The names of the columns, as far as they are known without a record. */
  abstract List<String> columns();

  /** The cells of the first records at hand, which stay unread. */
  final Sample sample() {
    int position = in.position;
    long firstLine = in.line;
    Sample sample = new Sample(plan.format.decimalMark, usualMark());
    for (int rows = 0; rows < SAMPLE_ROWS; ) {
      Frame frame = frameAtHand();
      if (frame == Frame.INCOMPLETE) {
        break;
      }
      if (frame == Frame.RECORD) {
        rows++;
        try {
          visit(sample);
        } catch (BadValue reportedWhenRead) {
          // The record is judged when its turn comes.
        }
      }
    }
    in.position = position;
    in.line = firstLine;
    return sample;
  }

  /** Chooses how to read each field, from how the first rows are written. */
  final void calibrate(Sample sample) {
    converters =
        plan.fields.stream()
            .map(field -> Converters.of(field, plan.format, sample))
            .toArray(Converters.Converter[]::new);
  }

  @Override
  final Object convert() {
    @Nullable Object[] values = new Object[width];
    read(values);
    for (int field : required) {
      if (values[field] == null) {
        throw missing(field);
      }
    }
    if (width > converters.length) {
      values[width - 2] = in.text(start, end);
      values[width - 1] = header();
    }
    return Row.withSchema(schema).attachValues(Arrays.asList(values));
  }

  /** Converts a cell for the field numbered {@code field}. */
  final @Nullable Object value(int field, byte[] bytes, int from, int to, Token token) {
    try {
      return converters[field].convert(bytes, from, to, token);
    } catch (BadValue fault) {
      throw new BadValue(
          fault.reason, schema.nameOf(field), new String(bytes, from, to - from, UTF_8));
    }
  }

  BadValue missing(int field) {
    return new BadValue(
        field == plan.timeIndex ? "the event time is missing" : "a value is required",
        schema.nameOf(field),
        null);
  }
}
