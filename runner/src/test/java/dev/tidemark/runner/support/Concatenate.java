package dev.tidemark.runner.support;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.CoderRegistry;
import org.apache.beam.sdk.coders.ListCoder;
import org.apache.beam.sdk.transforms.Combine;

/** Lists its input, so that a lost or doubled row shows. Its result is its own accumulator. */
public final class Concatenate extends Combine.CombineFn<Integer, List<Integer>, List<Integer>> {
  private static final long serialVersionUID = 1;

  @Override
  public List<Integer> createAccumulator() {
    return new ArrayList<>();
  }

  @Override
  public List<Integer> addInput(List<Integer> rows, Integer row) {
    rows.add(row);
    return rows;
  }

  @Override
  public List<Integer> mergeAccumulators(Iterable<List<Integer>> all) {
    Iterator<List<Integer>> rest = all.iterator();
    List<Integer> first = rest.next();
    rest.forEachRemaining(first::addAll);
    return first;
  }

  @Override
  public List<Integer> extractOutput(List<Integer> rows) {
    return rows;
  }

  @Override
  public Coder<List<Integer>> getAccumulatorCoder(CoderRegistry registry, Coder<Integer> input) {
    return ListCoder.of(input);
  }
}
