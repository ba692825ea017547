package dev.tidemark.dstream.internal.flow;

import dev.tidemark.dstream.internal.coder.AnyCoder;
import java.util.List;
import java.util.function.Supplier;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.Flatten;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.Redistribute;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionList;
import org.jspecify.annotations.Nullable;

/**
 * A stream of batches, as a recipe for a {@code PCollection} in fixed windows of one slide whose
 * rows bear their window's last millisecond. Nothing joins the pipeline until an output needs it,
 * so a stream without one costs nothing, and steps with a single consumer are fused.
 */
public final class Flow<T> {
  /**
   * What a stream passes on to those derived from it.
   *
   * @param slide the time between batches
   * @param partitions the lists that a batch is gathered into
   * @param overhangs whether it may have rows in batches that never run: when a job ends Beam
   *     closes every window, those that reach past the last tick too
   */
  public record Shape(long slide, int partitions, boolean overhangs) {
    static Shape of(long slide) {
      return new Shape(slide, 1, false);
    }
  }

  /** Makes the {@code DoFn} that runs some fused steps. */
  private interface FnMaker<U, O> {
    <A> DoFn<A, O> make(Step<A, U> step);
  }

  /** A step that has not become a transform yet. */
  private record Link<A, T>(Flow<A> parent, String name, Step<A, T> step) {
    PCollection<T> build() {
      return parent.through(name, step, AnyCoder.values());
    }

    <U, O> PCollection<O> extend(
        String nextName, Step<T, U> next, Coder<O> coder, FnMaker<U, O> fn) {
      return parent.fuse(nextName.isEmpty() ? name : join(nextName), step.then(next), coder, fn);
    }

    private String join(String nextName) {
      return name.isEmpty() ? nextName : name + ", " + nextName;
    }
  }

  /** The rows and length of a window, so that a combining step can read each row just once. */
  record Span<T>(Flow<T> parent, long length) {}

  private final Job job;
  private final Shape shape;
  private final Supplier<PCollection<T>> recipe;
  private @Nullable Link<?, T> link;
  private @Nullable Span<T> span;
  private @Nullable PCollection<T> rows;
  private int consumers;

  /** A stream made by {@code recipe} from {@code inputs}. */
  Flow(Job job, Shape shape, List<? extends Flow<?>> inputs, Supplier<PCollection<T>> recipe) {
    job.checkOpen();
    this.job = job;
    this.shape = shape;
    this.recipe = recipe;
    for (Flow<?> input : inputs) {
      if (input.job != job) {
        throw new IllegalArgumentException("Some of the DStreams have different contexts");
      }
      input.addConsumer();
    }
  }

  /** A stream that is defined only when it is first needed. */
  public static <T> Flow<T> deferred(Job job, long slide, Supplier<Flow<T>> definition) {
    return new Flow<>(
        job,
        new Shape(slide, 1, true),
        List.of(),
        () -> {
          Flow<T> flow = definition.get();
          checkSameSlide(slide, flow);
          return flow.rows();
        });
  }

  public Job job() {
    return job;
  }

  public Shape shape() {
    return shape;
  }

  /** Adds a step. One that is no operation of the user's has an empty name. */
  public <U> Flow<U> then(String name, Step<T, U> step) {
    Link<T, U> next = new Link<>(this, name, step);
    Flow<U> flow = new Flow<>(job, shape, List.of(this), next::build);
    flow.link = next;
    return flow;
  }

  /** Every {@code slide}, the rows of the last {@code length}. */
  public Flow<T> window(long length, long slide) {
    checkMultiple("window", length);
    checkMultiple("slide", slide);
    job.addReach(length + slide);
    String name = job.name("window");
    Flow<T> flow =
        new Flow<>(
            job,
            new Shape(slide, shape.partitions, true),
            List.of(this),
            () -> Batches.copyToWindows(name, rows(), length, slide));
    flow.span = new Span<>(this, length);
    return flow;
  }

  public static <T> Flow<T> union(List<Flow<T>> flows) {
    Flow<T> first = flows.get(0);
    flows.forEach(flow -> checkSameSlide(first.shape.slide, flow));
    String name = first.job.name("union");
    return new Flow<>(
        first.job,
        new Shape(
            first.shape.slide,
            flows.stream().mapToInt(flow -> flow.shape.partitions).max().orElseThrow(),
            flows.stream().anyMatch(flow -> flow.shape.overhangs)),
        flows,
        () ->
            PCollectionList.of(
                    flows.stream()
                        .map(flow -> flow.through("", Step.identity(), AnyCoder.<T>values()))
                        .toList())
                .apply(name, Flatten.pCollections()));
  }

  /** Spreads the rows over the workers, and sets the number of partitions. */
  public Flow<T> repartition(int partitions) {
    if (partitions < 1) {
      throw new IllegalArgumentException(
          "Number of partitions (" + partitions + ") must be positive");
    }
    String name = job.name("repartition");
    return new Flow<>(
        job,
        new Shape(shape.slide, partitions, shape.overhangs),
        List.of(this),
        () -> {
          PCollection<T> own =
              sharesRows() ? through("", Step.identity(), AnyCoder.values()) : rows();
          return partitions == 1 ? own : own.apply(name, Redistribute.arbitrarily());
        });
  }

  void addConsumer() {
    if (++consumers > 1 && span != null) {
      span.parent().addConsumer();
    }
  }

  @Nullable Span<T> span() {
    return span;
  }

  /** The stream that this is a window of, or else this. */
  Flow<T> unwindowed() {
    return span == null ? this : span.parent();
  }

  PCollection<T> rows() {
    if (rows == null) {
      rows = recipe.get();
    }
    return rows;
  }

  /**
   * The rows after one more step, which is fused with this stream's own if no one else reads it.
   */
  <U> PCollection<U> through(String name, Step<T, U> step, Coder<U> coder) {
    return this.<U, U>fuse(name, step, coder, StepFn::new);
  }

  /** What {@code buffering} makes of the rows after one more step. */
  <U, O> PCollection<O> through(Step<T, U> step, Buffering<U, O> buffering, Coder<O> coder) {
    return fuse(
        "",
        step,
        coder,
        new FnMaker<U, O>() {
          @Override
          public <A> DoFn<A, O> make(Step<A, U> fused) {
            return new BufferingFn<>(fused, buffering, shape.slide);
          }
        });
  }

  private <U, O> PCollection<O> fuse(
      String name, Step<T, U> step, Coder<O> coder, FnMaker<U, O> fn) {
    if (link != null && rows == null && consumers <= 1) {
      return link.extend(name, step, coder, fn);
    }
    Step<T, U> safe = sharesRows() ? Step.<T>copy().then(step) : step;
    return rows()
        .apply(job.name(name.isEmpty() ? "rows" : name), ParDo.of(fn.make(safe)))
        .setCoder(coder);
  }

  /** Whether one object may reach several streams or batches, whose functions may change it. */
  private boolean sharesRows() {
    return consumers > 1 || span != null;
  }

  private void checkMultiple(String what, long duration) {
    if (duration <= 0 || duration % shape.slide != 0) {
      throw new IllegalArgumentException(
          ("The %s duration of windowed DStream (%d ms) must be a %smultiple of the slide duration"
                  + " of parent DStream (%d ms)")
              .formatted(what, duration, duration <= 0 ? "positive " : "", shape.slide));
    }
  }

  private static void checkSameSlide(long slide, Flow<?> flow) {
    if (flow.shape.slide != slide) {
      throw new IllegalArgumentException(
          "Some of the DStreams have different slide durations: %d ms and %d ms"
              .formatted(slide, flow.shape.slide));
    }
  }
}
