package dev.tidemark.runner.exchange;

import static java.util.Objects.requireNonNull;

import dev.tidemark.runner.flow.Block;
import dev.tidemark.runner.flow.Envelope;
import dev.tidemark.runner.flow.JobContext;
import dev.tidemark.runner.flow.Lane;
import dev.tidemark.runner.flow.Operator;
import dev.tidemark.runner.flow.Receiver;
import dev.tidemark.runner.flow.Saved;
import dev.tidemark.runner.flow.Snapshot;
import dev.tidemark.runner.flow.Stage;
import dev.tidemark.runner.flow.Times;
import dev.tidemark.runner.inspect.Holder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Keeps rows until something is ready for them: a side input, or a checkpoint. Rows that wait hold
 * the watermark, spill and are checkpointed. Each lane upstream has a lane here, so order is kept.
 */
public final class GateOperator implements Operator {
  private final Stage stage;
  private final Rule rule;
  private final SpillSpace space;
  private final RowCodec codec;
  private final Exchange exchange;
  private final List<Room> rooms = new ArrayList<>();

  /** What rows wait for. Workers ask at the same time. */
  public interface Rule {
    /** Whether a row with several windows waits in each on its own. */
    boolean byWindow();

    /** Names what a row waits for. Rows with equal tickets are let through together. */
    Object ticket(Envelope envelope);

    Verdict judge(Object ticket);

    /** What is waited for, in words. */
    String describe();
  }

  /** What becomes of the rows with one ticket. */
  public enum Verdict {
    WAIT,
    PASS,
    /** What they need is gone, because their window has expired. */
    DROP
  }

  /** Rows wait for the first checkpoint after they came. */
  public record NextCheckpoint(JobContext job) implements Rule {
    @Override
    public boolean byWindow() {
      return false;
    }

    @Override
    public Object ticket(Envelope envelope) {
      return job.lastCut + 1;
    }

    @Override
    public Verdict judge(Object ticket) {
      return (Long) ticket <= job.lastDurable ? Verdict.PASS : Verdict.WAIT;
    }

    @Override
    public String describe() {
      return "a checkpoint";
    }
  }

  public GateOperator(Stage stage, Rule rule, SpillSpace space) {
    this.stage = stage;
    this.rule = rule;
    this.space = space;
    this.codec = RowCodec.of(stage.step().input());
    this.exchange = new Exchange(space, codec, 1);
  }

  @Override
  public Receiver inlet(Lane upstream) {
    return exchange.newInlet();
  }

  @Override
  public boolean process(long watermark) {
    for (int i = rooms.size(); i < exchange.writers().size(); i++) {
      rooms.add(new Room(exchange.writers().get(i), stage.lane(i)));
    }
    List<Room> busy = rooms.stream().filter(Room::hasWork).toList();
    // Rows from before a restart are in the first room, and must pass ahead of all newer ones.
    if (!busy.isEmpty() && busy.get(0).restored) {
      stage.runEach(busy.subList(0, 1), room -> room.lane, (room, lane) -> room.run(watermark));
    }
    stage.runEach(busy, room -> room.lane, (room, lane) -> room.run(watermark));
    exchange.recount();
    return !busy.isEmpty();
  }

  @Override
  public long hold() {
    long hold = Times.NEVER;
    for (Room room : rooms) {
      for (Crowd crowd : room.crowds.values()) {
        hold = Math.min(hold, crowd.hold);
      }
    }
    return hold;
  }

  @Override
  public Cause holder() {
    return new Cause(Holder.Kind.WAITING_ROWS, stateSize() + " rows wait for " + rule.describe());
  }

  @Override
  public boolean awaitsCheckpoint() {
    return rule instanceof NextCheckpoint && hold() != Times.NEVER;
  }

  @Override
  public long stateSize() {
    return rooms.stream().flatMap(r -> r.crowds.values().stream()).mapToLong(c -> c.size).sum();
  }

  @Override
  public void snapshot(Snapshot snapshot) throws IOException {
    List<Room> filled = rooms.stream().filter(room -> !room.crowds.isEmpty()).toList();
    stage.runEach(filled, room -> room.lane, (room, lane) -> room.buffers.write());
    // Oldest first over all rooms, since a restart puts them all into one.
    List<Crowd> crowds = new ArrayList<>();
    for (Room room : rooms) {
      crowds.addAll(room.crowds.values());
    }
    crowds.sort(Comparator.comparingLong(crowd -> crowd.since));
    crowds.forEach(crowd -> crowd.rows.blocks().forEach(snapshot::refer));
  }

  @Override
  public void restore(Saved saved) throws IOException {
    Receiver inlet = exchange.newInlet();
    for (Block block : saved.referred()) {
      codec.read(block).forEach(rows -> rows.sendTo(inlet, 0, rows.size()));
    }
    rooms.add(new Room(exchange.writers().get(0), stage.lane(0)));
    rooms.get(0).restored = true;
  }

  /** The rows of one room that have the same ticket. */
  private static final class Crowd {
    final RowBuffer rows = new RowBuffer();
    final long since;
    long hold = Times.END - 1;
    long size;

    Crowd(long since) {
      this.since = since;
    }
  }

  /** The rows from one lane upstream. */
  private final class Room {
    final Exchange.Writer writer;
    final Lane lane;
    final Map<Object, Crowd> crowds = new LinkedHashMap<>();
    final Set<RowBuffer> waiting = new LinkedHashSet<>();
    final Buffers buffers = new Buffers(space, codec, waiting);
    boolean restored;

    Room(Exchange.Writer writer, Lane lane) {
      this.writer = writer;
      this.lane = lane;
    }

    boolean hasWork() {
      return writer.hasRows(0)
          || crowds.keySet().stream().anyMatch(ticket -> rule.judge(ticket) != Verdict.WAIT);
    }

    void run(long watermark) throws Exception {
      for (Object ticket : List.copyOf(crowds.keySet())) {
        if (rule.judge(ticket) != Verdict.WAIT) {
          RowBuffer rows = requireNonNull(crowds.remove(ticket)).rows;
          waiting.remove(rows);
          buffers.drain(rows, run -> admit(run, ticket, watermark));
        }
      }
      buffers.recount();
      writer.drain(
          0,
          run -> {
            lane.tally(stage.step().id()).in += run.size();
            admit(run, null, watermark);
          });
    }

    private void admit(Rows run, @Nullable Object heldTicket, long watermark) {
      Envelope passing = null;
      Receiver output = lane.output();
      for (int row = 0; row < run.size(); row++) {
        Envelope envelope = run.envelope(row);
        if (envelope == passing) {
          lane.tally(stage.step().id()).out++;
          output.accept(run.value(row), run.timestamp(row), envelope);
          continue;
        }
        for (Envelope part : rule.byWindow() ? envelope.parts() : List.of(envelope)) {
          Object ticket = heldTicket == null ? rule.ticket(part) : heldTicket;
          passing =
              admit(run.value(row), run.timestamp(row), part, ticket, watermark) ? part : null;
        }
      }
    }

    /** Returns whether the row passed. */
    private boolean admit(
        @Nullable Object value, long timestamp, Envelope envelope, Object ticket, long watermark) {
      Verdict verdict = rule.judge(ticket);
      if (verdict == Verdict.PASS) {
        lane.tally(stage.step().id()).out++;
        lane.output().accept(value, timestamp, envelope);
      } else if (verdict == Verdict.DROP) {
        stage.job().probe(stage.step()).drop(null, value, timestamp, envelope, watermark);
      } else {
        Crowd crowd = crowds.get(ticket);
        if (crowd == null) {
          crowd = new Crowd(stage.job().lastCut);
          crowds.put(ticket, crowd);
          waiting.add(crowd.rows);
        }
        // A row may bear a time past the end of its window, which must stay open for it.
        crowd.hold = Math.min(crowd.hold, Math.min(timestamp, envelope.end() - 1));
        crowd.size++;
        buffers.add(crowd.rows, null, 0, value, timestamp, envelope);
      }
      return verdict == Verdict.PASS;
    }
  }
}
