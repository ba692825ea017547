package dev.tidemark.bench.jet;

import com.hazelcast.jet.Traverser;
import com.hazelcast.jet.Traversers;
import com.hazelcast.jet.core.AbstractProcessor;
import com.hazelcast.jet.core.EventTimeMapper;
import com.hazelcast.jet.core.EventTimePolicy;
import com.hazelcast.jet.core.ProcessorMetaSupplier;
import com.hazelcast.jet.pipeline.Sources;
import com.hazelcast.jet.pipeline.StreamSource;
import dev.tidemark.bench.workload.Event;
import dev.tidemark.bench.workload.Events;
import dev.tidemark.bench.workload.Feed;
import dev.tidemark.bench.workload.Settings;

/** The events as a cooperative processor, Jet's fastest kind of source. */
final class EventProcessor extends AbstractProcessor {
  private final Events events;
  private final EventTimeMapper<Event> mapper;
  private Traverser<Object> pending = Traversers.empty();

  @SuppressWarnings("NullAway.Init") // Jet calls init first.
  private Feed feed;

  private EventProcessor(Events events, EventTimePolicy<? super Event> policy) {
    this.events = events;
    mapper = new EventTimeMapper<>(policy);
    mapper.addPartitions(1);
  }

  static StreamSource<Event> source(Events events) {
    return Sources.streamFromProcessorWithWatermarks(
        "events",
        true,
        policy ->
            ProcessorMetaSupplier.of(Settings.cores(), () -> new EventProcessor(events, policy)));
  }

  @Override
  protected void init(Context context) {
    feed = new Feed(events, context.totalParallelism(), context.globalProcessorIndex());
  }

  @Override
  public boolean complete() {
    long now = System.nanoTime();
    while (emitFromTraverser(pending)) {
      Event event = feed.poll();
      if (event == null) {
        return feed.hasEnded();
      }
      pending = mapper.flatMapEvent(now, event, 0, event.time());
    }
    return false;
  }
}
