package dev.tidemark.dstream.internal.flow;

import dev.tidemark.dstream.internal.coder.AnyCoder;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.CoderRegistry;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.ListCoder;
import org.apache.beam.sdk.coders.VarIntCoder;
import org.apache.beam.sdk.transforms.Combine.CombineFn;
import org.apache.beam.sdk.transforms.display.DisplayData;
import org.apache.beam.sdk.values.KV;

/** Joins numbered lists into one for each number, keeping no more rows than that number's limit. */
final class Lanes
    extends CombineFn<KV<Integer, List<Object>>, List<List<Object>>, List<List<Object>>> {
  static final Coder<KV<Integer, List<Object>>> INPUT =
      KvCoder.of(VarIntCoder.of(), ListCoder.of(AnyCoder.values()));

  private static final long serialVersionUID = 1;
  private static final Coder<List<List<Object>>> LISTS =
      ListCoder.of(ListCoder.of(AnyCoder.values()));

  private final String contents;
  private final int[] limits;

  /** A checkpoint is refused if {@code contents}, which says what the lanes are for, changes. */
  Lanes(String contents, int... limits) {
    this.contents = contents;
    this.limits = limits;
  }

  @SuppressWarnings("unchecked") // The caller knows what it sent down the lane.
  static <T> List<T> get(List<List<Object>> lanes, int lane) {
    return (List<T>) lanes.get(lane);
  }

  @Override
  public List<List<Object>> createAccumulator() {
    List<List<Object>> lanes = new ArrayList<>(limits.length);
    for (int lane = 0; lane < limits.length; lane++) {
      lanes.add(new ArrayList<>());
    }
    return lanes;
  }

  @Override
  public List<List<Object>> addInput(List<List<Object>> lanes, KV<Integer, List<Object>> rows) {
    append(lanes, rows.getKey(), rows.getValue());
    return lanes;
  }

  @Override
  public List<List<Object>> mergeAccumulators(Iterable<List<List<Object>>> parts) {
    Iterator<List<List<Object>>> rest = parts.iterator();
    List<List<Object>> merged = rest.hasNext() ? rest.next() : createAccumulator();
    while (rest.hasNext()) {
      List<List<Object>> part = rest.next();
      for (int lane = 0; lane < limits.length; lane++) {
        append(merged, lane, part.get(lane));
      }
    }
    return merged;
  }

  private void append(List<List<Object>> lanes, int lane, List<Object> rows) {
    int room = limits[lane] - lanes.get(lane).size();
    lanes.get(lane).addAll(rows.size() <= room ? rows : rows.subList(0, room));
  }

  @Override
  public List<List<Object>> extractOutput(List<List<Object>> lanes) {
    return lanes;
  }

  @Override
  public Coder<List<List<Object>>> getAccumulatorCoder(
      CoderRegistry registry, Coder<KV<Integer, List<Object>>> input) {
    return LISTS;
  }

  @Override
  public Coder<List<List<Object>>> getDefaultOutputCoder(
      CoderRegistry registry, Coder<KV<Integer, List<Object>>> input) {
    return LISTS;
  }

  @Override
  public void populateDisplayData(DisplayData.Builder builder) {
    builder.add(DisplayData.item("fingerprint", contents));
  }
}
