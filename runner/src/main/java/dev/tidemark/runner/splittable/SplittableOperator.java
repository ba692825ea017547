package dev.tidemark.runner.splittable;

import static java.util.Objects.requireNonNull;

import dev.tidemark.runner.exchange.Exchange;
import dev.tidemark.runner.exchange.RowCodec;
import dev.tidemark.runner.exchange.SpillSpace;
import dev.tidemark.runner.flow.Envelope;
import dev.tidemark.runner.flow.JobContext;
import dev.tidemark.runner.flow.Lane;
import dev.tidemark.runner.flow.Operator;
import dev.tidemark.runner.flow.Receiver;
import dev.tidemark.runner.flow.Records;
import dev.tidemark.runner.flow.Saved;
import dev.tidemark.runner.flow.Snapshot;
import dev.tidemark.runner.flow.Stage;
import dev.tidemark.runner.flow.Times;
import dev.tidemark.runner.flow.Words;
import dev.tidemark.runner.inspect.Holder;
import dev.tidemark.runner.pardo.FnRunner;
import dev.tidemark.runner.plan.Work;
import dev.tidemark.runner.sideinput.SideInput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionView;

/**
 * A splittable DoFn: a queue of residuals, of which each batch works on as many as it has time for.
 */
public final class SplittableOperator implements Operator {
  /** Resuming may mean opening a file again, so bounded work gets longer turns. */
  private static final long BOUNDED_BUDGET_MILLIS = 250;

  private static final long UNBOUNDED_BUDGET_MILLIS = 50;

  /** With this many restrictions not yet begun, the sources upstream pause. */
  private static final int CONGESTED = 1024;

  private final Stage stage;
  private final JobContext job;
  private final Work.Restrictions coders;

  /**
   * Whether idle workers may take half of a restriction. The tracker cannot tell: one for offsets
   * up to {@code Long.MAX_VALUE} calls itself bounded, but its far half would never get a row.
   */
  private final boolean divisible;

  private final Function<PCollectionView<?>, SideInput> views;
  private final Exchange exchange;
  private final Map<Lane, FnRunner> runners = new ConcurrentHashMap<>();
  private List<Residual> residuals = new ArrayList<>();
  private boolean changed;

  public SplittableOperator(
      Stage stage, SpillSpace space, Function<PCollectionView<?>, SideInput> views) {
    this.stage = stage;
    this.job = stage.job();
    Work.Apply work = (Work.Apply) stage.step().work();
    this.coders = requireNonNull(work.restrictions());
    this.divisible = work.signature().isBoundedPerElement() == PCollection.IsBounded.BOUNDED;
    this.views = views;
    this.exchange = new Exchange(space, RowCodec.of(stage.step().input()), 1);
    for (PCollectionView<?> view : work.sideInputs().values()) {
      views.apply(view).addReader(this::firstWindow, stage.step().input().windowing());
    }
  }

  /** A residual reads the side inputs of its window, however far its watermark has got. */
  private long firstWindow() {
    return residuals.stream().mapToLong(left -> left.envelope().end() - 1).min().orElse(Times.END);
  }

  @Override
  public Receiver inlet(Lane upstream) {
    return exchange.newInlet();
  }

  private FnRunner runner(Lane lane) {
    FnRunner runner = runners.get(lane);
    if (runner == null) {
      runner = new FnRunner(lane, stage.step(), views);
      runners.put(lane, runner);
    }
    return runner;
  }

  @Override
  public boolean process(long watermark) {
    boolean worked = takeInput();
    long rowsBefore = rowsOut();
    if (!job.paused && !stage.throttled() && !residuals.isEmpty()) {
      worked |= takeTurns() || rowsOut() > rowsBefore;
    }
    job.boundedLeft |= stage.step().bounded() && !residuals.isEmpty();
    return worked;
  }

  private long rowsOut() {
    return runners.keySet().stream().mapToLong(lane -> lane.rowsOut(stage.step().id())).sum();
  }

  private boolean takeInput() {
    List<Exchange.Piece> pieces = exchange.takePieces();
    Queue<Residual> begun = new ConcurrentLinkedQueue<>();
    stage.runAnywhere(
        pieces,
        (piece, lane) ->
            piece.sendTo(
                (element, timestamp, envelope) -> {
                  for (Envelope window : envelope.parts()) {
                    begun.addAll(Turn.begin(runner(lane), element, timestamp, window));
                  }
                }));
    exchange.recount();
    changed |= residuals.addAll(begun);
    return !pieces.isEmpty();
  }

  /** Returns whether a restriction ended or was cut short. A poll that found nothing is no work. */
  private boolean takeTurns() {
    boolean bounded = stage.step().bounded();
    boolean draining = job.draining && !bounded;
    List<Turn> turns = new ArrayList<>();
    List<Residual> next = new ArrayList<>();
    for (Residual residual : residuals) {
      if (residual.resumeAt() <= job.uptime || (draining && !residual.truncated())) {
        turns.add(new Turn(residual));
      } else {
        next.add(residual);
      }
    }
    long deadline = job.uptime + (bounded ? BOUNDED_BUDGET_MILLIS : UNBOUNDED_BUDGET_MILLIS);
    boolean share = divisible && turns.size() < job.settings().workers();
    stage.runAnywhere(
        turns,
        (turn, lane) -> {
          if (draining && !turn.left.get(0).truncated()) {
            turn.truncate(runner(lane));
          } else if (job.uptime <= deadline || stage.blocked()) {
            turn.run(runner(lane), job, deadline, share);
          }
        });
    // Bounded work is finished before more is begun. Unbounded work takes turns.
    turns.sort(Comparator.comparing(turn -> turn.ran != bounded));
    boolean worked = false;
    for (Turn turn : turns) {
      next.addAll(turn.left);
      worked |= turn.cutShort || turn.left.isEmpty();
      changed |= turn.ran;
      if (turn.cutShort || !turn.ran) {
        job.backlog = true;
      }
    }
    residuals = next;
    return worked;
  }

  @Override
  public long hold() {
    return residuals.stream().mapToLong(Residual::hold).min().orElse(Times.NEVER);
  }

  @Override
  public Cause holder() {
    Residual first = Collections.min(residuals, Comparator.comparingLong(Residual::hold));
    return new Cause(Holder.Kind.SOURCE, position(first));
  }

  @Override
  public List<String> positions() {
    return residuals.stream().limit(CONGESTED).map(SplittableOperator::position).toList();
  }

  /** The element is left out, since it may be a connection's settings. */
  private static String position(Residual residual) {
    return "restriction " + Words.of(residual.restriction(), "of a splittable DoFn");
  }

  @Override
  public boolean congested() {
    return residuals.size() >= CONGESTED
        && residuals.stream().filter(residual -> !residual.started()).count() >= CONGESTED;
  }

  @Override
  public long stateSize() {
    return residuals.size();
  }

  @Override
  public void snapshot(Snapshot snapshot) throws IOException {
    if (!changed && !snapshot.full()) {
      return;
    }
    snapshot.startOver();
    RowCodec codec = RowCodec.of(stage.step().input());
    Records out = snapshot.records();
    for (Residual residual : residuals) {
      codec.values().encode(residual.element(), out);
      out.number(residual.timestamp());
      codec.write(residual.envelope(), out);
      coders.coder().encode(residual.restriction(), out);
      coders.estimatorCoder().encode(residual.estimatorState(), out);
      out.number(residual.hold());
      out.flag(residual.started());
      out.endRecord();
    }
    out.finish();
    changed = false;
  }

  @Override
  public void restore(Saved saved) throws Exception {
    RowCodec codec = RowCodec.of(stage.step().input());
    saved.forEachRecord(
        in ->
            residuals.add(
                new Residual(
                    codec.values().decode(in),
                    in.number(),
                    codec.readEnvelope(in),
                    coders.coder().decode(in),
                    coders.estimatorCoder().decode(in),
                    in.number(),
                    0,
                    in.flag(),
                    false)));
  }
}
