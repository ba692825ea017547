package dev.tidemark.dstream.internal.flow;

import dev.tidemark.dstream.internal.source.Shared;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.beam.sdk.coders.VarIntCoder;
import org.apache.beam.sdk.state.StateSpec;
import org.apache.beam.sdk.state.StateSpecs;
import org.apache.beam.sdk.state.ValueState;
import org.apache.beam.sdk.transforms.Combine;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.Flatten;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.windowing.GlobalWindows;
import org.apache.beam.sdk.transforms.windowing.Window;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionList;
import org.apache.beam.sdk.values.PDone;
import org.joda.time.Instant;

/**
 * The ways out of a job. All its actions share one key, so that they run as on Spark's driver: one
 * at a time, batch after batch, in the order of the program.
 */
public final class Outputs {
  /** What to do with the rows of a batch. */
  public interface Action<T> extends Serializable {
    void run(List<T> rows, long batch) throws Exception;
  }

  private record Registered<T>(Flow<T> flow, int limit, Call call) {}

  /** An action as the job runs it. */
  private record Call(String name, long slide, Shared<Action<?>> action) implements Serializable {
    @SuppressWarnings("unchecked") // The lane holds rows of the action's own stream.
    void run(List<Object> rows, long batch) throws Exception {
      if (batch % slide == 0) {
        ((Action<Object>) action.get()).run(rows, batch);
      }
    }
  }

  private static final ThreadLocal<Boolean> IN_ACTION = ThreadLocal.withInitial(() -> false);

  private final Job job;
  private final List<Registered<?>> actions = new ArrayList<>();
  private final List<Runnable> sinks = new ArrayList<>();
  private boolean exported;
  private boolean checkpointed;

  Outputs(Job job) {
    this.job = job;
  }

  /** Whether this thread is running an action, and so must not wait for the job to end. */
  public static boolean isInAction() {
    return IN_ACTION.get();
  }

  /** Runs an action for each batch, with up to {@code limit} of its rows. */
  public <T> void forEachBatch(String operation, Flow<T> flow, int limit, Action<T> action) {
    job.checkOpen();
    flow.addConsumer();
    Shared<Action<?>> shared = job.share(action);
    actions.add(new Registered<>(flow, limit, new Call(operation, flow.shape().slide(), shared)));
  }

  /** The rows of the batches that run, as a collection that is part of the pipeline at once. */
  public <T, R> PCollection<R> export(Flow<T> flow, Export<T, R> export) {
    job.checkOpen();
    exported = true;
    flow.addConsumer();
    return export.of(trimmed(flow));
  }

  /**
   * Sends the rows of the batches that run to a Beam sink.
   *
   * @param settled whether a row must keep its batch time if it is written again after a crash
   */
  public <T, R> void write(
      String operation,
      Flow<T> flow,
      Export<T, R> export,
      boolean settled,
      PTransform<? super PCollection<R>, ?> sink) {
    job.checkOpen();
    String name = job.name(operation);
    Flow<T> trimmed = trimmed(flow);
    trimmed.addConsumer();
    sinks.add(
        () -> {
          PCollection<R> rows = export.of(trimmed);
          Object unused = (settled && checkpointed ? settle(name, rows) : rows).apply(name, sink);
        });
  }

  void build(boolean checkpointed) {
    if (actions.isEmpty() && sinks.isEmpty() && !exported) {
      throw new IllegalArgumentException(
          "No output operations registered, so nothing to execute: call print(), foreachBatch()"
              + " or another output operation before start()");
    }
    this.checkpointed = checkpointed;
    sinks.forEach(Runnable::run);
    if (actions.isEmpty()) {
      return;
    }
    List<PCollection<KV<Integer, KV<Integer, List<Object>>>>> lanes = new ArrayList<>();
    for (Registered<?> action : actions) {
      lanes.add(inLane(lanes.size() + 1, action));
    }
    lanes.add(Batches.ticksFor(job, "output ticks", job.interval(), 1));
    PCollectionList.of(lanes)
        .apply("output rows and ticks", Flatten.pCollections())
        .apply("output", new RunActions(actions, checkpointed));
  }

  private static <T> Flow<T> trimmed(Flow<T> flow) {
    return flow.shape().overhangs()
        ? Batches.glom(flow, "batches that ran").then("", Step.flatten())
        : flow;
  }

  private <T> PCollection<KV<Integer, KV<Integer, List<Object>>>> inLane(
      int lane, Registered<T> action) {
    Flow<T> flow = action.flow();
    Step<T, KV<Integer, T>> oneShard = next -> row -> next.accept(KV.of(0, row));
    PCollection<KV<Integer, KV<Integer, List<Object>>>> rows =
        Batches.inLane(lane, flow, oneShard, ShardLists.of(1, action.limit()));
    return flow.shape().slide() == job.interval()
        ? rows
        : rows.apply(job.name("output batches"), Batches.every(job.interval()));
  }

  /** Rows read again after a crash join later batches, so a batch is final once checkpointed. */
  private static <T> PCollection<T> settle(String name, PCollection<T> rows) {
    return rows.apply(name + "/checkpointed", ParDo.of(new Settle<>())).setCoder(rows.getCoder());
  }

  private static final class Settle<T> extends DoFn<T, T> {
    private static final long serialVersionUID = 1;

    @RequiresStableInput
    @ProcessElement
    public void process(@Element T row, OutputReceiver<T> out) {
      out.output(row);
    }
  }

  private static final class RunActions
      extends PTransform<PCollection<KV<Integer, KV<Integer, List<Object>>>>, PDone> {
    private static final long serialVersionUID = 1;

    private final List<Call> calls;
    private final int[] limits;
    private final boolean checkpointed;

    RunActions(List<Registered<?>> actions, boolean checkpointed) {
      this.checkpointed = checkpointed;
      calls = actions.stream().map(Registered::call).toList();
      limits =
          IntStream.concat(IntStream.of(1), actions.stream().mapToInt(Registered::limit)).toArray();
    }

    @Override
    public PDone expand(PCollection<KV<Integer, KV<Integer, List<Object>>>> rows) {
      String contents = calls.stream().map(Call::name).collect(Collectors.joining(", "));
      PCollection<KV<Integer, List<List<Object>>>> batches =
          rows.apply("batch", Combine.perKey(new Lanes(contents, limits)));
      (checkpointed ? settle("batch", batches) : batches)
          .apply("all time", Window.into(new GlobalWindows()))
          .apply("actions", ParDo.of(new CallFn(calls)));
      return PDone.in(rows.getPipeline());
    }
  }

  private static final class CallFn extends DoFn<KV<Integer, List<List<Object>>>, Void> {
    private static final long serialVersionUID = 1;

    /** Never used: Beam sorts the input of stateful functions only. */
    @StateId("none")
    private final StateSpec<ValueState<Integer>> none = StateSpecs.value(VarIntCoder.of());

    private final List<Call> calls;

    CallFn(List<Call> calls) {
      this.calls = calls;
    }

    @RequiresTimeSortedInput
    @ProcessElement
    public void process(
        @Element KV<Integer, List<List<Object>>> batch, @Timestamp Instant timestamp)
        throws Exception {
      List<List<Object>> lanes = batch.getValue();
      if (!Batches.isTicked(lanes)) {
        return;
      }
      IN_ACTION.set(true);
      try {
        for (int i = 0; i < calls.size(); i++) {
          calls.get(i).run(new ArrayList<>(lanes.get(i + 1)), timestamp.getMillis() + 1);
        }
      } finally {
        IN_ACTION.remove();
      }
    }
  }
}
