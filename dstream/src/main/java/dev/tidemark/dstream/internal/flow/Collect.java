package dev.tidemark.dstream.internal.flow;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.CoderRegistry;
import org.apache.beam.sdk.coders.ListCoder;
import org.apache.beam.sdk.transforms.Combine.CombineFn;

/** Lists a key's values. As a combiner it sends one list through the shuffle, and not each row. */
final class Collect<V> extends CombineFn<V, List<V>, List<V>> {
  private static final long serialVersionUID = 1;

  @Override
  public List<V> createAccumulator() {
    return new ArrayList<>();
  }

  @Override
  public List<V> addInput(List<V> values, V value) {
    values.add(value);
    return values;
  }

  @Override
  public List<V> mergeAccumulators(Iterable<List<V>> lists) {
    Iterator<List<V>> rest = lists.iterator();
    List<V> merged = rest.hasNext() ? rest.next() : new ArrayList<>();
    rest.forEachRemaining(merged::addAll);
    return merged;
  }

  @Override
  public List<V> extractOutput(List<V> values) {
    return values;
  }

  @Override
  public Coder<List<V>> getAccumulatorCoder(CoderRegistry registry, Coder<V> input) {
    return ListCoder.of(input);
  }

  @Override
  public Coder<List<V>> getDefaultOutputCoder(CoderRegistry registry, Coder<V> input) {
    return getAccumulatorCoder(registry, input);
  }
}
