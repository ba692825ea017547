package dev.tidemark.bench.flink;

import dev.tidemark.bench.workload.Digest;
import dev.tidemark.bench.workload.Event;
import dev.tidemark.bench.workload.Events;
import dev.tidemark.bench.workload.Job;
import dev.tidemark.bench.workload.Median;
import dev.tidemark.bench.workload.Settings;
import dev.tidemark.bench.workload.Windows;
import java.time.Duration;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.functions.AggregateFunction;
import org.apache.flink.api.common.functions.JoinFunction;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.functions.KeySelector;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.JobManagerOptions;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.configuration.RestOptions;
import org.apache.flink.configuration.TaskManagerOptions;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.ProcessFunction;
import org.apache.flink.streaming.api.functions.windowing.WindowFunction;
import org.apache.flink.streaming.api.windowing.assigners.EventTimeSessionWindows;
import org.apache.flink.streaming.api.windowing.assigners.SlidingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.assigners.WindowAssigner;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.apache.flink.util.Collector;

/** The jobs on an embedded cluster, with heap state, object reuse and no Kryo. */
public final class FlinkJobs {
  private static final String LOOPBACK = "127.0.0.1";
  private static final KeySelector<Tuple2<Long, Long>, Long> USER = amount -> amount.f0;

  private FlinkJobs() {}

  public static void main(String[] arguments) {
    Job.execute(arguments, FlinkJobs::run);
  }

  private static void run(Settings settings) throws Exception {
    StreamExecutionEnvironment flink =
        StreamExecutionEnvironment.createLocalEnvironment(Settings.cores(), configuration());
    Events events = Events.of(settings);
    Windows windows = Windows.of(settings);
    DataStream<Tuple2<Long, Long>> amounts = amounts(flink, events);
    switch (settings.text("job")) {
      case "sum" -> sum(amounts, windows);
      case "median" -> median(amounts, windows);
      case "join" -> join(amounts, amounts(flink, events.other()), windows);
      case "timers" -> amounts.keyBy(USER, Types.LONG).process(new SumOnTimers(windows));
      default -> throw settings.unknown("job");
    }
    flink.execute();
  }

  private static DataStream<Tuple2<Long, Long>> amounts(
      StreamExecutionEnvironment flink, Events events) {
    return flink
        .fromSource(
            new EventSource(events),
            WatermarkStrategy.forBoundedOutOfOrderness(Duration.ofMillis(events.disorder())),
            "events",
            TypeInformation.of(Event.class))
        .filter(Event::isPaid)
        .map(event -> Tuple2.of(event.user(), event.amount()), Types.TUPLE(Types.LONG, Types.LONG));
  }

  private static void sum(DataStream<Tuple2<Long, Long>> amounts, Windows windows) {
    amounts.keyBy(USER, Types.LONG).window(assigner(windows)).aggregate(new Sum(), new DigestSum());
  }

  private static void median(DataStream<Tuple2<Long, Long>> amounts, Windows windows) {
    amounts.keyBy(USER, Types.LONG).window(assigner(windows)).apply(new DigestMedian());
  }

  /** A joined row's time is its window's last millisecond, which the digest needs. */
  private static void join(
      DataStream<Tuple2<Long, Long>> left, DataStream<Tuple2<Long, Long>> right, Windows windows) {
    left.join(right)
        .where(USER, Types.LONG)
        .equalTo(USER, Types.LONG)
        .window(assigner(windows))
        .apply(
            (JoinFunction<Tuple2<Long, Long>, Tuple2<Long, Long>, Tuple2<Long, Long>>)
                (a, b) -> Tuple2.of(a.f0, a.f1 << 32 | b.f1),
            Types.TUPLE(Types.LONG, Types.LONG))
        .process(new DigestPair());
  }

  private static WindowAssigner<Object, TimeWindow> assigner(Windows windows) {
    Duration size = Duration.ofMillis(windows.size());
    return switch (windows.kind()) {
      case FIXED -> TumblingEventTimeWindows.of(size);
      case SLIDING -> SlidingEventTimeWindows.of(size, Duration.ofMillis(windows.slide()));
      case SESSION -> EventTimeSessionWindows.withGap(size);
    };
  }

  private static Configuration configuration() {
    return new Configuration()
        .set(PipelineOptions.OBJECT_REUSE, true)
        .set(PipelineOptions.GENERIC_TYPES, false)
        .set(JobManagerOptions.BIND_HOST, LOOPBACK)
        .set(TaskManagerOptions.BIND_HOST, LOOPBACK)
        .set(TaskManagerOptions.HOST, LOOPBACK)
        .set(RestOptions.ADDRESS, LOOPBACK)
        .set(RestOptions.BIND_ADDRESS, LOOPBACK);
  }

  private static final class Sum implements AggregateFunction<Tuple2<Long, Long>, Long, Long> {
    @Override
    public Long createAccumulator() {
      return 0L;
    }

    @Override
    public Long add(Tuple2<Long, Long> amount, Long sum) {
      return sum + amount.f1;
    }

    @Override
    public Long merge(Long a, Long b) {
      return a + b;
    }

    @Override
    public Long getResult(Long sum) {
      return sum;
    }
  }

  private static final class DigestSum implements WindowFunction<Long, Void, Long, TimeWindow> {
    @Override
    public void apply(Long user, TimeWindow window, Iterable<Long> sum, Collector<Void> out) {
      Digest.add(user, window.getEnd(), sum.iterator().next());
    }
  }

  private static final class DigestMedian
      implements WindowFunction<Tuple2<Long, Long>, Void, Long, TimeWindow> {
    @Override
    public void apply(
        Long user, TimeWindow window, Iterable<Tuple2<Long, Long>> amounts, Collector<Void> out) {
      Digest.add(user, window.getEnd(), Median.of(amounts, amount -> amount.f1));
    }
  }

  private static final class DigestPair extends ProcessFunction<Tuple2<Long, Long>, Void> {
    @Override
    public void processElement(Tuple2<Long, Long> pair, Context context, Collector<Void> out) {
      Digest.add(pair.f0, context.timestamp() + 1, pair.f1);
    }
  }
}
