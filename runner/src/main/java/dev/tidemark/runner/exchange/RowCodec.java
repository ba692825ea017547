package dev.tidemark.runner.exchange;

import dev.tidemark.runner.flow.Block;
import dev.tidemark.runner.flow.Envelope;
import dev.tidemark.runner.flow.Input;
import dev.tidemark.runner.flow.Keys;
import dev.tidemark.runner.flow.Metadata;
import dev.tidemark.runner.flow.Output;
import dev.tidemark.runner.flow.Records;
import dev.tidemark.runner.flow.SliceGrid;
import dev.tidemark.runner.flow.Times;
import dev.tidemark.runner.plan.Edge;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.NullableCoder;
import org.apache.beam.sdk.coders.StringUtf8Coder;
import org.apache.beam.sdk.coders.VarLongCoder;
import org.apache.beam.sdk.transforms.windowing.BoundedWindow;
import org.apache.beam.sdk.transforms.windowing.PaneInfo;
import org.apache.beam.sdk.values.CausedByDrain;
import org.apache.beam.sdk.values.ValueKind;
import org.jspecify.annotations.Nullable;

/**
 * Writes rows as bytes and reads them back. A row's tracing context belongs to its process, and is
 * the one thing that is left out.
 *
 * @param keys null if rows have no key beside their value
 */
public record RowCodec(@Nullable Keys keys, Coder<Object> values, Coder<BoundedWindow> windows) {
  /** Stands in place of the number of windows. */
  private static final int SLICE = -1;

  private static final Coder<String> RECORD_ID = NullableCoder.of(StringUtf8Coder.of());
  private static final Coder<Long> RECORD_OFFSET = NullableCoder.of(VarLongCoder.of());

  /** For the rows of an edge, as they are. */
  public static RowCodec of(Edge edge) {
    return new RowCodec(null, edge.coder(), edge.windowCoder());
  }

  /** Writes rows as records. A row in the same envelope as the one before it only says so. */
  void write(Rows rows, Records out) throws IOException {
    for (int row = 0; row < rows.size(); row++) {
      boolean repeated = out.size() > 0 && row > 0 && rows.envelope(row) == rows.envelope(row - 1);
      out.flag(repeated);
      if (!repeated) {
        write(rows.envelope(row), out);
      }
      if (keys != null) {
        keys.coder().encode(Keys.key(rows.id(row)), out);
      }
      values.encode(rows.value(row), out);
      out.number(rows.timestamp(row) - Times.START);
      out.endRecord();
    }
  }

  /** Reads the rows of one block. */
  public List<Rows> read(Block block) throws IOException {
    RowBuffer rows = new RowBuffer();
    Envelope envelope = Envelope.GLOBAL;
    for (Input in = block.read(); in.available() > 0; ) {
      envelope = in.flag() ? envelope : readEnvelope(in);
      Object id = keys == null ? null : keys.id(keys.coder().decode(in));
      Object value = values.decode(in);
      rows.add(id, id == null ? 0 : Keys.hash(id), value, in.number() + Times.START, envelope);
    }
    return rows.takeMemory();
  }

  public void write(Envelope envelope, Output out) throws IOException {
    SliceGrid grid = envelope.grid();
    if (grid == null) {
      List<BoundedWindow> all = envelope.windows();
      out.number(all.size());
      for (BoundedWindow window : all) {
        windows.encode(window, out);
      }
    } else {
      out.number(SLICE);
      out.number(envelope.start());
      grid.save(out);
    }
    PaneInfo.PaneInfoCoder.INSTANCE.encode(envelope.pane(), out);
    Metadata metadata = envelope.metadata();
    boolean plain = metadata.equals(Metadata.NONE);
    out.flag(plain);
    if (!plain) {
      RECORD_ID.encode(metadata.recordId(), out);
      RECORD_OFFSET.encode(metadata.recordOffset(), out);
      out.text(metadata.drain().name());
      out.text(metadata.kind().name());
    }
  }

  public Envelope readEnvelope(Input in) throws IOException {
    int count = in.count();
    if (count == SLICE) {
      long start = in.number();
      return Envelope.slice(SliceGrid.load(in), start, readPane(in), readMetadata(in));
    }
    List<BoundedWindow> all = new ArrayList<>(count);
    while (all.size() < count) {
      all.add(windows.decode(in));
    }
    return Envelope.of(all, readPane(in), readMetadata(in));
  }

  private static PaneInfo readPane(Input in) throws IOException {
    return PaneInfo.PaneInfoCoder.INSTANCE.decode(in);
  }

  private static Metadata readMetadata(Input in) throws IOException {
    if (in.flag()) {
      return Metadata.NONE;
    }
    String recordId = RECORD_ID.decode(in);
    Long offset = RECORD_OFFSET.decode(in);
    CausedByDrain drain = CausedByDrain.valueOf(in.text());
    return new Metadata(recordId, offset, drain, null, ValueKind.valueOf(in.text()));
  }
}
