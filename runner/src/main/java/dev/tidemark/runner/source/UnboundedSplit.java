package dev.tidemark.runner.source;

import static java.util.Objects.requireNonNull;

import dev.tidemark.runner.flow.Envelope;
import dev.tidemark.runner.flow.Input;
import dev.tidemark.runner.flow.JobContext;
import dev.tidemark.runner.flow.Output;
import dev.tidemark.runner.flow.Receiver;
import dev.tidemark.runner.flow.StepFailure;
import dev.tidemark.runner.flow.Times;
import dev.tidemark.runner.flow.Words;
import dev.tidemark.runner.plan.Step;
import java.io.IOException;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.io.UnboundedSource;
import org.jspecify.annotations.Nullable;

/** One split of an unbounded source: its reader, its watermark and its last checkpoint mark. */
final class UnboundedSplit {
  final int index;
  long watermark = Times.START;

  /** Whether rows were read since the source last heard that they are safe. */
  boolean unacknowledged;

  private final UnboundedSource<Object, UnboundedSource.CheckpointMark> source;
  private UnboundedSource.@Nullable UnboundedReader<Object> reader;
  private UnboundedSource.@Nullable CheckpointMark mark;

  UnboundedSplit(int index, UnboundedSource<Object, UnboundedSource.CheckpointMark> source) {
    this.index = index;
    this.source = source;
  }

  /** Reads until the split is dry, or until either limit. Returns the number of rows. */
  long read(Receiver output, JobContext job, @Nullable RecordIds seen, long mostRows, long deadline)
      throws IOException {
    boolean more = reader == null ? start(job) : reader.advance();
    UnboundedSource.UnboundedReader<Object> rows = requireNonNull(reader);
    long count = 0;
    while (more) {
      if (seen == null || seen.add(rows.getCurrentRecordId())) {
        output.accept(rows.getCurrent(), rows.getCurrentTimestamp().getMillis(), Envelope.GLOBAL);
      }
      if (++count == mostRows || job.uptime > deadline) {
        job.backlog = true;
        break;
      }
      more = rows.advance();
    }
    unacknowledged |= count > 0;
    watermark = Math.max(watermark, Math.min(rows.getWatermark().getMillis(), Times.END));
    return count;
  }

  private boolean start(JobContext job) throws IOException {
    reader = source.createReader(job.options(), mark);
    return reader.start();
  }

  /** Takes a mark, and has it finalized once the rows before it are safe. */
  void mark(JobContext job, Step step) {
    if (reader == null) {
      return;
    }
    UnboundedSource.CheckpointMark taken = reader.getCheckpointMark();
    mark = taken;
    unacknowledged = false;
    if (taken != null) {
      job.afterCommit(
          () -> {
            try {
              taken.finalizeCheckpoint();
            } catch (IOException | RuntimeException e) {
              throw StepFailure.of(step, e);
            }
          });
    }
  }

  String name() {
    return Words.of(reader, "split " + index);
  }

  String position() {
    return "split " + index + ": " + (watermark == Times.END ? "ended" : Words.of(mark, name()));
  }

  void save(Output out) throws IOException {
    out.number(watermark);
    Coder<UnboundedSource.CheckpointMark> coder = source.getCheckpointMarkCoder();
    out.flag(mark != null && coder != null);
    if (mark != null && coder != null) {
      coder.encode(mark, out);
    }
  }

  void load(Input in) throws IOException {
    watermark = in.number();
    mark = in.flag() ? source.getCheckpointMarkCoder().decode(in) : null;
  }

  void close() throws IOException {
    if (reader != null) {
      reader.close();
    }
  }
}
