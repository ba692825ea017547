package dev.tidemark.runner.window;

import dev.tidemark.runner.exchange.Exchange;
import dev.tidemark.runner.exchange.RowCodec;
import dev.tidemark.runner.exchange.Rows;
import dev.tidemark.runner.exchange.SpillSpace;
import dev.tidemark.runner.flow.Block;
import dev.tidemark.runner.flow.Lane;
import dev.tidemark.runner.flow.Operator;
import dev.tidemark.runner.flow.Receiver;
import dev.tidemark.runner.flow.Saved;
import dev.tidemark.runner.flow.Snapshot;
import dev.tidemark.runner.flow.Stage;
import dev.tidemark.runner.flow.Times;
import dev.tidemark.runner.inspect.Holder;
import dev.tidemark.runner.inspect.ReportRequest;
import dev.tidemark.runner.inspect.Sample;
import dev.tidemark.runner.plan.Work;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.beam.sdk.options.Description;

/**
 * GroupByKey and Combine: gets rows and partial results to their key groups when they are needed.
 */
public final class GroupOperator implements Operator {
  private final Stage stage;
  private final Grouping grouping;
  private final SpillSpace space;
  private final RowCodec cellCodec;
  private final Exchange rows;
  private final Exchange cells;
  private final List<Partials> partials = new CopyOnWriteArrayList<>();
  private final List<KeyGroup> groups = new ArrayList<>();

  /** When the oldest row that is still in a slice arrived, or earlier. */
  private long slicedSince = Times.NEVER;

  private long hold = Times.NEVER;
  private boolean endPutOff;

  public GroupOperator(Stage stage, Work.Group work, SpillSpace space) {
    this.stage = stage;
    this.space = space;
    this.grouping = new Grouping(stage, work);
    this.cellCodec = CellCoder.rows(grouping);
    int count = work.keyed() ? stage.job().keyGroups() : 1;
    RowCodec rowCodec = new RowCodec(grouping.keys, grouping.valueCoder(), cellCodec.windows());
    this.rows = new Exchange(space, rowCodec, count);
    this.cells = new Exchange(space, cellCodec, count);
    for (int index = 0; index < count; index++) {
      groups.add(new KeyGroup(grouping, index, stage.lane(index), space, cellCodec));
    }
  }

  @Override
  public Receiver inlet(Lane upstream) {
    // A row that may merge must reach its owner at once, which leaves a lane little to combine.
    if (grouping.combiner == null || grouping.windowing.needsMerge()) {
      return new RowInlet(grouping, upstream, rows.newWriter()::add);
    }
    Partials inlet = new Partials(grouping, upstream, space, cells.newWriter(), rows.newWriter());
    partials.add(inlet);
    return new RowInlet(grouping, upstream, inlet);
  }

  @Override
  public boolean process(long inputWatermark) {
    long now = stage.job().now();
    boolean byRows = !grouping.trigger.stateless() && grouping.trigger.earliestFiring(now) <= now;
    boolean byClock = !byRows && clockMayFire(now);
    boolean firing = byRows || byClock;
    // What the clock fires as input ends gets a batch of its own, so later steps see it as early.
    endPutOff = byClock && inputWatermark == Times.END && !endPutOff;
    boolean stays = endPutOff || (grouping.bounded && inputWatermark < Times.END);
    long watermark = stays ? grouping.input : inputWatermark;
    boolean all = firing || stage.job().closing || (grouping.timed && !grouping.bounded);
    List<Partials.Table> tables = new ArrayList<>();
    for (Partials lane : partials) {
      slicedSince = Math.min(slicedSince, grouping.grid == null ? Times.NEVER : lane.since());
      tables.addAll(lane.take(all ? Times.NEVER : watermark));
    }
    if (watermark == Times.END && groups.stream().anyMatch(group -> group.overflow != null)) {
      // Make room first, so that the groups that merge their parts have all the memory.
      stage.runEach(groups, group -> group.lane, (group, lane) -> group.spillCells());
    }
    // In time order, slices are only ever appended.
    tables.sort(Comparator.comparingLong(table -> table.window.start()));
    List<KeyGroup> busy = new ArrayList<>();
    for (KeyGroup group : groups) {
      if (hasInput(group.index, tables) || group.isDue(watermark, now, firing)) {
        busy.add(group);
      }
    }
    stage.runEach(
        busy,
        group -> group.lane,
        (group, lane) -> {
          group.panes.begin(watermark, now);
          takeInput(group, tables);
          group.advance(watermark, firing);
        });
    rows.recount();
    cells.recount();
    slicedSince = firing ? Times.NEVER : slicedSince;
    grouping.moveInput(watermark);
    updateHold();
    return endPutOff || !busy.isEmpty();
  }

  /** Whether processing time may fire a window now. */
  private boolean clockMayFire(long now) {
    if (grouping.trigger.stateless()) {
      return false;
    }
    long since = slicedSince;
    for (Partials lane : partials) {
      since = Math.min(since, lane.since());
    }
    return (since != Times.NEVER && grouping.trigger.earliestFiring(since) <= now)
        || groups.stream().anyMatch(group -> group.panes.nextAlarm() <= now);
  }

  private boolean hasInput(int group, List<Partials.Table> tables) {
    for (Partials.Table table : tables) {
      if (table.byGroup[group] != null) {
        return true;
      }
    }
    return rows.hasRows(group) || cells.hasRows(group);
  }

  private void takeInput(KeyGroup group, List<Partials.Table> tables) throws Exception {
    rows.drain(group.index, group::addRows);
    cells.drain(group.index, group::addCells);
    for (Partials.Table table : tables) {
      PartialTable part = table.byGroup[group.index];
      if (part != null) {
        table.byGroup[group.index] = null;
        group.addPartials(table.window, part);
      }
    }
  }

  private void updateHold() {
    hold =
        grouping.input < Times.END && (grouping.bounded || endPutOff)
            ? grouping.input
            : Times.NEVER;
    for (KeyGroup group : groups) {
      hold = Math.min(hold, group.panes.hold());
    }
    grouping.output = Math.max(grouping.output, Math.min(grouping.input, hold));
  }

  @Override
  public long hold() {
    return hold;
  }

  @Override
  public Cause holder() {
    return new Cause(Holder.Kind.WINDOW, "a window with rows that it has not written");
  }

  @Override
  public void snapshot(Snapshot snapshot) throws IOException {
    snapshot.head().number(grouping.input);
    snapshot.head().number(grouping.output);
    snapshot.head().time(slicedSince);
    if (groups.stream().anyMatch(group -> group.rewritten)) {
      snapshot.startOver();
    }
    for (KeyGroup group : groups) {
      if (group.overflow != null) {
        group.overflow.referFrom(snapshot);
      }
    }
    stage.runEach(
        groups,
        group -> group.lane,
        (group, lane) -> new CellRecords(grouping).save(group, snapshot));
  }

  @Override
  public void restore(Saved saved) throws Exception {
    grouping.moveInput(saved.head().number());
    grouping.output = saved.head().number();
    slicedSince = saved.head().time();
    new CellRecords(grouping).load(saved, groups);
    // The number of key groups may have changed, so spilled cells take the way of new ones.
    Exchange.Writer writer = cells.newWriter();
    if (!saved.referred().isEmpty()) {
      groups.forEach(group -> group.panes.mute());
    }
    for (Block block : saved.referred()) {
      for (Rows run : cellCodec.read(block)) {
        for (int row = 0; row < run.size(); row++) {
          writer.add(run.id(row), run.hash(row), run.value(row), 0, run.envelope(row));
        }
      }
    }
    updateHold();
  }

  @Override
  public long stateSize() {
    long size = 0;
    for (KeyGroup group : groups) {
      size += group.size();
    }
    for (Partials lane : partials) {
      size += lane.size();
    }
    return size;
  }

  @Override
  public Description describe(ReportRequest request) {
    if (request.state() == 0 && request.keys() == null) {
      return Operator.super.describe(request);
    }
    StateListing listing = new StateListing(grouping, groups.get(0).fold, groups, partials);
    return new Description(listing.list(request, stateSize()), Sample.empty());
  }
}
