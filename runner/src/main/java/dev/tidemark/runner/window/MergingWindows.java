package dev.tidemark.runner.window;

import static java.util.Objects.requireNonNull;

import dev.tidemark.runner.flow.AlarmQueue;
import dev.tidemark.runner.flow.Envelope;
import dev.tidemark.runner.flow.KeyTable;
import dev.tidemark.runner.flow.Keyed;
import dev.tidemark.runner.flow.Metadata;
import dev.tidemark.runner.inspect.Merge;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.beam.sdk.transforms.windowing.BoundedWindow;
import org.apache.beam.sdk.transforms.windowing.PaneInfo;
import org.apache.beam.sdk.transforms.windowing.WindowFn;
import org.apache.beam.sdk.util.SerializableUtils;

/**
 * The layout for a user's own merging windows. The WindowFn merges a key's windows once a batch.
 */
final class MergingWindows implements Layout {
  private final Grouping grouping;
  private final Fold fold;
  private final Panes panes;
  private final WindowFn<Object, BoundedWindow> windowFn;
  private final KeyTable<Windows> keys = new KeyTable<>();
  private final Set<Windows> toMerge = new LinkedHashSet<>();
  private final AlarmQueue<MergingCell> alarms = new AlarmQueue<>();
  private List<Cell> mergedAway = new ArrayList<>();
  private long size;

  private static final class Windows extends Keyed {
    final Map<BoundedWindow, MergingCell> cells = new LinkedHashMap<>();

    Windows(Object id, int hash) {
      super(id, hash);
    }
  }

  @SuppressWarnings("unchecked")
  MergingWindows(Grouping grouping, Fold fold, Panes panes) {
    this.grouping = grouping;
    this.fold = fold;
    this.panes = panes;
    this.windowFn =
        (WindowFn<Object, BoundedWindow>) SerializableUtils.clone(grouping.windowing.getWindowFn());
  }

  @Override
  public Cell cell(Object id, int hash, Envelope window) {
    Cell cell = restore(id, hash, window);
    toMerge.add(keys.get(id, hash));
    return cell;
  }

  @Override
  public MergingCell restore(Object id, int hash, Envelope window) {
    Windows windows = keys.get(id, hash);
    if (windows == null) {
      windows = new Windows(id, hash);
      keys.add(windows);
    }
    MergingCell cell = windows.cells.get(window.window());
    if (cell == null) {
      cell = new MergingCell(windows.id, hash, window, fold.create());
      cell.due = grouping.nextEvent(window.end(), grouping.input);
      alarms.schedule(cell);
      windows.cells.put(window.window(), cell);
      size++;
    }
    return cell;
  }

  @Override
  public void finishMerging() throws Exception {
    for (Windows windows : toMerge) {
      List<BoundedWindow> before = List.copyOf(windows.cells.keySet());
      windowFn.mergeWindows(
          windowFn.new MergeContext() {
            @Override
            public Collection<BoundedWindow> windows() {
              return before;
            }

            @Override
            public void merge(Collection<BoundedWindow> from, BoundedWindow result) {
              join(windows, List.copyOf(from), result);
            }
          });
    }
    toMerge.clear();
  }

  private void join(Windows windows, List<BoundedWindow> from, BoundedWindow result) {
    if (from.equals(List.of(result))) {
      return;
    }
    Envelope window = Envelope.of(result, PaneInfo.NO_FIRING, Metadata.NONE);
    Cell into = restore(windows.id, windows.hash, window);
    panes.reshape(into, false);
    for (BoundedWindow part : from) {
      Cell cell = windows.cells.get(part);
      if (cell != null && cell != into) {
        panes.absorb(into, cell);
        remove(cell);
        if (grouping.job.settings().checkpoints()) {
          mergedAway.add(cell);
        }
      }
    }
    // The trigger hears of merges along with rows, and a WindowFn may merge windows that got none.
    into.newSince = Math.min(into.newSince, grouping.job.batchTime);
    panes.touch(into);
    grouping.probe.merged.increment();
    if (grouping.probe.merges.wanted()) {
      grouping.probe.merges.add(into.key(), new Merge(into.key(), from, result));
    }
  }

  @Override
  public void advance(long watermark) {
    MergingCell.advance(alarms, watermark, grouping, panes, this::remove);
  }

  @Override
  public void remove(Cell cell) {
    Windows windows = requireNonNull(keys.get(cell.id, cell.hash));
    windows.cells.remove(cell.window.window());
    if (windows.cells.isEmpty()) {
      keys.remove(windows);
    }
    size--;
  }

  @Override
  public List<Cell> takeMergedAway() {
    List<Cell> taken = mergedAway;
    mergedAway = new ArrayList<>();
    return taken;
  }

  @Override
  public long nextDue() {
    return alarms.earliest();
  }

  @Override
  public long size() {
    return size;
  }

  @Override
  public Stream<Cell> cells(int stride) {
    return keys.sample(stride).flatMap(windows -> windows.cells.values().stream());
  }
}
