package dev.tidemark.dstream.internal.source;

import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.io.Read;
import org.apache.beam.sdk.io.UnboundedSource;
import org.apache.beam.sdk.runners.AppliedPTransform;
import org.apache.beam.sdk.runners.PTransformOverride;
import org.apache.beam.sdk.runners.PTransformOverrideFactory;
import org.apache.beam.sdk.util.construction.ReplacementOutputs;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.TupleTag;

/**
 * Makes Beam's sources follow the batch clock. Only a source sets a watermark, so it is the source
 * that must be wrapped: otherwise one that is idle, or reads old data, would hold every batch back.
 */
public final class Arrivals {
  private Arrivals() {}

  public static <T> Read.Unbounded<T> read(
      UnboundedSource<T, ?> source, Shared<Schedule> schedule) {
    return Read.from(new ArrivalSource<>(source, schedule));
  }

  /** Wraps the unbounded sources inside the named step, and tells whether it had any. */
  public static boolean wrapSourcesIn(Pipeline pipeline, String step, Shared<Schedule> schedule) {
    Wrapper<Object> wrapper = new Wrapper<>(schedule);
    pipeline.replaceAll(
        List.of(
            PTransformOverride.of(
                applied ->
                    (applied.getFullName() + "/").startsWith(step + "/")
                        && applied.getTransform() instanceof Read.Unbounded<?> read
                        && !((Object) read.getSource() instanceof ArrivalSource),
                wrapper)));
    return wrapper.used;
  }

  private static final class Wrapper<T>
      implements PTransformOverrideFactory<PBegin, PCollection<T>, Read.Unbounded<T>> {
    private final Shared<Schedule> schedule;
    private boolean used;

    Wrapper(Shared<Schedule> schedule) {
      this.schedule = schedule;
    }

    @Override
    public PTransformReplacement<PBegin, PCollection<T>> getReplacementTransform(
        AppliedPTransform<PBegin, PCollection<T>, Read.Unbounded<T>> applied) {
      used = true;
      return PTransformReplacement.of(
          applied.getPipeline().begin(), read(applied.getTransform().getSource(), schedule));
    }

    @Override
    public Map<PCollection<?>, ReplacementOutput> mapOutputs(
        Map<TupleTag<?>, PCollection<?>> outputs, PCollection<T> replacement) {
      return ReplacementOutputs.singleton(outputs, replacement);
    }
  }
}
