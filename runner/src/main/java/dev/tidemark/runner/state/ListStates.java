package dev.tidemark.runner.state;

import dev.tidemark.runner.flow.Bag;
import dev.tidemark.runner.flow.Input;
import dev.tidemark.runner.flow.Output;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.state.BagState;
import org.apache.beam.sdk.state.OrderedListState;
import org.apache.beam.sdk.state.ReadableState;
import org.apache.beam.sdk.values.TimestampedValue;
import org.joda.time.Instant;
import org.jspecify.annotations.Nullable;

/** The kinds of state that hold values in an order. */
final class ListStates {
  private ListStates() {}

  static final class Values extends UserState implements BagState<@Nullable Object> {
    private final Coder<Object> coder;
    private final Bag bag = new Bag();

    Values(Coder<Object> coder) {
      this.coder = coder;
    }

    @Override
    public void add(@Nullable Object value) {
      bag.add(value);
      changed = true;
    }

    @Override
    public Iterable<@Nullable Object> read() {
      return bag.view();
    }

    @Override
    public Values readLater() {
      return this;
    }

    @Override
    public ReadableState<Boolean> isEmpty() {
      return later(this::holdsNothing);
    }

    @Override
    public void clear() {
      bag.clear();
      changed = true;
    }

    @Override
    boolean holdsNothing() {
      return bag.size() == 0;
    }

    @Override
    void save(Output out, boolean whole) throws IOException {
      bag.save(out, coder, whole);
    }

    @Override
    void load(Input in) throws IOException {
      bag.load(in, coder);
    }

    @Override
    Object describe(int most) {
      return read();
    }
  }

  static final class Timeline extends UserState implements OrderedListState<Object> {
    private final Coder<List<TimestampedValue<Object>>> coder;
    private final TreeMap<Instant, List<TimestampedValue<Object>>> byTime = new TreeMap<>();

    Timeline(Coder<List<TimestampedValue<Object>>> coder) {
      this.coder = coder;
    }

    @Override
    public void add(TimestampedValue<Object> value) {
      byTime.computeIfAbsent(value.getTimestamp(), time -> new ArrayList<>(1)).add(value);
      changed = true;
    }

    @Override
    public List<TimestampedValue<Object>> read() {
      return flatten(byTime);
    }

    @Override
    public Iterable<TimestampedValue<Object>> readRange(Instant from, Instant before) {
      return flatten(byTime.subMap(from, before));
    }

    private static List<TimestampedValue<Object>> flatten(
        Map<Instant, List<TimestampedValue<Object>>> range) {
      return range.values().stream().flatMap(List::stream).toList();
    }

    @Override
    public void clearRange(Instant from, Instant before) {
      byTime.subMap(from, before).clear();
      changed = true;
    }

    @Override
    public Timeline readRangeLater(Instant from, Instant before) {
      return this;
    }

    @Override
    public Timeline readLater() {
      return this;
    }

    @Override
    public ReadableState<Boolean> isEmpty() {
      return later(this::holdsNothing);
    }

    @Override
    public void clear() {
      byTime.clear();
      changed = true;
    }

    @Override
    boolean holdsNothing() {
      return byTime.isEmpty();
    }

    @Override
    void save(Output out, boolean whole) throws IOException {
      coder.encode(read(), out);
    }

    @Override
    void load(Input in) throws IOException {
      clear();
      coder.decode(in).forEach(this::add);
      changed = false;
    }

    @Override
    Object describe(int most) {
      return byTime.values().stream().flatMap(List::stream).limit(most).toList();
    }
  }
}
