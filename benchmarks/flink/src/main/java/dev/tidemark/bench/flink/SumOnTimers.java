package dev.tidemark.bench.flink;

import dev.tidemark.bench.workload.Digest;
import dev.tidemark.bench.workload.Windows;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.state.MapState;
import org.apache.flink.api.common.state.MapStateDescriptor;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.streaming.api.functions.KeyedProcessFunction;
import org.apache.flink.util.Collector;

/** Fixed windows by hand: a map of sums for each key, and an event-time timer for each sum. */
final class SumOnTimers extends KeyedProcessFunction<Long, Tuple2<Long, Long>, Void> {
  private static final long serialVersionUID = 1;

  private final Windows windows;

  @SuppressWarnings("NullAway.Init") // Flink calls open first.
  private transient MapState<Long, Long> sums;

  SumOnTimers(Windows windows) {
    this.windows = windows;
  }

  @Override
  public void open(OpenContext context) {
    sums =
        getRuntimeContext().getMapState(new MapStateDescriptor<>("sums", Types.LONG, Types.LONG));
  }

  @Override
  public void processElement(Tuple2<Long, Long> amount, Context context, Collector<Void> out)
      throws Exception {
    long last = windows.lastMillisecond(context.timestamp());
    Long sum = sums.get(last);
    if (sum == null) {
      context.timerService().registerEventTimeTimer(last);
    }
    sums.put(last, sum == null ? amount.f1 : sum + amount.f1);
  }

  @Override
  public void onTimer(long last, OnTimerContext context, Collector<Void> out) throws Exception {
    Digest.add(context.getCurrentKey(), last + 1, sums.get(last));
    sums.remove(last);
  }
}
