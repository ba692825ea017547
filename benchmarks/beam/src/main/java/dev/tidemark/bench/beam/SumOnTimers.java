package dev.tidemark.bench.beam;

import dev.tidemark.bench.workload.Digest;
import dev.tidemark.bench.workload.Windows;
import org.apache.beam.sdk.coders.VarLongCoder;
import org.apache.beam.sdk.state.MapState;
import org.apache.beam.sdk.state.StateSpec;
import org.apache.beam.sdk.state.StateSpecs;
import org.apache.beam.sdk.state.TimeDomain;
import org.apache.beam.sdk.state.TimerMap;
import org.apache.beam.sdk.state.TimerSpec;
import org.apache.beam.sdk.state.TimerSpecs;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.values.KV;
import org.joda.time.Instant;

/** Fixed windows by hand: a map of sums for each key, and an event-time timer for each sum. */
final class SumOnTimers extends DoFn<KV<Long, Long>, Void> {
  @StateId("sums")
  @SuppressWarnings("unused") // Beam reads it by reflection.
  private final StateSpec<MapState<Long, Long>> sumsSpec =
      StateSpecs.map(VarLongCoder.of(), VarLongCoder.of());

  @TimerFamily("ends")
  @SuppressWarnings("unused") // Beam reads it by reflection.
  private final TimerSpec endsSpec = TimerSpecs.timerMap(TimeDomain.EVENT_TIME);

  private final Windows windows;

  SumOnTimers(Windows windows) {
    this.windows = windows;
  }

  @ProcessElement
  public void process(
      @Element KV<Long, Long> amount,
      @Timestamp Instant time,
      @StateId("sums") MapState<Long, Long> sums,
      @TimerFamily("ends") TimerMap ends) {
    long last = windows.lastMillisecond(time.getMillis());
    Long sum = sums.get(last).read();
    if (sum == null) {
      ends.set(Long.toString(last), Instant.ofEpochMilli(last));
    }
    sums.put(last, sum == null ? amount.getValue() : sum + amount.getValue());
  }

  @OnTimerFamily("ends")
  public void onEnd(
      @Key Long user, @Timestamp Instant time, @StateId("sums") MapState<Long, Long> sums) {
    long last = time.getMillis();
    Digest.add(user, last + 1, sums.get(last).read());
    sums.remove(last);
  }
}
