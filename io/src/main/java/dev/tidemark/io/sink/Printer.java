package dev.tidemark.io.sink;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tidemark.io.IoMetrics;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.time.ZoneOffset;
import java.util.Arrays;
import org.apache.beam.sdk.metrics.Metrics;
import org.apache.beam.sdk.schemas.Schema;

/** Writes groups of lines, with the header or the box that their format has. */
record Printer(Schema schema, OutputFormat format, boolean counted) implements Serializable {
  private static final int BUFFER = 1 << 16;

  /** The share of the heap that sorting may take. */
  private static final int HEAP_SHARE = 8;

  /**
   * Writes the lines in their order. A table has its header each time.
   *
   * @param first whether they start the output
   */
  void printSorted(Iterable<Line> lines, boolean first, OutputStream target) throws IOException {
    Table table = format == OutputFormat.TABLE ? new Table(schema, header()) : null;
    try (LineSorter sorter =
        new LineSorter(Math.min(256 << 20, Runtime.getRuntime().maxMemory() / HEAP_SHARE))) {
      long count = 0;
      for (Line line : lines) {
        if (!line.isMarker()) {
          sorter.add(line);
          count++;
          if (table != null) {
            table.measure(line.toString());
          }
        }
      }
      Sheet out = new Sheet(target, first);
      if (table == null) {
        sorter.drainTo(out::line);
      } else if (count > 0 || first) {
        out.text(table.top());
        sorter.drainTo(line -> out.text(table.row(line.toString())));
        out.text(count > 0 ? table.rule() : "");
      }
      out.finish(count);
    }
  }

  /** Writes the lines as they come, as a whole file. */
  void print(Iterable<Line> lines, OutputStream target) throws IOException {
    Sheet out = new Sheet(target, true);
    long count = 0;
    for (Line line : lines) {
      if (!line.isMarker()) {
        out.line(line);
        count++;
      }
    }
    out.finish(count);
  }

  private String header() {
    return new RowText(ZoneOffset.UTC).cells(schema.getFieldNames(), format);
  }

  /** Passes on whole lines only, so that whoever reads along never sees half of one. */
  private final class Sheet {
    private final OutputStream target;
    private byte[] pending = new byte[1 << 10];
    private int length;

    Sheet(OutputStream target, boolean first) throws IOException {
      this.target = target;
      if (first && format == OutputFormat.CSV) {
        text(header() + "\n");
      }
    }

    void line(Line line) throws IOException {
      append(line.text);
      pending[length++] = '\n';
    }

    void text(String lines) throws IOException {
      append(lines.getBytes(UTF_8));
    }

    private void append(byte[] bytes) throws IOException {
      if (length >= BUFFER) {
        target.write(pending, 0, length);
        length = 0;
      }
      if (length + bytes.length >= pending.length) {
        pending = Arrays.copyOf(pending, 2 * (length + bytes.length));
      }
      System.arraycopy(bytes, 0, pending, length, bytes.length);
      length += bytes.length;
    }

    void finish(long count) throws IOException {
      target.write(pending, 0, length);
      if (counted) {
        Metrics.counter(IoMetrics.NAMESPACE, IoMetrics.RESULTS).inc(count);
      }
    }
  }
}
