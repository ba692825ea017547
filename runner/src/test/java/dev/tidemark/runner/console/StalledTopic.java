package dev.tidemark.runner.console;

import java.util.List;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.StringUtf8Coder;
import org.apache.beam.sdk.io.UnboundedSource;
import org.apache.beam.sdk.options.PipelineOptions;
import org.joda.time.Instant;

/** Two partitions: the first has rows at 1 and 25 seconds, the second none after the one at 2. */
final class StalledTopic extends UnboundedSource<String, UnboundedSource.CheckpointMark> {
  private static final int[][] SECONDS = {{1, 25}, {2}};

  private final int partition;

  StalledTopic() {
    this(0);
  }

  private StalledTopic(int partition) {
    this.partition = partition;
  }

  @Override
  public List<StalledTopic> split(int desiredSplits, PipelineOptions options) {
    return List.of(new StalledTopic(0), new StalledTopic(1));
  }

  @Override
  public Coder<CheckpointMark> getCheckpointMarkCoder() {
    return null;
  }

  @Override
  public Coder<String> getOutputCoder() {
    return StringUtf8Coder.of();
  }

  @Override
  public UnboundedReader<String> createReader(PipelineOptions options, CheckpointMark mark) {
    return new UnboundedReader<>() {
      private int index;

      @Override
      public boolean start() {
        return true;
      }

      @Override
      public boolean advance() {
        boolean more = index + 1 < SECONDS[partition].length;
        index += more ? 1 : 0;
        return more;
      }

      @Override
      public String getCurrent() {
        return "click";
      }

      @Override
      public Instant getCurrentTimestamp() {
        return Instant.ofEpochSecond(SECONDS[partition][index]);
      }

      @Override
      public Instant getWatermark() {
        return getCurrentTimestamp();
      }

      @Override
      public CheckpointMark getCheckpointMark() {
        return CheckpointMark.NOOP_CHECKPOINT_MARK;
      }

      @Override
      public UnboundedSource<String, ?> getCurrentSource() {
        return StalledTopic.this;
      }

      @Override
      public void close() {}

      @Override
      public String toString() {
        return "partition " + partition + " of topic clicks";
      }
    };
  }
}
