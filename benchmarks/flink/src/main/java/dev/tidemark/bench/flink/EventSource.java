package dev.tidemark.bench.flink;

import dev.tidemark.bench.workload.Event;
import dev.tidemark.bench.workload.Events;
import dev.tidemark.bench.workload.Feed;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.flink.api.connector.source.Boundedness;
import org.apache.flink.api.connector.source.ReaderOutput;
import org.apache.flink.api.connector.source.Source;
import org.apache.flink.api.connector.source.SourceReader;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.api.connector.source.SplitEnumerator;
import org.apache.flink.api.connector.source.SplitEnumeratorContext;
import org.apache.flink.api.connector.source.lib.NumberSequenceSource;
import org.apache.flink.api.connector.source.lib.NumberSequenceSource.NumberSequenceSplit;
import org.apache.flink.core.io.InputStatus;
import org.apache.flink.core.io.SimpleVersionedSerializer;

/**
 * The events as a source whose readers each take the split of their own index. They ask for no
 * splits, so the enumerator and the serializers, which Flink insists on, are borrowed and idle.
 */
final class EventSource
    implements Source<Event, NumberSequenceSplit, Collection<NumberSequenceSplit>> {
  private static final long serialVersionUID = 1;

  private final NumberSequenceSource borrowed = new NumberSequenceSource(0, 0);
  private final Events events;

  EventSource(Events events) {
    this.events = events;
  }

  @Override
  public Boundedness getBoundedness() {
    return Boundedness.CONTINUOUS_UNBOUNDED;
  }

  @Override
  public SourceReader<Event, NumberSequenceSplit> createReader(SourceReaderContext context) {
    return new Reader(new Feed(events, context.currentParallelism(), context.getIndexOfSubtask()));
  }

  @Override
  public SplitEnumerator<NumberSequenceSplit, Collection<NumberSequenceSplit>> createEnumerator(
      SplitEnumeratorContext<NumberSequenceSplit> context) {
    return borrowed.createEnumerator(context);
  }

  @Override
  public SplitEnumerator<NumberSequenceSplit, Collection<NumberSequenceSplit>> restoreEnumerator(
      SplitEnumeratorContext<NumberSequenceSplit> context, Collection<NumberSequenceSplit> splits) {
    return borrowed.restoreEnumerator(context, splits);
  }

  @Override
  public SimpleVersionedSerializer<NumberSequenceSplit> getSplitSerializer() {
    return borrowed.getSplitSerializer();
  }

  @Override
  public SimpleVersionedSerializer<Collection<NumberSequenceSplit>>
      getEnumeratorCheckpointSerializer() {
    return borrowed.getEnumeratorCheckpointSerializer();
  }

  private record Reader(Feed feed) implements SourceReader<Event, NumberSequenceSplit> {
    @Override
    public InputStatus pollNext(ReaderOutput<Event> output) {
      Event event = feed.poll();
      if (event == null) {
        return feed.hasEnded() ? InputStatus.END_OF_INPUT : InputStatus.NOTHING_AVAILABLE;
      }
      output.collect(event, event.time());
      return InputStatus.MORE_AVAILABLE;
    }

    @Override
    public CompletableFuture<Void> isAvailable() {
      return CompletableFuture.runAsync(
          () -> {}, CompletableFuture.delayedExecutor(10, TimeUnit.MILLISECONDS));
    }

    @Override
    public List<NumberSequenceSplit> snapshotState(long checkpoint) {
      throw new UnsupportedOperationException("The benchmarks run Flink without checkpoints");
    }

    @Override
    public void start() {}

    @Override
    public void addSplits(List<NumberSequenceSplit> splits) {}

    @Override
    public void notifyNoMoreSplits() {}

    @Override
    public void close() {}
  }
}
