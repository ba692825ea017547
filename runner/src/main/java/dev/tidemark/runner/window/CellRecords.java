package dev.tidemark.runner.window;

import static java.util.Objects.requireNonNull;

import dev.tidemark.runner.flow.Envelope;
import dev.tidemark.runner.flow.Input;
import dev.tidemark.runner.flow.Keys;
import dev.tidemark.runner.flow.Metadata;
import dev.tidemark.runner.flow.Records;
import dev.tidemark.runner.flow.Saved;
import dev.tidemark.runner.flow.Snapshot;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.transforms.windowing.BoundedWindow;
import org.apache.beam.sdk.transforms.windowing.PaneInfo;
import org.apache.beam.sdk.transforms.windowing.Sessions;

/**
 * A grouping step's cells as checkpoint records. A later record for a key and window replaces an
 * earlier one. Expiry needs no record, since the saved watermark implies it.
 */
final class CellRecords {
  private static final int CELL = 0;
  private static final int SLICE = 1;
  private static final int MERGED_AWAY = 2;

  /** Added to a kind: the window is that of the record before. */
  private static final int SAME_WINDOW = 4;

  private final Grouping grouping;
  private final Coder<BoundedWindow> windowCoder;
  private final boolean sessions;
  private Envelope window = Envelope.GLOBAL;

  CellRecords(Grouping grouping) {
    this.grouping = grouping;
    this.windowCoder = grouping.step.input().windowCoder();
    this.sessions =
        grouping.windowing.needsMerge() && grouping.windowing.getWindowFn() instanceof Sessions;
  }

  void save(KeyGroup group, Snapshot snapshot) throws IOException {
    Records out = snapshot.records();
    boolean full = snapshot.full();
    Consumer<Cell> saver =
        cell -> save(cell, cell.window.isSlice() ? SLICE : CELL, group, out, full);
    List<Cell> mergedAway = group.layout.takeMergedAway();
    List<Cell> changed = group.panes.takeChanges();
    if (group.slices != null) {
      group.slices.takeChanges(full ? slice -> {} : saver);
    }
    if (full) {
      group.cells(1).forEach(saver);
    } else {
      mergedAway.forEach(cell -> save(cell, MERGED_AWAY, group, out, true));
      changed.forEach(saver);
    }
    out.finish();
    group.rewritten = false;
  }

  private void save(Cell cell, int kind, KeyGroup group, Records out, boolean whole) {
    try {
      Envelope next = cell.window();
      boolean same = out.size() > 0 && !sessions && next.sameWindows(window);
      out.write(same ? kind + SAME_WINDOW : kind);
      if (kind == SLICE || sessions) {
        if (!same) {
          out.number(next.start());
          out.number(next.end() - next.start());
        }
      } else if (!same) {
        windowCoder.encode(next.window(), out);
      }
      window = next;
      grouping.keys.coder().encode(cell.key(), out);
      if (kind != MERGED_AWAY) {
        cell.save(out, group.fold, whole);
      }
      out.endRecord();
    } catch (IOException e) {
      throw new UncheckedIOException(e.getMessage(), e);
    }
  }

  void load(Saved saved, List<KeyGroup> groups) throws Exception {
    saved.forEachRecord(in -> load(in, groups));
    for (KeyGroup group : groups) {
      List<Cell> expired = new ArrayList<>();
      group
          .layout
          .cells(1)
          .forEach(
              cell -> {
                if (grouping.expiry(cell.end()) <= grouping.input) {
                  expired.add(cell);
                } else {
                  group.panes.resume(cell);
                }
              });
      expired.forEach(cell -> remove(group, cell));
    }
  }

  private void load(Input in, List<KeyGroup> groups) throws IOException {
    int tag = in.read();
    int kind = tag % SAME_WINDOW;
    if (tag == kind) {
      window = readWindow(in, kind);
    }
    Object id = grouping.keys.id(grouping.keys.coder().decode(in));
    int hash = Keys.hash(id);
    KeyGroup group = groups.get(Keys.group(hash, groups.size()));
    if (kind == SLICE) {
      Cell slice = new Cell(id, hash, window, null);
      slice.load(in, group.fold);
      requireNonNull(group.slices).restore(slice);
    } else if (kind == CELL) {
      group.layout.restore(id, hash, window).load(in, group.fold);
    } else {
      remove(group, group.layout.restore(id, hash, window));
    }
  }

  private Envelope readWindow(Input in, int kind) throws IOException {
    if (kind != SLICE && !sessions) {
      return Envelope.of(windowCoder.decode(in), PaneInfo.NO_FIRING, Metadata.NONE);
    }
    long start = in.number();
    long end = start + in.number();
    return sessions
        ? Envelope.interval(start, end, PaneInfo.NO_FIRING, Metadata.NONE)
        : Envelope.slice(requireNonNull(grouping.grid), start, PaneInfo.NO_FIRING, Metadata.NONE);
  }

  private static void remove(KeyGroup group, Cell cell) {
    cell.dead = true;
    group.layout.remove(cell);
  }
}
