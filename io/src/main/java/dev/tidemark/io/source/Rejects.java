package dev.tidemark.io.source;

import dev.tidemark.io.parse.BadRow;
import dev.tidemark.io.sink.ResultSink;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import org.apache.beam.sdk.annotations.Internal;
import org.apache.beam.sdk.coders.CustomCoder;
import org.apache.beam.sdk.coders.RowCoder;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionTuple;
import org.apache.beam.sdk.values.Row;
import org.apache.beam.sdk.values.TupleTag;
import org.apache.beam.sdk.values.TupleTagList;

/** Parts a source's bad rows from its good ones. */
@Internal
public final class Rejects {
  private static final TupleTag<Row> GOOD = new TupleTag<>("rows");
  private static final TupleTag<Row> BAD = new TupleTag<>("rejects");

  private Rejects() {}

  /** Writes the {@link BadRow}s among {@code records} to the sink, and returns the rest. */
  public static PCollection<Row> divert(
      PCollection<Object> records, RowCoder rows, ResultSink sink) {
    PCollectionTuple parted =
        records.apply("Check", ParDo.of(new PartFn()).withOutputTags(GOOD, TupleTagList.of(BAD)));
    PCollection<Row> good = parted.get(GOOD).setCoder(rows);
    parted
        .get(BAD)
        .setRowSchema(BadRow.SCHEMA)
        .apply("Rejects", sink.sortedBy(List.of("source", "line")).uncounted());
    return good;
  }

  static final class PartFn extends DoFn<Object, Row> {
    private static final long serialVersionUID = 1;

    @ProcessElement
    public void process(ProcessContext context) {
      if (context.element() instanceof BadRow bad) {
        context.output(BAD, bad.toRow());
      } else {
        context.output((Row) context.element());
      }
    }
  }

  /** Encodes a {@link Row} or a {@link BadRow}. */
  public static final class RecordCoder extends CustomCoder<Object> {
    private static final long serialVersionUID = 1;

    private final RowCoder rows;
    private final RowCoder badRows = RowCoder.of(BadRow.SCHEMA);

    public RecordCoder(RowCoder rows) {
      this.rows = rows;
    }

    @Override
    public void encode(Object record, OutputStream out) throws IOException {
      if (record instanceof BadRow bad) {
        out.write(1);
        badRows.encode(bad.toRow(), out);
      } else {
        out.write(0);
        rows.encode((Row) record, out);
      }
    }

    @Override
    public Object decode(InputStream in) throws IOException {
      if (in.read() == 0) {
        return rows.decode(in);
      }
      Row row = badRows.decode(in);
      return new BadRow(
          row.getValue(0),
          row.<Long>getValue(1),
          row.getValue(2),
          row.getValue(3),
          row.getValue(4),
          row.getValue(5));
    }
  }
}
