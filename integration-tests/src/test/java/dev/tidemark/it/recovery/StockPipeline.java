package dev.tidemark.it.recovery;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.locks.LockSupport;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.coders.VarLongCoder;
import org.apache.beam.sdk.io.FileIO;
import org.apache.beam.sdk.io.TextIO;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.state.OrderedListState;
import org.apache.beam.sdk.state.StateSpec;
import org.apache.beam.sdk.state.StateSpecs;
import org.apache.beam.sdk.state.TimeDomain;
import org.apache.beam.sdk.state.TimerMap;
import org.apache.beam.sdk.state.TimerSpec;
import org.apache.beam.sdk.state.TimerSpecs;
import org.apache.beam.sdk.state.ValueState;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.PeriodicImpulse;
import org.apache.beam.sdk.transforms.windowing.FixedWindows;
import org.apache.beam.sdk.transforms.windowing.Window;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.TimestampedValue;
import org.joda.time.Duration;
import org.joda.time.Instant;

/**
 * A Beam program that knows nothing of Tidemark: a splittable source, state, timers and windowed
 * files. It writes each account's running balance every ten seconds of event time.
 */
public final class StockPipeline {
  private static final int SECONDS = 2000;
  private static final int ACCOUNTS = 20;

  private StockPipeline() {}

  /** Takes pipeline options, and writes to the directory "out". */
  public static void main(String[] arguments) {
    Pipeline pipeline = Pipeline.create(PipelineOptionsFactory.fromArgs(arguments).create());
    pipeline
        .apply(
            PeriodicImpulse.create()
                .startAt(Instant.EPOCH)
                .stopAt(Instant.ofEpochSecond(SECONDS).minus(Duration.millis(1)))
                .withInterval(Duration.standardSeconds(1)))
        .apply(ParDo.of(new Pay()))
        .apply(ParDo.of(new Balance()))
        .apply(Window.into(FixedWindows.of(Duration.standardSeconds(50))))
        .apply(FileIO.<String>write().via(TextIO.sink()).to("out").withNumShards(2));
    pipeline.run().waitUntilFinish();
  }

  /** The right output, sorted, worked out without Beam. */
  static List<String> expected() {
    List<String> lines = new ArrayList<>();
    for (int account = 0; account < ACCOUNTS; account++) {
      long balance = 0;
      for (int second = 0; second < SECONDS; second++) {
        balance += amount(account, second);
        if (second % 10 == 9) {
          lines.add(account + "," + second + "," + balance);
        }
      }
    }
    lines.sort(null);
    return lines;
  }

  private static long amount(int account, long second) {
    return 1 + (account * 31L + second * 17L) % 1000;
  }

  static final class Pay extends DoFn<Instant, KV<Integer, Long>> {
    @ProcessElement
    public void process(@Element Instant tick, OutputReceiver<KV<Integer, Long>> out) {
      // Stands for a call to a service, and makes the job last long enough to be killed in.
      LockSupport.parkNanos(1_000_000);
      for (int account = 0; account < ACCOUNTS; account++) {
        out.output(KV.of(account, amount(account, tick.getMillis() / 1000)));
      }
    }
  }

  static final class Balance extends DoFn<KV<Integer, Long>, String> {
    @StateId("pending")
    final StateSpec<OrderedListState<Long>> pendingSpec = StateSpecs.orderedList(VarLongCoder.of());

    @StateId("balance")
    final StateSpec<ValueState<Long>> balanceSpec = StateSpecs.value(VarLongCoder.of());

    @TimerFamily("statement")
    final TimerSpec statementSpec = TimerSpecs.timerMap(TimeDomain.EVENT_TIME);

    @ProcessElement
    public void process(
        @Element KV<Integer, Long> payment,
        @Timestamp Instant at,
        @StateId("pending") OrderedListState<Long> pending,
        @TimerFamily("statement") TimerMap statements) {
      pending.add(TimestampedValue.of(payment.getValue(), at));
      long due = at.getMillis() / 10_000 * 10_000 + 9_999;
      statements.set(Long.toString(due), Instant.ofEpochMilli(due));
    }

    @OnTimerFamily("statement")
    public void writeStatement(
        @Key Integer account,
        @Timestamp Instant due,
        @StateId("pending") OrderedListState<Long> pending,
        @StateId("balance") ValueState<Long> balanceState,
        OutputReceiver<String> out) {
      long balance = Objects.requireNonNullElse(balanceState.read(), 0L);
      for (TimestampedValue<Long> payment : pending.readRange(Instant.EPOCH, due)) {
        balance += payment.getValue();
      }
      pending.clearRange(Instant.EPOCH, due);
      balanceState.write(balance);
      out.output(account + "," + due.getMillis() / 1000 + "," + balance);
    }
  }
}
