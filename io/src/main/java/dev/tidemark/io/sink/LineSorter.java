package dev.tidemark.io.sink;

import dev.tidemark.io.InputException;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/** Sorts lines in a bounded amount of memory, by merging sorted runs from one temporary file. */
final class LineSorter implements Closeable {
  private static final int MIN_BUFFER = 1 << 12;
  private static final int MAX_BUFFER = 1 << 17;

  private final long budget;
  private final List<Line> lines = new ArrayList<>();
  private long heapBytes;

  /** Where each run ends in the file. */
  private final List<Long> runEnds = new ArrayList<>();

  /** It is deleted when closed, and on Unix at once, so that no kill leaves it behind. */
  private @Nullable FileChannel file;

  /** Receives lines. */
  interface Receiver {
    void accept(Line line) throws IOException;
  }

  LineSorter(long budget) {
    this.budget = budget;
  }

  void add(Line line) throws IOException {
    lines.add(line);
    heapBytes += line.heapBytes();
    if (heapBytes > budget) {
      spill();
    }
  }

  void drainTo(Receiver receiver) throws IOException {
    if (file == null) {
      Collections.sort(lines);
      for (Line line : lines) {
        receiver.accept(line);
      }
      return;
    }
    spill();
    int buffer = (int) Math.max(MIN_BUFFER, Math.min(MAX_BUFFER, budget / runEnds.size()));
    PriorityQueue<Run> runs = new PriorityQueue<>((a, b) -> a.head.compareTo(b.head));
    long start = 0;
    for (long end : runEnds) {
      Run run = new Run(file, start, end, buffer);
      if (run.advance()) {
        runs.add(run);
      }
      start = end;
    }
    for (Run run = runs.poll(); run != null; run = runs.poll()) {
      receiver.accept(run.head);
      if (run.advance()) {
        runs.add(run);
      }
    }
  }

  private void spill() {
    try {
      if (file == null) {
        Path path = Files.createTempFile("tidemark-sort", null);
        file =
            FileChannel.open(
                path,
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE);
      }
      Collections.sort(lines);
      ByteBuffer out = ByteBuffer.allocate(MAX_BUFFER);
      for (Line line : lines) {
        int size = Run.LINE_HEADER + line.key.length + line.text.length;
        if (out.remaining() < size) {
          write(file, out);
          out = size > out.capacity() ? ByteBuffer.allocate(size) : out;
        }
        out.putInt(line.key.length)
            .putInt(line.text.length)
            .putLong(line.pane)
            .put(line.key)
            .put(line.text);
      }
      write(file, out);
      runEnds.add(file.position());
    } catch (IOException e) {
      throw new InputException("sort the results in " + System.getProperty("java.io.tmpdir"), e);
    }
    lines.clear();
    heapBytes = 0;
  }

  private static void write(FileChannel file, ByteBuffer bytes) throws IOException {
    for (bytes.flip(); bytes.hasRemaining(); ) {
      file.write(bytes);
    }
    bytes.clear();
  }

  @Override
  public void close() throws IOException {
    if (file != null) {
      file.close();
    }
  }

  /** A sorted stretch of the file. */
  private static final class Run {
    static final int LINE_HEADER = 2 * Integer.BYTES + Long.BYTES;

    private final FileChannel file;
    private final long end;
    private long position;
    private ByteBuffer in;
    Line head = Line.MARKER;

    Run(FileChannel file, long start, long end, int bufferSize) {
      this.file = file;
      this.position = start;
      this.end = end;
      this.in = ByteBuffer.allocate(bufferSize).flip();
    }

    boolean advance() throws IOException {
      if (position - in.remaining() == end) {
        return false;
      }
      require(LINE_HEADER);
      byte[] key = new byte[in.getInt()];
      byte[] text = new byte[in.getInt()];
      head = new Line(key, in.getLong(), text);
      require(key.length + text.length);
      in.get(key).get(text);
      return true;
    }

    private void require(int bytes) throws IOException {
      while (in.remaining() < bytes) {
        in = bytes > in.capacity() ? ByteBuffer.allocate(bytes).put(in) : in.compact();
        int read = file.read(in, position);
        if (read < 0) {
          throw new EOFException("the temporary file was cut short");
        }
        position += read;
        in.flip();
      }
    }
  }
}
