package dev.tidemark.dstream.internal.flow;

import dev.tidemark.dstream.internal.coder.AnyCoder;
import dev.tidemark.dstream.internal.source.Arrivals;
import dev.tidemark.dstream.internal.source.QueueFeed;
import dev.tidemark.dstream.internal.source.Schedule;
import dev.tidemark.dstream.internal.source.ScheduledSource;
import dev.tidemark.dstream.internal.source.Shared;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.apache.beam.sdk.io.Read;
import org.apache.beam.sdk.io.UnboundedSource;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.windowing.FixedWindows;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;
import org.joda.time.Duration;
import org.joda.time.Instant;

/** The ways into a job. */
public final class Inputs {
  private final Job job;
  private final List<Flow<?>> flows = new ArrayList<>();
  private boolean allFollowClock = true;

  Inputs(Job job) {
    this.job = job;
  }

  /** Whether every source ends when the {@link Schedule} stops. */
  public boolean allFollowClock() {
    return allFollowClock;
  }

  public <T> Flow<T> read(String operation, UnboundedSource<T, ?> source) {
    return add(operation, () -> Arrivals.read(source, job.schedule()));
  }

  public <T> Flow<T> read(QueueFeed<T> queue) {
    Shared<QueueFeed<T>> shared = job.share(queue);
    return add("queueStream", () -> Read.from(ScheduledSource.of(shared, job.schedule())));
  }

  /** Batches what a transform reads, by the time of reading. */
  public <T> Flow<T> read(PTransform<PBegin, PCollection<T>> read) {
    String name = job.name("beamStream");
    return register(
        job.interval(),
        () -> {
          PCollection<T> rows = job.pipeline().apply(name, read);
          boolean wrapped = Arrivals.wrapSourcesIn(job.pipeline(), name, job.schedule());
          allFollowClock &= wrapped || rows.isBounded() == PCollection.IsBounded.BOUNDED;
          Floor floor = wrapped ? Floor.FIRST_BATCH : Floor.OPEN_BATCH;
          return restamp(name, rows, job.interval(), floor);
        });
  }

  /** Batches a collection by its own timestamps. Fixed windows of whole batches are kept. */
  public <T> Flow<T> adopt(PCollection<T> rows) {
    if (rows.getPipeline() != job.pipeline()) {
      throw new IllegalArgumentException(
          "the PCollection belongs to another pipeline; build it on the context's pipeline()");
    }
    String name = job.name("fromPCollection");
    allFollowClock = false;
    if (rows.getWindowingStrategy().getWindowFn() instanceof FixedWindows windows
        && windows.getOffset().equals(Duration.ZERO)
        && windows.getSize().getMillis() % job.interval() == 0) {
      long slide = windows.getSize().getMillis();
      return register(slide, () -> restamp(name, rows, slide, Floor.NONE));
    }
    return register(job.interval(), () -> restamp(name, rows, job.interval(), Floor.FIRST_BATCH));
  }

  /** Applies a Beam transform to a stream, and batches its output by timestamp. */
  public <T, R, U> Flow<U> transform(
      Flow<T> flow,
      Export<T, R> export,
      PTransform<? super PCollection<R>, PCollection<U>> transform) {
    String name = job.name("transform");
    long slide = flow.shape().slide();
    return new Flow<>(
        job,
        new Flow.Shape(slide, flow.shape().partitions(), true),
        List.of(flow),
        () -> restamp(name, export.of(flow).apply(name, transform), slide, Floor.NONE));
  }

  /** Adds every input so far to the pipeline. As in Spark, one that nothing uses is still read. */
  List<PCollection<?>> build() {
    return flows.stream().<PCollection<?>>map(Flow::rows).toList();
  }

  private <T> Flow<T> add(String operation, Supplier<Read.Unbounded<T>> read) {
    String name = job.name(operation);
    return register(
        job.interval(),
        () ->
            job.pipeline()
                .apply(name, read.get())
                .apply(name + "/batches", Batches.every(job.interval())));
  }

  private <T> Flow<T> register(long slide, Supplier<PCollection<T>> recipe) {
    Flow<T> flow = new Flow<>(job, Flow.Shape.of(slide), List.of(), recipe);
    flows.add(flow);
    return flow;
  }

  private <T> PCollection<T> restamp(String name, PCollection<T> rows, long slide, Floor floor) {
    try {
      rows.getCoder();
    } catch (IllegalStateException noneInferred) {
      rows.setCoder(AnyCoder.values());
    }
    return rows.apply(name + "/times", ParDo.of(new Restamp<>(job.schedule(), slide, floor)))
        .setCoder(rows.getCoder())
        .apply(name + "/batches", Batches.every(slide));
  }

  /** The earliest batch that a row may join. */
  private enum Floor {
    NONE,
    FIRST_BATCH,
    OPEN_BATCH
  }

  private static final class Restamp<T> extends DoFn<T, T> {
    private static final long serialVersionUID = 1;

    private final Shared<Schedule> schedule;
    private final long slide;
    private final Floor floor;

    Restamp(Shared<Schedule> schedule, long slide, Floor floor) {
      this.schedule = schedule;
      this.slide = slide;
      this.floor = floor;
    }

    @ProcessElement
    public void process(@Element T row, @Timestamp Instant timestamp, OutputReceiver<T> out) {
      long earliest =
          switch (floor) {
            case NONE -> Long.MIN_VALUE;
            case FIRST_BATCH -> schedule.get().firstBatch();
            case OPEN_BATCH -> schedule.get().openBatch();
          };
      long batch = Math.max(earliest, Schedule.batchOf(timestamp.getMillis(), slide));
      out.outputWithTimestamp(row, Schedule.timestampOf(batch));
    }
  }
}
