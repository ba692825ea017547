package dev.tidemark.dstream.internal.flow;

import dev.tidemark.dstream.internal.coder.AnyCoder;
import dev.tidemark.dstream.internal.source.Schedule;
import dev.tidemark.dstream.internal.source.ScheduledSource;
import dev.tidemark.dstream.internal.source.Shared;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.io.Read;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.Flatten;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionList;
import org.joda.time.Instant;
import org.jspecify.annotations.Nullable;

/** The pipeline of one context while it is being defined. */
public final class Job {
  private final Pipeline pipeline;
  private final Shared<Schedule> schedule;
  private final List<Shared<?>> shared = new ArrayList<>();
  private final Map<String, Integer> names = new HashMap<>();
  private final Inputs inputs = new Inputs(this);
  private final Outputs outputs = new Outputs(this);
  private final List<PCollection<Boolean>> ticks = new ArrayList<>();
  private long reach;
  private @Nullable String closedBecause;

  public Job(Pipeline pipeline, long interval, InstantSource clock) {
    this.pipeline = pipeline;
    schedule = share(new Schedule(interval, clock));
  }

  public Pipeline pipeline() {
    return pipeline;
  }

  public Shared<Schedule> schedule() {
    return schedule;
  }

  public Inputs inputs() {
    return inputs;
  }

  public Outputs outputs() {
    return outputs;
  }

  /**
   * A step's name: the operation, numbered from its second use. Checkpoints know steps by name, so
   * other kinds of operation can be added without changing it.
   */
  public String name(String operation) {
    int use = names.merge(operation, 1, Integer::sum);
    return use == 1 ? operation : operation + " " + use;
  }

  /** Adds the outputs, and all that they need, to the pipeline. */
  public void build(boolean checkpointed) {
    outputs.build(checkpointed);
    close("starting");
  }

  /** Opens the first batch. */
  public void begin(long batches, boolean mayLeaveThisJvm) {
    schedule.get().start(batches, reach);
    if (mayLeaveThisJvm) {
      shared.forEach(Shared::pack);
    }
  }

  /**
   * Refuses any more streams and outputs, from now that the context is "starting" or "stopping".
   */
  public void close(String event) {
    closedBecause = event;
  }

  void checkOpen() {
    if (closedBecause != null) {
      throw new IllegalStateException(
          "Adding new inputs, transformations, and output operations after "
              + closedBecause
              + " a context is not supported");
    }
  }

  long interval() {
    return schedule.get().interval();
  }

  void addReach(long millis) {
    reach += millis;
  }

  <T> Shared<T> share(T value) {
    Shared<T> handle = new Shared<>(value);
    shared.add(handle);
    return handle;
  }

  /**
   * At least one row in each batch that runs, of those that are {@code slide} apart. Beside the
   * tick source, each input ticks the batches in which it has rows: it may have opened one a moment
   * before the job stopped, or have started before the tick source did.
   */
  Flow<Boolean> ticks(long slide) {
    if (ticks.isEmpty()) {
      ticks.add(
          pipeline
              .apply("ticks", Read.from(ScheduledSource.ticks(schedule)))
              .apply("ticks/batches", Batches.every(interval())));
    }
    List<PCollection<?>> sources = inputs.build();
    for (PCollection<?> source : sources.subList(ticks.size() - 1, sources.size())) {
      ticks.add(
          source
              .apply(name("ticks/input"), ParDo.of(new FirstOfBatch()))
              .setCoder(AnyCoder.values())
              .apply(name("ticks/input batches"), Batches.every(interval())));
    }
    PCollection<Boolean> all =
        PCollectionList.of(ticks).apply(name("ticks/all"), Flatten.pCollections());
    PCollection<Boolean> due =
        slide == interval()
            ? all
            : Batches.copyToWindows(name("ticks/due"), all, interval(), slide);
    return new Flow<>(this, Flow.Shape.of(slide), List.of(), () -> due);
  }

  private static final class FirstOfBatch extends DoFn<Object, Boolean> {
    private static final long serialVersionUID = 1;

    private long last;

    @StartBundle
    public void forget() {
      last = Long.MIN_VALUE;
    }

    @ProcessElement
    public void process(@Timestamp Instant timestamp, OutputReceiver<Boolean> out) {
      if (timestamp.getMillis() != last) {
        last = timestamp.getMillis();
        out.output(true);
      }
    }
  }
}
