package dev.tidemark.runner.checkpoint;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tidemark.runner.support.Feed;
import dev.tidemark.runner.support.Jobs;
import dev.tidemark.runner.support.Sink;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.coders.DelegateCoder;
import org.apache.beam.sdk.coders.VarIntCoder;
import org.apache.beam.sdk.state.MapState;
import org.apache.beam.sdk.state.StateSpec;
import org.apache.beam.sdk.state.StateSpecs;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.WithKeys;
import org.apache.beam.sdk.transforms.windowing.SlidingWindows;
import org.apache.beam.sdk.transforms.windowing.Window;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.TypeDescriptor;
import org.joda.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each checkpoint lists a few rows of state, which must cost little and cannot fail the job. */
final class SummaryTest {
  @TempDir Path directory;
  private final Pipeline pipeline = Jobs.pipeline("--workers=2");

  private void runWithCheckpoints() {
    Jobs.options(pipeline).setCheckpointDir(directory.toString());
    Jobs.options(pipeline).setCheckpointInterval("0s");
    Jobs.run(pipeline);
  }

  static final AtomicLong ENCODED = new AtomicLong();

  static final class Remember extends DoFn<KV<Integer, Integer>, Integer> {
    @SuppressWarnings("unused")
    @StateId("map")
    private final StateSpec<MapState<Integer, Integer>> map =
        StateSpecs.map(
            VarIntCoder.of(),
            DelegateCoder.of(
                VarIntCoder.of(),
                (Integer n) -> {
                  ENCODED.incrementAndGet();
                  return n;
                },
                n -> n));

    @ProcessElement
    public void process(
        @Element KV<Integer, Integer> row, @StateId("map") MapState<Integer, Integer> map) {
      map.put(row.getValue(), 1);
    }
  }

  @Test
  void aCheckpointEncodesOnlyTheEntriesThatChanged() {
    Feed feed = new Feed().batch(0, IntStream.range(0, 10_000).boxed().toArray(Integer[]::new));
    IntStream.range(0, 20).forEach(i -> feed.batch(0, i));
    feed.end().into(pipeline).apply(WithKeys.of(0)).apply(ParDo.of(new Remember()));
    runWithCheckpoints();
    assertThat(ENCODED.get()).isBetween(10_000L, 30_000L);
  }

  record Mute(String name) implements Serializable {
    @Override
    public String toString() {
      return name.trim();
    }
  }

  @Test
  void aToStringThatThrowsDoesNotFailTheJob() {
    var sink =
        Sink.of(
            new Feed()
                .batch(0, 1)
                .batch(0, 2)
                .end()
                .into(pipeline)
                .apply(
                    Window.into(SlidingWindows.of(Duration.millis(10)).every(Duration.millis(10))))
                .apply(MapElements.into(TypeDescriptor.of(Mute.class)).via(n -> new Mute(null)))
                .apply(WithKeys.of(0))
                .apply(GroupByKey.create()));

    runWithCheckpoints();

    assertThat(sink.values()).anySatisfy(group -> assertThat(group.getValue()).hasSize(2));
  }
}
