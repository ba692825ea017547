package dev.tidemark.runner.source;

import static java.util.Objects.requireNonNull;

import dev.tidemark.runner.flow.Block;
import dev.tidemark.runner.flow.CheckpointException;
import dev.tidemark.runner.flow.Envelope;
import dev.tidemark.runner.flow.Input;
import dev.tidemark.runner.flow.JobContext;
import dev.tidemark.runner.flow.Output;
import dev.tidemark.runner.flow.Receiver;
import java.io.IOException;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.io.BoundedSource;
import org.apache.beam.sdk.util.CoderUtils;
import org.jspecify.annotations.Nullable;

/**
 * One split of a bounded source. Its position is a count of rows, which a restart skips, with a
 * checksum of the last so that a source that now gives other rows is noticed.
 */
final class BoundedSplit {
  final BoundedSource<Object> source;
  long consumed;
  boolean done;

  private final Coder<Object> coder;
  private BoundedSource.@Nullable BoundedReader<Object> reader;
  private @Nullable Object last;
  private int savedChecksum;

  BoundedSplit(BoundedSource<Object> source, Coder<Object> coder) {
    this.source = source;
    this.coder = coder;
  }

  /** Reads until the split ends, or until either limit. Returns the number of rows. */
  int read(Receiver output, JobContext job, int mostRows, long deadline) throws IOException {
    boolean more = reader == null ? start(job) : reader.advance();
    BoundedSource.BoundedReader<Object> rows = requireNonNull(reader);
    int count = 0;
    while (more) {
      Object row = rows.getCurrent();
      output.accept(row, rows.getCurrentTimestamp().getMillis(), Envelope.GLOBAL);
      if (++count == mostRows || job.uptime > deadline) {
        last = row;
        break;
      }
      more = rows.advance();
    }
    consumed += count;
    if (!more) {
      done = true;
      close();
    }
    return count;
  }

  private boolean start(JobContext job) throws IOException {
    BoundedSource.BoundedReader<Object> rows = source.createReader(job.options());
    reader = rows;
    boolean more = rows.start();
    for (long skipped = 1; skipped <= consumed; skipped++) {
      if (!more || (skipped == consumed && checksum(rows.getCurrent()) != savedChecksum)) {
        throw new CheckpointException(
            "Cannot resume: the source no longer gives the "
                + consumed
                + " rows that were read before the checkpoint, in the same order");
      }
      job.checkRunning();
      more = rows.advance();
    }
    return more;
  }

  private int checksum(@Nullable Object row) throws IOException {
    try {
      coder.verifyDeterministic();
    } catch (Coder.NonDeterministicException e) {
      return 0;
    }
    byte[] bytes = CoderUtils.encodeToByteArray(coder, row);
    return Block.checksum(bytes, bytes.length);
  }

  void save(Output out) throws IOException {
    out.flag(done);
    out.number(consumed);
    out.number(reader == null ? savedChecksum : checksum(last));
  }

  void load(Input in) throws IOException {
    done = in.flag();
    consumed = in.number();
    savedChecksum = in.count();
  }

  void close() throws IOException {
    BoundedSource.BoundedReader<Object> closing = reader;
    reader = null;
    last = null;
    if (closing != null) {
      closing.close();
    }
  }
}
