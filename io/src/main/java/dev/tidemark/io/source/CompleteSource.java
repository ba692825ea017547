package dev.tidemark.io.source;

import dev.tidemark.io.parse.RowPlan;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.io.BoundedSource;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.transforms.display.DisplayData;
import org.jspecify.annotations.Nullable;

/** Complete data, from files or standard input: a bounded source, in which no row is late. */
final class CompleteSource<T> extends BoundedSource<T> {
  private static final long serialVersionUID = 1;

  /** The records that start in {@code [from, to)} of a file; with no file, standard input. */
  record Slice(@Nullable InputFile file, long from, long to) implements Serializable {
    long size() {
      return file == null ? 0 : Math.min(to, file.size()) - from;
    }
  }

  final RowPlan plan;
  final BadRows badRows;
  final List<Slice> slices;
  private final Coder<T> coder;
  private final String fingerprint;

  CompleteSource(
      RowPlan plan, BadRows badRows, Coder<T> coder, List<Slice> slices, String fingerprint) {
    this.plan = plan;
    this.badRows = badRows;
    this.coder = coder;
    this.slices = List.copyOf(slices);
    this.fingerprint = fingerprint;
  }

  /** Cuts large files and packs small ones. */
  @Override
  public List<CompleteSource<T>> split(long desiredBytes, PipelineOptions options)
      throws IOException {
    long size = Math.max(1, desiredBytes);
    List<CompleteSource<T>> parts = new ArrayList<>();
    List<Slice> pack = new ArrayList<>();
    long packed = 0;
    for (Slice whole : slices) {
      for (Slice slice : cut(whole, size)) {
        if (!pack.isEmpty() && packed + slice.size() > size) {
          parts.add(withSlices(pack));
          pack.clear();
          packed = 0;
        }
        pack.add(slice);
        packed += slice.size();
      }
    }
    parts.add(withSlices(pack));
    return parts;
  }

  CompleteSource<T> withSlices(List<Slice> slices) {
    return new CompleteSource<>(plan, badRows, coder, slices, fingerprint);
  }

  private List<Slice> cut(Slice slice, long size) throws IOException {
    InputFile file = slice.file;
    if (file == null || slice.size() <= size || !plan.canSplit(file)) {
      return List.of(slice);
    }
    long count = (slice.size() - 1) / size + 1;
    long each = (slice.size() - 1) / count + 1;
    long end = slice.from + slice.size();
    List<Slice> pieces = new ArrayList<>();
    for (long from = slice.from; from < end; from += each) {
      pieces.add(new Slice(file, from, from + each < end ? from + each : slice.to));
    }
    return pieces;
  }

  @Override
  public long getEstimatedSizeBytes(PipelineOptions options) {
    return slices.stream().mapToLong(Slice::size).sum();
  }

  @Override
  public BoundedReader<T> createReader(PipelineOptions options) {
    return new CompleteReader<>(this);
  }

  @Override
  public Coder<T> getOutputCoder() {
    return coder;
  }

  @Override
  public void populateDisplayData(DisplayData.Builder builder) {
    builder.add(DisplayData.item("fingerprint", fingerprint));
  }

  @Override
  public String toString() {
    Slice first = slices.get(0);
    return first.file == null
        ? StdinFeed.NAME
        : first.file.name()
            + (first.from > 0 ? " from byte " + first.from : "")
            + (slices.size() > 1 ? " and " + (slices.size() - 1) + " more" : "");
  }
}
