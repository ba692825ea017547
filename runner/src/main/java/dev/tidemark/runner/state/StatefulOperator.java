package dev.tidemark.runner.state;

import static java.util.Objects.requireNonNull;

import dev.tidemark.runner.exchange.Exchange;
import dev.tidemark.runner.exchange.RowCodec;
import dev.tidemark.runner.exchange.SpillSpace;
import dev.tidemark.runner.flow.Envelope;
import dev.tidemark.runner.flow.Keys;
import dev.tidemark.runner.flow.Lane;
import dev.tidemark.runner.flow.Operator;
import dev.tidemark.runner.flow.Probe;
import dev.tidemark.runner.flow.Receiver;
import dev.tidemark.runner.flow.Saved;
import dev.tidemark.runner.flow.Snapshot;
import dev.tidemark.runner.flow.Stage;
import dev.tidemark.runner.flow.Times;
import dev.tidemark.runner.inspect.Holder;
import dev.tidemark.runner.inspect.ReportRequest;
import dev.tidemark.runner.pardo.FnRunner;
import dev.tidemark.runner.plan.Edge;
import dev.tidemark.runner.plan.Step;
import dev.tidemark.runner.plan.Work;
import dev.tidemark.runner.sideinput.SideInput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.beam.sdk.options.Description;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollectionView;
import org.jspecify.annotations.Nullable;

/** A DoFn with state or timers: gets each row to the key group that owns its key. */
public final class StatefulOperator implements Operator {
  private final Stage stage;
  private final Declarations declared;
  private final Keys keys;
  private final long allowedLateness;

  /** Bounded input is complete data: no row is late, and event time moves only when it ends. */
  private final boolean bounded;

  private final Exchange exchange;
  private final List<StateGroup> groups = new ArrayList<>();

  /** The input watermark at the start of the batch. Rows are judged against it. */
  private long watermark = Times.START;

  public StatefulOperator(
      Stage stage, SpillSpace space, Function<PCollectionView<?>, SideInput> views) {
    Step step = stage.step();
    Edge input = step.input();
    this.stage = stage;
    this.bounded = input.bounded();
    this.declared = new Declarations((Work.Apply) step.work());
    this.keys = new Keys(input.pairCoder().getKeyCoder());
    this.allowedLateness = input.windowing().getAllowedLateness().getMillis();
    RowCodec codec = new RowCodec(keys, input.coder(), input.windowCoder());
    this.exchange = new Exchange(space, codec, stage.job().keyGroups());
    for (int index = 0; index < stage.job().keyGroups(); index++) {
      Lane lane = stage.lane(index);
      groups.add(new StateGroup(stage, index, declared, () -> new FnRunner(lane, step, views)));
    }
  }

  @Override
  public Receiver inlet(Lane upstream) {
    Exchange.Writer writer = exchange.newWriter();
    Probe probe = stage.job().probe(stage.step());
    return new Receiver() {
      @Override
      public void accept(@Nullable Object row, long timestamp, Envelope envelope) {
        if (!envelope.single()) {
          envelope.parts().forEach(window -> accept(row, timestamp, window));
          return;
        }
        try {
          KV<?, ?> pair = (KV<?, ?>) requireNonNull(row, "A row for a stateful DoFn is null");
          probe.arrive(pair.getKey(), timestamp);
          // A row that is to be sorted is late once its own place in the order has passed.
          long end = declared.sorted ? Math.min(timestamp + 1, envelope.end()) : envelope.end();
          if (Times.expiry(end, allowedLateness) <= watermark) {
            probe.drop(pair.getKey(), pair.getValue(), timestamp, envelope, watermark);
          } else {
            Object id = keys.id(pair.getKey());
            writer.add(id, Keys.hash(id), row, timestamp, envelope);
          }
        } catch (RuntimeException e) {
          throw upstream.fail(stage.step(), e);
        }
      }
    };
  }

  @Override
  public boolean process(long arrived) {
    long target = bounded && arrived < Times.END ? watermark : arrived;
    long now = stage.job().now();
    List<StateGroup> busy = new ArrayList<>();
    for (StateGroup group : groups) {
      if (exchange.hasRows(group.index) || group.isDue(target, now)) {
        busy.add(group);
      }
    }
    stage.runEach(
        busy,
        group -> group.lane,
        (group, lane) -> {
          group.watermark = watermark;
          exchange.drain(group.index, group::addRows);
          group.advance(target, now);
        });
    exchange.recount();
    watermark = target;
    return !busy.isEmpty();
  }

  @Override
  public long hold() {
    long hold = bounded && watermark < Times.END ? watermark : Times.NEVER;
    for (StateGroup group : groups) {
      hold = Math.min(hold, group.hold());
    }
    return hold;
  }

  @Override
  public Cause holder() {
    return bounded
        ? new Cause(Holder.Kind.WAITING_ROWS, "bounded input that has not ended")
        : new KeyListing(declared, groups).holder(hold());
  }

  @Override
  public void snapshot(Snapshot snapshot) throws IOException {
    snapshot.head().number(watermark);
    KeyRecords records = new KeyRecords(stage.step().input(), keys);
    stage.runEach(groups, group -> group.lane, (group, lane) -> records.save(group, snapshot));
  }

  @Override
  public void restore(Saved saved) throws Exception {
    watermark = saved.head().number();
    new KeyRecords(stage.step().input(), keys).load(saved, groups, watermark);
  }

  @Override
  public long stateSize() {
    return groups.stream().mapToLong(group -> group.size).sum();
  }

  @Override
  public Description describe(ReportRequest request) {
    return new KeyListing(declared, groups).describe(request, stateSize());
  }
}
