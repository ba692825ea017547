package dev.tidemark.connectors.internal;

import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.VarIntCoder;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.WithKeys;
import org.apache.beam.sdk.transforms.windowing.AfterPane;
import org.apache.beam.sdk.transforms.windowing.GlobalWindows;
import org.apache.beam.sdk.transforms.windowing.Repeatedly;
import org.apache.beam.sdk.transforms.windowing.Window;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.joda.time.Duration;

/**
 * Hands on all the elements that are ready as one group, without waiting for more.
 *
 * <p>The groups share a key, so a sink gets them one at a time. A sink that buffered in each of its
 * threads could write a window's older result over its newer one.
 */
public final class Gather<T>
    extends PTransform<PCollection<T>, PCollection<KV<Integer, Iterable<T>>>> {
  private static final long serialVersionUID = 1L;

  @Override
  public PCollection<KV<Integer, Iterable<T>>> expand(PCollection<T> input) {
    return input
        .apply(
            Window.<T>into(new GlobalWindows())
                .triggering(Repeatedly.forever(AfterPane.elementCountAtLeast(1)))
                .withAllowedLateness(Duration.ZERO)
                .discardingFiredPanes())
        .apply(WithKeys.of(0))
        .setCoder(KvCoder.of(VarIntCoder.of(), input.getCoder()))
        .apply(GroupByKey.create());
  }
}
