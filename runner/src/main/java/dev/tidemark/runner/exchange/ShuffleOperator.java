package dev.tidemark.runner.exchange;

import static java.util.Objects.requireNonNull;

import dev.tidemark.runner.flow.Keys;
import dev.tidemark.runner.flow.Lane;
import dev.tidemark.runner.flow.Operator;
import dev.tidemark.runner.flow.Receiver;
import dev.tidemark.runner.flow.Stage;
import dev.tidemark.runner.plan.Edge;
import dev.tidemark.runner.plan.Work;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.beam.sdk.values.KV;
import org.jspecify.annotations.Nullable;

/** Reshuffle and Redistribute: rows pass unchanged, to their key's lane or to any free one. */
public final class ShuffleOperator implements Operator {
  private final Stage stage;
  private final Exchange exchange;
  private final @Nullable Keys keys;

  public ShuffleOperator(Stage stage, Work.Shuffle work, SpillSpace space) {
    Edge input = stage.step().input();
    this.stage = stage;
    this.keys = work.byKey() ? new Keys(input.pairCoder().getKeyCoder()) : null;
    this.exchange =
        new Exchange(space, RowCodec.of(input), work.byKey() ? stage.job().keyGroups() : 1);
  }

  @Override
  public Receiver inlet(Lane upstream) {
    Keys by = keys;
    if (by == null) {
      return exchange.newInlet();
    }
    Exchange.Writer writer = exchange.newWriter();
    return (value, timestamp, envelope) -> {
      int hash = Keys.hash(by.id(((KV<?, ?>) requireNonNull(value)).getKey()));
      writer.add(null, hash, value, timestamp, envelope);
    };
  }

  @Override
  public boolean process(long watermark) {
    boolean worked = keys == null ? spread() : route();
    exchange.recount();
    return worked;
  }

  private boolean spread() {
    List<Exchange.Piece> pieces = exchange.takePieces();
    stage.runAnywhere(pieces, (piece, lane) -> piece.sendTo(counted(lane)));
    return !pieces.isEmpty();
  }

  private boolean route() {
    List<Integer> groups =
        IntStream.range(0, stage.job().keyGroups()).filter(exchange::hasRows).boxed().toList();
    stage.runEach(
        groups,
        stage::lane,
        (group, lane) -> exchange.drain(group, rows -> rows.sendTo(counted(lane), 0, rows.size())));
    return !groups.isEmpty();
  }

  private Receiver counted(Lane lane) {
    int step = stage.step().id();
    Receiver output = lane.output();
    return (value, timestamp, envelope) -> {
      lane.tally(step).in++;
      lane.tally(step).out++;
      output.accept(value, timestamp, envelope);
    };
  }
}
